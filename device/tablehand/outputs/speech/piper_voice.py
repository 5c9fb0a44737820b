"""The natural voice, Piper. It runs in a child process, which gives its memory back."""

import importlib.util
import os
import select
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded
from tablehand.outputs.audio.children import Child, Children, error_message
from tablehand.outputs.speech.accent import Accent
from tablehand.outputs.speech.piper_models import model_path
from tablehand.system.machine import megabytes

PATIENCE = 360  # seconds for a phrase and the loading: far more than the slowest Pi should need
PIPER_HOLDS, LEFT_FOR_THE_TABLE = 120, 40  # megabytes; it holds the most while it cuts a model
DAMAGED = worded("its model is damaged. Run `tablehand voice download`.")


class Job(msgspec.Struct):
    text: str
    accent: Accent


def cache_name(accent: Accent) -> str:
    return f"{accent.piper} {accent.speed}"


def check_room(megabytes_more: int) -> None:
    """Raises OSError if Piper may not take so much more."""
    if (free := megabytes("MemAvailable")) < LEFT_FOR_THE_TABLE + megabytes_more:
        raise OSError(worded("only {free} MB of memory are free", free=free))


def missing(data: Path, accent: Accent) -> str | None:
    """Why Piper cannot run here and how to fix that, or None if it can run."""
    if importlib.util.find_spec("piper") is None:
        return worded(
            "Piper is not installed. A 64-bit box that was installed from the card fetches it when "
            "it starts with the internet. Elsewhere, run `pip install piper-tts` in Tablehand's "
            "environment."
        )
    if accent.piper is None:
        return worded("Piper has no voice for this language.")
    if not os.access(model_path(data, accent.piper), os.F_OK):
        return worded(
            "Piper has no voice yet. An installed box fetches it when it starts with the internet. "
            "Elsewhere, run `tablehand voice download --language {code}`.",
            code=accent.language,
        )
    return None


class Piper:
    """Controls the Piper process, which starts with the first phrase and runs until `close`."""

    def __init__(self, data: Path, children: Children) -> None:
        self._data, self._children = data, children
        self._child: Child | None = None
        self._model: str | None = None

    @property
    def is_running(self) -> bool:
        return self._child is not None

    def make(self, text: str, accent: Accent) -> None:
        """Puts the phrase in the cache."""
        try:
            self._ask(self._child_for(accent.piper or ""), Job(text, accent))
        except OSError as error:
            self.close()
            problem = worded("The fast voice stands in for Piper: {error}", error=error)
            raise TablehandError(problem) from None

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            self._children.end(child)

    def _child_for(self, model: str) -> Child:
        if model != self._model or (self._child and self._child.poll() is not None):
            self.close()
        # Checked before each phrase: swapping would slow the table before the kernel ends Piper.
        check_room(0 if self._child else PIPER_HOLDS)
        if self._child is None:
            module = "tablehand.outputs.speech.piper_child"
            command = [sys.executable, "-P", "-m", module, str(self._data), model]
            self._child, self._model = self._children.start(command, background=True), model
        return self._child

    def _ask(self, child: Child, job: Job) -> None:
        assert child.stdin and child.stdout and child.stderr
        with suppress(BrokenPipeError):  # it has ended, and says why below
            child.stdin.write(msgspec.json.encode(job) + b"\n")
        errors = b""
        # Its warnings are read too, since a full pipe would stop it.
        while ready := select.select([child.stdout, child.stderr], [], [], PATIENCE)[0]:
            if child.stdout in ready and child.stdout.read(1):
                return
            if not (more := child.stderr.read(4096)):
                child.wait()
                cause = error_message(errors, child)
                raise OSError(DAMAGED if cause == DAMAGED else cause)  # DAMAGED can be translated
            errors = (errors + more)[-4096:]
        raise TimeoutError(worded("it hangs"))
