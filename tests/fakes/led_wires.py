"""What lies at the far end of the colour lights' two wires."""

import errno
import socket
import sys
import threading
import time
from contextlib import suppress
from types import SimpleNamespace


class WledController:
    """Listens on loopback, and keeps each DRGB packet as (when, pixels)."""

    def __init__(self, port=0):
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", port))
        self.port = self._socket.getsockname()[1]
        self.address, self.frames, self.headers = f"127.0.0.1:{self.port}", [], set()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    @property
    def pixels(self):
        return self.frames[-1][1] if self.frames else None

    def _listen(self):
        while packet := self._socket.recv(2000):
            self.headers.add(tuple(packet[:2]))
            pixels = [tuple(packet[at : at + 3]) for at in range(2, len(packet), 3)]
            self.frames.append((time.monotonic(), pixels))

    def close(self):
        with suppress(OSError):  # Linux complains that it is not connected, but wakes the reader
            self._socket.shutdown(socket.SHUT_RD)
        self._thread.join()
        self._socket.close()


class LedChain:
    """SK9822s, the more awkward of the two kinds, on an SPI bus that may be missing.

    After 32 zero bits, each chip keeps the next 32 bits that begin with three ones, and passes on
    the rest half a clock tick late. It shows what it has kept only after 32 more zero bits.
    """

    def __init__(self, monkeypatch, count):
        self.pixels, self.is_there, self.device = [(0, 0, 0)] * count, True, None
        self.flowing = threading.Event()  # clear it, and a write hangs
        self.flowing.set()
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: self))

    def open(self, bus, device):
        if not self.is_there:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        self.device = bus, device

    def close(self):
        self.device = None

    def writebytes(self, data):
        if not (self.is_there and self.device):
            raise OSError(errno.ESHUTDOWN, "Cannot send after transport endpoint shutdown")
        self.flowing.wait(30)
        bits, shown = "".join(f"{byte:08b}" for byte in bytes(data)), list(self.pixels)
        for chip in range(len(shown)):
            arrived = bits[: len(bits) - chip // 2]
            own = arrived[32 * (chip + 1) :][:32]
            if arrived[:32] == "0" * 32 and own[:3] == "111" and arrived[-32:] == "0" * 32:
                blue, green, red = (int(own[at : at + 8], 2) for at in (8, 16, 24))
                shown[chip] = tuple(part * int(own[3:8], 2) // 31 for part in (red, green, blue))
        self.pixels = shown
