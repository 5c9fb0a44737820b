"""The search behind “Tap a card now”: listens to every device until one of them reads a card."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import cycle
from typing import NamedTuple

from tablehand.inputs.readers.discovery.plugged import Plugged
from tablehand.inputs.readers.driver import Detection, ReaderError, ReaderSpec
from tablehand.inputs.readers.drivers import all_drivers
from tablehand.inputs.readers.port import Port
from tablehand.model.devices import Hint, SearchStatus

# The two common speeds come twice, because a board's start-up noise can look like a wrong speed.
SPEEDS = (9600, 115200, 9600, 115200, 57600, 38400, 19200, 2400)
LONGEST_BURST = 256  # bytes, after which a speed is judged without waiting for silence

log = logging.getLogger(__name__)


class Found(NamedTuple):
    """A reader that was found. Its spec is made later, as udev may not have named it yet."""

    device: Plugged
    kind: str
    options: list[str]


class Search:
    """Tries each device on a thread of its own, for a limited time.

    `named` is the id of the only device to try, if any. `on_found` runs on any thread.
    """

    def __init__(self, named: str | None, seconds: float, on_found: Callable[[], None]) -> None:
        self.named, self._on_found = named, on_found
        self.found: Found | str | None = None  # a text is the spec of a running reader
        self.problem: str | None = None
        self._hint: Hint | None = None
        self._deadline = time.monotonic() + seconds
        self._threads: dict[str, threading.Thread] = {}
        self._listening: set[str] = set()

    def is_over(self) -> bool:
        return bool(self.found) or time.monotonic() >= self._deadline

    def status(self) -> SearchStatus:
        listening = tuple(sorted(self._listening.copy()))
        return SearchStatus("searching", listening, self._hint, self.problem)

    def covers(self, device: Plugged) -> bool:
        """Whether to try this device. The serial pins may carry a login, so they must be named."""
        if self.named:
            return self.named == str(device.node)
        return device.kind != "pins"

    def listen_to(self, devices: Iterable[Plugged]) -> None:
        """Starts on new devices, and retries those that failed to open. Call it repeatedly."""
        for device in filter(self.covers, devices):
            thread = self._threads.get(name := str(device.node))
            if not self.is_over() and not (thread and thread.is_alive()):
                thread = threading.Thread(target=self._try, args=(device,), daemon=True)
                thread.name, self._threads[name] = f"search {name}", thread
                thread.start()

    def succeed(self, found: Found | str) -> None:
        if not self.is_over():
            self.found = found
            self._on_found()

    def close(self) -> None:
        """Ends the search, and returns once every device is free again."""
        self._deadline = 0.0
        for thread in self._threads.values():
            thread.join(timeout=3)

    def _try(self, device: Plugged) -> None:
        path = str(device.node)
        on_listening = partial(self._listening.add, path)
        detection = Detection(
            path, bool(self.named), self.is_over, on_listening, self._set_hint, self._set_problem
        )
        try:
            if found := _detect(device, detection):
                self.succeed(found)
        except ReaderError as error:
            self.problem = self.problem or str(error)
        except Exception:
            log.debug("searching %s failed", path, exc_info=True)
        finally:
            self._listening.discard(path)

    def _set_hint(self, hint: Hint) -> None:
        self._hint, self.problem = hint, None

    def _set_problem(self, problem: str) -> None:
        self._hint, self.problem = None, problem


def _detect(device: Plugged, detection: Detection) -> Found | None:
    """Asks the drivers how to read this device. Gives None once the search is over."""
    kind = "serial" if device.kind == "pins" else device.kind
    for driver in all_drivers().values():
        detect = driver.detect if driver.listed_as == kind and not detection.is_over() else None
        if detect and (options := detect(detection)) is not None:
            return Found(device, driver.kind, options)
    if kind != "serial" or detection.is_over():
        return None
    speeds = cycle(SPEEDS)
    with closing(Port(detection.path, baud := next(speeds))) as port:
        detection.on_listening()
        while not (found := _listen(device, detection, port, baud)) and not detection.is_over():
            port.set_speed(baud := next(speeds))
            detection.on_hint("other-speed")
    return found


def _listen(device: Plugged, detection: Detection, port: Port, baud: int) -> Found | None:
    """Feeds the port's bytes to every decoder. Gives None as soon as the speed proves wrong."""
    decoders = {
        kind: driver.decoder(ReaderSpec("", kind, detection.path, settle=0, baud=baud))
        for kind, driver in all_drivers().items()
        if driver.decoder
    }
    burst = b""
    while not detection.is_over():
        data, now = port.read(), time.monotonic()
        for kind, decoder in decoders.items():
            if (options := decoder.detect(data, now, detection)) is not None:
                is_default = baud == all_drivers()[kind].defaults.get("baud", ReaderSpec.baud)
                return Found(device, kind, options if is_default else [f"baud={baud}", *options])
        burst += data
        if not data or len(burst) >= LONGEST_BURST:
            if _is_garbled(burst):
                return None
            burst = b""
    return None


def _is_garbled(burst: bytes) -> bool:
    """Looks only at the end, because a board that has just started sends noise before its text."""
    tail = burst[-24:].decode(errors="replace")
    odd = sum(c == "\ufffd" or not (c.isprintable() or c in "\r\n\t\x02\x03\x1b") for c in tail)
    return odd * 5 > len(tail)
