"""A speaker made of ALSA's file device and a FIFO that is read at the sample rate."""

import fcntl
import os
import select
import threading
import time
from array import array
from dataclasses import dataclass, field
from pathlib import Path

BYTES_A_SECOND = 44_100
READ_SIZE = 882  # 20 ms


@dataclass
class Take:
    """What one run of aplay played. If one run is cut off by the next, the two may be joined."""

    began: float
    samples: bytearray = field(default_factory=bytearray)
    ended: bool = False


def loudness(samples):
    return max(map(abs, array("h", bytes(samples[: len(samples) // 2 * 2]))), default=0)


class FakeSpeaker:
    """Use it in a `with`, and give `.device` to the table.

    Set `hung` and it takes no samples. With `dozes` it acts like HDMI: it drops the first 700 ms
    after it is opened or has had no samples for 2 s. `speed` above 1 hurries a long test.
    """

    def __init__(self, folder, *, plugged=True, hung=False, dozes=False, speed=1):
        self.path = Path(folder) / "speaker" / "fifo"
        self.device = f"file:FILE={self.path},FORMAT=raw"
        self.takes = []
        self.hung = hung
        self._dozes = dozes
        self._rate = BYTES_A_SECOND * speed
        self._thread = None
        if plugged:
            self.plug_in()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    @property
    def samples(self):
        """All that was heard since `clear`, as 16-bit mono at 22,050 Hz."""
        return b"".join(bytes(take.samples) for take in list(self.takes))

    @property
    def playing(self):
        return any(not take.ended for take in self.takes[-1:])

    def clear(self):
        self.takes = []

    def plug_in(self):
        # The folder appears with the FIFO in it, or ALSA might make a plain file of that name.
        staging = self.path.parent.with_name("speaker-staging")
        staging.mkdir(parents=True)
        os.mkfifo(staging / "fifo")
        fifo = os.open(staging / "fifo", os.O_RDONLY | os.O_NONBLOCK)
        fcntl.fcntl(fifo, fcntl.F_SETPIPE_SZ, 4096)
        staging.rename(self.path.parent)
        self._plugged = True
        self._thread = threading.Thread(target=self._listen, args=(fifo,), daemon=True)
        self._thread.start()

    def unplug(self):
        if self._thread:
            gone = self.path.parent.rename(self.path.parent.with_name("speaker-gone"))
            self._plugged = False
            self._thread.join()
            self._thread = None
            (gone / "fifo").unlink()
            gone.rmdir()

    def _listen(self, fifo):
        # Edge-triggered, because a FIFO whose writer has left stays readable for ever.
        with select.epoll() as arrivals:
            arrivals.register(fifo, select.EPOLLIN | select.EPOLLET)
            take, due, to_drop = None, 0.0, 0
            while self._plugged:
                block = self._read(fifo)
                if not block:
                    if block == b"" and take:
                        take.ended, take = True, None
                    arrivals.poll(0.02)
                    continue
                now = time.monotonic()
                if self._dozes and (take is None or now - due > 2):
                    to_drop = round(0.7 * BYTES_A_SECOND)
                if take is None or not self.takes:
                    self.takes.append(take := Take(now))
                take.samples += block[to_drop:]
                to_drop = max(0, to_drop - len(block))
                due = max(due, now - 0.05) + len(block) / self._rate
                time.sleep(max(0, due - now))
        os.close(fifo)

    def _read(self, fifo):
        try:
            return None if self.hung else os.read(fifo, READ_SIZE)
        except BlockingIOError:
            return None
