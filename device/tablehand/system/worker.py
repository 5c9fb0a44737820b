"""The one kind of background thread: it sleeps until it is woken, or until its next work is due."""

import math
import threading
import time
from collections.abc import Callable

NEVER = math.inf


class Worker:
    """Calls `step(now)` on a thread of its own, and `finish()` there once it is stopped.

    `step` gives the time of its next call, by `time.monotonic`, or NEVER. For example, this beeps
    once a second: `Worker("beeper", lambda now: beep() or now + 1).start()`.
    """

    def __init__(
        self, name: str, step: Callable[[float], float], finish: Callable[[], object] = tuple
    ) -> None:
        self._step, self._finish = step, finish
        self._woken, self.is_stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        """Does nothing if it has been started before."""
        if self._thread.ident is None:
            self._thread.start()

    def wake(self) -> None:
        """Has `step` called again soon. Like `stop`, it is safe from any thread."""
        self._woken.set()

    def stop(self, patience: float = 2.0) -> None:
        """Ends the thread after its current step, and waits at most so many seconds for that."""
        self.is_stopping = True
        self._woken.set()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(max(patience, 0))

    def sleep_until(self, due: float) -> None:
        """Waits until then, or until it is woken. A long step may call this too."""
        if not self.is_stopping:
            self._woken.wait(min(due - time.monotonic(), threading.TIMEOUT_MAX))
        self._woken.clear()

    def _run(self) -> None:
        while not self.is_stopping:
            self.sleep_until(self._step(time.monotonic()))
        self._finish()
