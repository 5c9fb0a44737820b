"""Runs one reader: opens it, turns its reports into taps, and opens it again when it fails."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tablehand.inputs.presence import Presence
from tablehand.inputs.readers.discovery.plugged import is_plugged_in
from tablehand.inputs.readers.driver import (
    Clock,
    Connection,
    Host,
    ReaderError,
    ReaderSpec,
    not_plugged_in,
)
from tablehand.inputs.readers.drivers import all_drivers
from tablehand.model.signals import Report
from tablehand.model.uids import Tag, is_random
from tablehand.model.wording import worded
from tablehand.system.machine import machine_root
from tablehand.system.worker import NEVER, Worker

RETRY = 0.2
RETRY_ABSENT = 5.0  # a missing package or bus is seldom fixed soon, and is slow to look for

log = logging.getLogger(__name__)


class Reader:
    """One reader on a thread of its own. The callbacks run on that thread."""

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
        self._host, self._clock = Host(reset_pin, root, clock), clock
        self._problem: str | None = worded("not opened yet")
        self._worker = Worker(f"reader {spec.text}", lambda _now: self.run())

    def start(self) -> None:
        self._worker.start()

    def stop(self) -> None:
        self._worker.stop(patience=0.5)

    def run(self) -> float:
        """Reads until it is stopped. `start` does this on a thread."""
        if self.spec.kind == "none":
            self._report_change(None)
        while self.spec.kind != "none" and not self._worker.is_stopping:
            try:
                with opened(self.spec, self._host) as connection:
                    self._watch(connection)
            except ReaderError as error:
                self._report_change(str(error))
                self._pause(RETRY_ABSENT if error.absent else RETRY)
        return NEVER

    def _watch(self, connection: Connection) -> None:
        start = self._clock.monotonic()
        presence = Presence(self.spec.gone_after, self.spec.settle, connection.polled)
        self._report_change(None)
        while not self._worker.is_stopping:
            sightings = connection.read()
            now = self._clock.monotonic() - start
            self._report_change(connection.trouble)
            for uids in sightings or [()]:
                presence, verdict = presence.see(uids, now)
                if self._worker.is_stopping:
                    return
                for uid in verdict.taps:
                    self._on_tap(Tag(uid, is_random(uid) and connection.knows_byte_order))
                if verdict.crowd:
                    self._on_crowd()

    def _report_change(self, problem: str | None) -> None:
        if problem != self._problem and not self._worker.is_stopping:
            self._problem = problem
            self._report(self.spec.text, problem)

    def _pause(self, seconds: float) -> None:
        for _ in range(round(seconds / RETRY)):
            if not self._worker.is_stopping:
                self._clock.sleep(RETRY)


def probe(spec: ReaderSpec, reset_pin: int | None = 25, root: Path | None = None) -> str:
    """Open the reader once and say what it is, or raise ReaderError."""
    if spec.kind == "none":
        return worded("no reader: the practice deck on the page")
    with opened(spec, Host(reset_pin, root)) as connection:
        return connection.description


@contextmanager
def opened(spec: ReaderSpec, host: Host) -> Iterator[Connection]:
    """Opens a reader for a `with` block, and turns any error in that block into a ReaderError."""
    try:
        if not is_plugged_in(
            spec, host.root or machine_root()
        ):  # another device may have its socket
            raise not_plugged_in(spec.target)
        connection = all_drivers()[spec.kind].open(spec, host)
        try:
            yield connection
        finally:
            with suppress(Exception):  # an unplugged device may not close cleanly either
                connection.close()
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
