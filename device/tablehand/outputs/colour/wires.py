"""The two ways to the LEDs. Each raises OSError if it cannot be opened or written to."""

import math
import socket
from collections.abc import Callable
from typing import NamedTuple, Protocol

from tablehand.model.wording import worded
from tablehand.outputs.colour.limits import Pixels

WLED_PORT = 21324
_DRGB, _SECONDS_UNTIL_ITS_OWN_EFFECT = 2, 5
_IP_RECVERR = 11  # from linux/in.h
_SPI_HZ = 1_000_000  # slow enough for jumper wires


class Wire(Protocol):
    def send(self, pixels: Pixels) -> None: ...
    def close(self) -> None: ...


class Wled:
    """A WLED controller, by its realtime protocol. The address is `HOST` or `HOST:PORT`."""

    def __init__(self, address: str) -> None:
        host, _, port = address.partition(":")
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            # WLED never answers, so this is the only way to hear that nobody is at that address.
            self._socket.setsockopt(socket.IPPROTO_IP, _IP_RECVERR, 1)
            self._socket.connect((host, int(port or WLED_PORT)))
        except (OSError, ValueError, OverflowError) as error:
            self.close()
            raise OSError(str(error)) from None
        self._socket.setblocking(False)

    def send(self, pixels: Pixels) -> None:
        colours = (part for pixel in pixels for part in pixel)
        self._socket.send(bytes((_DRGB, _SECONDS_UNTIL_ITS_OWN_EFFECT, *colours)))

    def close(self) -> None:
        self._socket.close()


class Apa102:
    """A chain of APA102 or SK9822, on the SPI device `BUS.DEVICE`. It never answers either."""

    def __init__(self, address: str) -> None:
        try:
            import spidev
        except ImportError:
            raise OSError("the package spidev is not installed") from None
        self._bus = spidev.SpiDev()
        self._bus.open(*map(int, address.split(".")))
        self._bus.max_speed_hz = _SPI_HZ

    def send(self, pixels: Pixels) -> None:
        # The chip's own five bits of brightness stay at their top, since they flicker below it.
        frames = (part for red, green, blue in pixels for part in (0xFF, blue, green, red))
        # An SK9822 waits for four more zeros, and each chip delays the data by half a clock tick.
        end = [0] * (4 + math.ceil(len(pixels) / 16))
        self._bus.writebytes([0, 0, 0, 0, *frames, *end])

    def close(self) -> None:
        self._bus.close()


class Kind(NamedTuple):
    open: Callable[[str], Wire]
    fault: Callable[[str, OSError], str]


KINDS = {
    "wled": Kind(
        Wled,
        lambda address, error: worded(
            "WLED at {address} cannot be reached ({error}). Check that it is on, and on the same "
            "Wi-Fi as the box.",
            address=address,
            error=error.strerror or error,
        ),
    ),
    "apa102": Kind(
        Apa102,
        lambda address, error: worded(
            "The SPI bus {address} cannot be used for lights ({error}). The installer switches it "
            "on, unless an amplifier or your own pins need GPIO 18 to 21. It then takes a restart.",
            address=address,
            error=error.strerror or error,
        ),
    ),
}
