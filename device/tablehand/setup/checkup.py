"""Doctor's checks, for the page."""

import math
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from tablehand.model.devices import Finding
from tablehand.model.errors import Unavailable
from tablehand.model.wording import worded
from tablehand.settings import Settings

TIMEOUT = 120


class Checkup:
    """Runs `tablehand doctor` in a child process, so that no tap waits and its memory is freed. The
    child asks the running table about its devices, and so opens none twice.
    """

    def __init__(self, folder: Path, settings_text: str, settings: Callable[[], Settings]) -> None:
        self._folder, self._settings_text, self._settings = folder, settings_text, settings
        self._running = threading.Lock()
        self._findings: Sequence[Finding] = ()
        self._found_at = -math.inf

    def examine(self) -> Sequence[Finding]:
        """Runs the checks, which takes seconds. Callers who ask meanwhile share the result."""
        asked_at = time.monotonic()
        with self._running:
            if self._found_at < asked_at:
                self._findings, self._found_at = self._run(), time.monotonic()
            return self._findings

    def _run(self) -> Sequence[Finding]:
        command = ["nice", sys.executable, "-P", "-m", "tablehand", "doctor", "--for-page"]
        # Through a pipe, since a full disk is one of the things to find.
        command += [f"--data={self._folder}", "--config=/dev/stdin"]
        command += [f"--reader={spec}" for spec in self._settings().table.readers]
        try:
            done = subprocess.run(
                command, input=self._settings_text.encode(), capture_output=True, timeout=TIMEOUT
            )
            return list(pickle.loads(done.stdout))
        except subprocess.TimeoutExpired:
            cause: str = worded("they took over {patience} seconds", patience=TIMEOUT)
        except OSError as error:
            cause = str(error)
        except (EOFError, pickle.UnpicklingError):
            cause = done.stderr.decode(errors="replace").strip()[-200:] or worded(
                "they were cut off"
            )
        raise Unavailable(worded("the checks could not be finished ({cause})", cause=cause))
