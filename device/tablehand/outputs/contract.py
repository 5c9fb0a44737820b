"""What an output is, and the thread and mailbox that keep its faults away from the table."""

import logging
import math
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from tablehand.model.signals import Report
from tablehand.model.wording import worded
from tablehand.table.public import Update

MAILBOX = 64  # updates; an output that falls further behind loses the oldest
STOP_PATIENCE = 3.0
HANGS = worded(
    "It has stopped answering. Play goes on without it; if this lasts, restart the table."
)

log = logging.getLogger(__name__)


class Output(ABC):
    """Its own thread calls these methods, one at a time. They may block or raise."""

    name: str  # its faults stand under this name in the state's `device`

    @abstractmethod
    def start(self, first: Update) -> None:
        """Take up the table as it stands, in silence. If this raises, it is tried again."""

    @abstractmethod
    def show(self, update: Update) -> None:
        """An update with the same `number` as the one before only changes `device`."""

    def tick(self, now: float) -> float:
        """Do what is due, and return when more will be, by `time.monotonic`."""
        return math.inf

    @abstractmethod
    def stop(self) -> None: ...


class Runner:
    """Runs one output. It reports nothing until the output's first fault."""

    def __init__(self, output: Output, report: Report, hung: float) -> None:
        self._output, self._report, self._hung = output, report, hung
        self._mailbox: deque[Update] = deque(maxlen=MAILBOX)
        self._wake: SimpleQueue[None] = SimpleQueue()  # unlike an Event, it takes no lock to set
        self._started = self._stopping = self._hangs = False
        self._busy_since = math.inf
        self._error: str | None = None
        self._failed_on: int | None = None
        self._reported: str | None = None
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def start(self, first: Update) -> None:
        name = f"{self._output.name} output"
        self._thread = threading.Thread(target=self._run, args=(first,), name=name, daemon=True)
        self._thread.start()

    def post(self, update: Update) -> None:
        self._mailbox.append(update)
        if self._wake.empty():
            self._wake.put(None)

    def check(self) -> None:
        with self._lock:
            self._hangs = time.monotonic() - self._busy_since > self._hung
            self._report_news()

    def ask_to_stop(self) -> None:
        self._stopping = True
        self._wake.put(None)

    def join(self, deadline: float) -> None:
        if self._thread and not self._hangs:
            self._thread.join(max(deadline - time.monotonic(), 0))

    def _run(self, last: Update) -> None:
        due = self._deliver(last, None)
        while not self._stopping:
            if self._mailbox:
                update = self._mailbox.popleft()
                due, last = self._deliver(last, update), update
            elif (left := due - time.monotonic()) <= 0:
                due = self._deliver(last, None)
            else:
                with suppress(Empty):
                    self._wake.get(timeout=None if left == math.inf else left)
        if self._started:
            with self._watched(last.number):
                self._output.stop()

    def _deliver(self, last: Update, update: Update | None) -> float:
        """Show the update, if there is one. Returns when the output next wants a tick."""
        with self._watched((update or last).number):
            if not self._started:
                self._output.start(last)
                self._started = True
            if update:
                self._output.show(update)
            return self._output.tick(time.monotonic())
        return math.inf

    @contextmanager
    def _watched(self, number: int) -> Iterator[None]:
        """Reporting a fault causes an update of `device`, so only a new answer counts as a retry.

        Otherwise a fault would be withdrawn at once, or be reported in an endless loop.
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
            self._report_news()

    def _report_news(self) -> None:
        problem = HANGS if self._hangs else self._error
        if problem != self._reported and not self._stopping:
            self._reported = problem
            self._report(self._output.name, problem)


def stop_all(runners: Sequence[Runner], patience: float = STOP_PATIENCE) -> None:
    """An output that takes longer is left behind. Its thread ends with the process."""
    deadline = time.monotonic() + patience
    for runner in runners:
        runner.ask_to_stop()
    for runner in runners:
        runner.join(deadline)


def failure(error: BaseException) -> str:
    cause = f"{type(error).__name__}: {error}"[:300]
    return worded(
        "It failed ({cause}). Play goes on, and the next tap tries it again.", cause=cause
    )


class Problems:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._sources: list[dict[str, str | None]] = []
        self._reported: dict[str, str | None] = {}
        self._lock = threading.Lock()

    def source(self) -> Report:
        """A part is well once all sources say so. Of two problems, the earlier source's shows."""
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
