"""One thread a reader: open it, turn its reports into taps, and open it again when it fails."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tablehand.inputs.presence import Presence
from tablehand.inputs.readers.device import Clock, Device, ReaderError, not_plugged_in
from tablehand.inputs.readers.keyboard import Keyboard
from tablehand.inputs.readers.plugged import device_root, is_plugged_in
from tablehand.inputs.readers.pn532 import Pn532
from tablehand.inputs.readers.port import Listener
from tablehand.inputs.readers.rc522 import Rc522
from tablehand.inputs.readers.rdm6300 import FrameDecoder
from tablehand.inputs.readers.sketch import LineDecoder
from tablehand.inputs.readers.spec import ReaderSpec
from tablehand.model.signals import Report
from tablehand.model.uids import Tag, is_random
from tablehand.model.wording import worded

RETRY = 0.2
RETRY_ABSENT = 5.0  # a missing package or bus is seldom mended, and costs more to look for

log = logging.getLogger(__name__)


class Reader:
    """The callbacks run on the reader's own thread."""

    def __init__(
        self,
        spec: ReaderSpec,
        *,
        on_tap: Callable[[Tag], None],
        on_crowd: Callable[[], None],
        report: Report,
        reset_pin: int | None = 25,
        clock: Clock = time,
        root: Path | None = None,
    ) -> None:
        self.spec = spec
        self._on_tap, self._on_crowd, self._report = on_tap, on_crowd, report
        self._reset_pin, self._clock, self._root = reset_pin, clock, root
        self._problem: str | None = worded("not opened yet")
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self.run, name=f"reader {spec.text}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(timeout=0.5)

    def run(self) -> None:
        """Read until stopped. `start` does this on a thread."""
        if self.spec.kind == "none":
            self._tell(None)
            return
        while not self._stopped.is_set():
            try:
                with opened(self.spec, self._reset_pin, self._clock, self._root) as device:
                    self._watch(device)
            except ReaderError as error:
                self._tell(str(error))
                self._pause(RETRY_ABSENT if error.absent else RETRY)

    def _watch(self, device: Device) -> None:
        start = self._clock.monotonic()
        presence = Presence(self.spec.gone_after, self.spec.settle, device.polled)
        self._tell(None)
        while not self._stopped.is_set():
            sightings = device.read()
            now = self._clock.monotonic() - start
            self._tell(device.trouble)
            for uids in sightings or [()]:
                presence, verdict = presence.see(uids, now)
                if self._stopped.is_set():
                    return
                for uid in verdict.taps:
                    self._on_tap(Tag(uid, is_random(uid) and device.knows_byte_order))
                if verdict.crowd:
                    self._on_crowd()

    def _tell(self, problem: str | None) -> None:
        if problem != self._problem and not self._stopped.is_set():
            self._problem = problem
            self._report(self.spec.text, problem)

    def _pause(self, seconds: float) -> None:
        for _ in range(round(seconds / RETRY)):
            if not self._stopped.is_set():
                self._clock.sleep(RETRY)


def probe(spec: ReaderSpec, reset_pin: int | None = 25, root: Path | None = None) -> str:
    """Open the reader once and say what it is, or raise ReaderError."""
    if spec.kind == "none":
        return worded("no reader: the practice deck on the page")
    with opened(spec, reset_pin, time, root) as device:
        return device.description


@contextmanager
def opened(
    spec: ReaderSpec, reset_pin: int | None, clock: Clock, root: Path | None
) -> Iterator[Device]:
    """The device, from which nothing but ReaderError escapes."""
    try:
        device = _open(spec, reset_pin, clock, root or device_root())
        try:
            yield device
        finally:
            with suppress(Exception):  # an unplugged device may not close cleanly either
                device.close()
    except ReaderError:
        raise
    except Exception as error:
        log.debug("reader %s failed", spec.text, exc_info=True)
        raise ReaderError(
            worded(
                "the reader failed ({kind}: {error}): unplug it and plug it in again",
                kind=type(error).__name__,
                error=error,
            )
        ) from error


def _open(spec: ReaderSpec, reset_pin: int | None, clock: Clock, root: Path) -> Device:
    if not is_plugged_in(spec, root):  # another device may have taken its socket
        raise not_plugged_in(spec.target)
    match spec.kind:
        case "rc522":
            return Rc522(spec, reset_pin, clock)
        case "pn532":
            return Pn532(spec, clock)
        case "keyboard":
            return Keyboard(spec, clock, root)
        case "rdm6300":
            return Listener(spec, FrameDecoder(spec), clock)
        case _:
            return Listener(spec, LineDecoder(spec), clock)
