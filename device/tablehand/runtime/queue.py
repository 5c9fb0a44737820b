"""The table's one thread. Every change waits its turn here, so no two can collide."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from tablehand.model.errors import TablehandError, Unavailable
from tablehand.model.wording import worded
from tablehand.system.watchdog import Watchdog

Result = TypeVar("Result")
Job = Callable[[], object]

log = logging.getLogger(__name__)


class JobQueue:
    def __init__(self, watchdog: Watchdog, beat: float, patience: float) -> None:
        self._waiting: SimpleQueue[tuple[Job, Future[Any] | None] | None] = SimpleQueue()
        self._watchdog, self._patience = watchdog, patience
        self._interval = min(beat, watchdog.interval)
        self._last_sign_of_life = time.monotonic()

    @property
    def responsive(self) -> bool:
        return time.monotonic() - self._last_sign_of_life < self._patience

    def post(self, job: Job) -> None:
        """Queues a job, and does not wait for it."""
        self._waiting.put((job, None))

    def call(self, job: Callable[[], Result]) -> Result:
        """Queues a job, waits for it, and gives its result or raises its error."""
        future: Future[Result] = Future()
        self._waiting.put((job, future))
        try:
            return future.result(self._patience)
        except TimeoutError:
            if future.cancel():
                raise Unavailable(
                    worded("the table is not answering; nothing was changed")
                ) from None
            return future.result()

    def stop(self) -> None:
        """Ends `run` after the jobs that are already waiting. It is safe in a signal handler."""
        self._waiting.put(None)

    def alive(self) -> None:
        """Tells the watchdog that all is well. A long job calls it, so as not to seem to hang."""
        if (now := time.monotonic()) - self._last_sign_of_life >= self._interval / 2:
            self._last_sign_of_life = now
            self._watchdog.ping()

    def run(self, on_beat: Job) -> None:
        """Does each job in turn, and calls `on_beat` about once a second."""
        next_beat = time.monotonic() + self._interval
        while True:
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + self._interval
                self.alive()
                _do(on_beat, None)
            try:
                waiting = self._waiting.get(timeout=max(0, next_beat - time.monotonic()))
            except Empty:
                continue
            if waiting is None:
                return
            _do(*waiting)


def _do(job: Job, future: Future[Any] | None) -> None:
    try:
        if future is None:
            job()
        elif future.set_running_or_notify_cancel():
            future.set_result(job())
    except Exception as error:
        if future:
            future.set_exception(error)
        elif not isinstance(error, TablehandError):  # the table has already said those aloud
            log.exception("A bug in Tablehand; the game is as it was before")
