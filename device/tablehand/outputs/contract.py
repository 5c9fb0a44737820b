"""The interface of an output, and the thread that keeps its faults from stopping the table."""

import logging
import math
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tablehand.model.signals import Report
from tablehand.model.wording import worded
from tablehand.system.worker import Worker
from tablehand.table.public import Update

MAILBOX = 64  # updates; an output that falls further behind loses the oldest
STOP_PATIENCE = 3.0
HANGS = worded(
    "It has stopped answering. Play goes on without it; if this lasts, restart the table."
)

log = logging.getLogger(__name__)


class Output(ABC):
    """Something that shows updates. Its own thread calls its methods, which may block or raise."""

    name: str  # its faults appear under this name in the state's `device`
    wake: Callable[[], object] = tuple  # set by its runner: asks for a `tick` soon, from any thread

    @abstractmethod
    def start(self, first: Update) -> None:
        """Starts from the current state, without announcing it. Retried if it raises."""

    @abstractmethod
    def show(self, update: Update) -> None:
        """Shows an update. If its `number` is the same as before, only `device` has changed."""

    def tick(self, now: float) -> float:
        """Does any timed work, and returns when to be called next, by `time.monotonic`."""
        return math.inf

    @abstractmethod
    def stop(self) -> None: ...


class Runner:
    """Runs one output on its own thread, and reports when it fails or hangs."""

    def __init__(self, output: Output, report: Report, hung: float) -> None:
        self._output, self._report, self._hung = output, report, hung
        self._mailbox: deque[Update] = deque(maxlen=MAILBOX)
        self._worker = Worker(f"{output.name} output", self._step, self._finish)
        output.wake = self._worker.wake
        self._started = self._hangs = False
        self._busy_since = math.inf
        self._error: str | None = None
        self._failed_on: int | None = None
        self._reported: str | None = None
        self._lock = threading.Lock()

    def start(self, first: Update) -> None:
        self._last, self._has_begun = first, False
        self._worker.start()

    def post(self, update: Update) -> None:
        self._mailbox.append(update)
        self._worker.wake()

    def check(self) -> None:
        with self._lock:
            self._hangs = time.monotonic() - self._busy_since > self._hung
            self._report_if_changed()

    def stop(self, patience: float) -> None:
        self._worker.stop(0 if self._hangs else patience)

    def _step(self, now: float) -> float:
        update = self._mailbox.popleft() if self._mailbox and self._has_begun else None
        due = self._deliver(self._last, update)
        self._last, self._has_begun = update or self._last, True
        return now if self._mailbox else due

    def _finish(self) -> None:
        if self._started:
            with self._catching_faults(self._last.number):
                self._output.stop()

    def _deliver(self, last: Update, update: Update | None) -> float:
        """Show the update, if there is one. Returns when the output next wants a tick."""
        with self._catching_faults((update or last).number):
            if not self._started:
                self._output.start(last)
                self._started = True
            if update:
                self._output.show(update)
            return self._output.tick(time.monotonic())
        return math.inf

    @contextmanager
    def _catching_faults(self, number: int) -> Iterator[None]:
        """Reports an error in the block as the output's fault, and clears the fault on success.

        A report itself causes an update with the same number. That update must not count as a
        retry, or the fault would be cleared at once, or be reported in an endless loop.
        """
        self._busy_since, problem = time.monotonic(), None
        try:
            yield
        except (Exception, SystemExit) as error:
            problem = failure(error)
            if self._error is None:
                log.exception("The output %s failed", self._output.name)
        with self._lock:
            self._busy_since, self._hangs = math.inf, False
            if number != self._failed_on:
                self._error, self._failed_on = problem, number if problem else None
            self._report_if_changed()

    def _report_if_changed(self) -> None:
        problem = HANGS if self._hangs else self._error
        if problem != self._reported and not self._worker.is_stopping:
            self._reported = problem
            self._report(self._output.name, problem)


def stop_all(runners: Sequence[Runner], patience: float = STOP_PATIENCE) -> None:
    """Stops the outputs, waiting at most `patience` seconds for all of them."""
    deadline = time.monotonic() + patience
    for runner in runners:
        runner.stop(0)
    for runner in runners:
        runner.stop(deadline - time.monotonic())


def failure(error: BaseException) -> str:
    cause = f"{type(error).__name__}: {error}"[:300]
    return worded(
        "It failed ({cause}). Play goes on, and the next tap tries it again.", cause=cause
    )


class Problems:
    """Combines reports on one part, so that one thread's success cannot hide another's fault."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._sources: list[dict[str, str | None]] = []
        self._reported: dict[str, str | None] = {}
        self._lock = threading.Lock()

    def source(self) -> Report:
        """A report function for one thread. If two have a problem, the earlier source's shows."""
        own: dict[str, str | None] = {}
        self._sources.append(own)

        def report(part: str, problem: str | None) -> None:
            with self._lock:
                own[part] = problem
                first = next(filter(None, (source.get(part) for source in self._sources)), None)
                if first != self._reported.get(part, ""):
                    self._reported[part] = first
                    self._report(part, first)

        return report
