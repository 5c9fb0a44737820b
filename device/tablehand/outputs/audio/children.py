"""Starts child processes for sound and speech, and kills them all when the table stops."""

import os
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress

from tablehand.model.wording import worded

Child = subprocess.Popen[bytes]


class Children:
    def __init__(self) -> None:
        self._running: set[Child] = set()
        self._lock = threading.Lock()
        self.closed = False

    def start(self, command: Sequence[str], background: bool = False) -> Child:
        """Starts a program, at the lowest priority if `background`. Raises OSError if it cannot."""
        pipe = subprocess.PIPE
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
        if background:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, 19)
        with self._lock:
            if not self.closed:
                self._running.add(child)
                return child
        self.end(child)
        raise OSError(worded("the voice has stopped"))

    def run(
        self, command: Sequence[str], text: str, timeout: float, background: bool = False
    ) -> bytes:
        """What a program prints when given `text`. Raises OSError, with the cause, if it fails."""
        child = self.start(command, background)
        try:
            output, errors = child.communicate(text.encode(), timeout)
        except subprocess.TimeoutExpired:
            raise TimeoutError(worded("it hangs")) from None
        finally:
            self.end(child)
        if child.returncode:
            raise OSError(error_message(errors, child))
        return output

    def end(self, child: Child) -> None:
        _kill(child)
        for pipe in filter(None, (child.stdin, child.stdout, child.stderr)):
            pipe.close()
        with self._lock:
            self._running.discard(child)

    def close(self) -> None:
        with self._lock:
            self.closed = True
            running = list(self._running)
        for child in running:
            _kill(child)


def error_message(errors: bytes, child: Child) -> str:
    lines = errors.decode(errors="replace").strip().splitlines()
    if lines:
        return lines[-1][:300]
    return worded("it ended with status {status}", status=child.returncode)


def _kill(child: Child) -> None:
    child.kill()  # aplay ignores SIGTERM while its device hangs
    with suppress(subprocess.TimeoutExpired):
        child.wait(timeout=1)
