"""Which voice speaks: Piper is the best but slow, and Pico and espeak-ng are the fast voices."""

import shutil
from pathlib import Path
from typing import Protocol

from tablehand.outputs.audio.children import Children
from tablehand.outputs.speech import espeak, pico, piper_voice
from tablehand.outputs.speech.accent import Accent


class FastVoice(Protocol):
    """What the modules `espeak` and `pico` both offer."""

    def cache_name(self, accent: Accent) -> str: ...

    def synthesise(
        self, text: str, accent: Accent, children: Children, background: bool = False
    ) -> bytes: ...


def allows_piper(engine: str) -> bool:
    return engine in ("auto", "piper")


def prefers_pico(engine: str, accent: Accent) -> bool:
    """Whether Pico is the fast voice to use. Only in English is espeak-ng as clear."""
    return engine == "pico" or (allows_piper(engine) and accent.language[:2] != "en")


def chosen_but_missing(engine: str, data: Path, accent: Accent) -> str | None:
    """Why Piper or Pico cannot speak, if the setting `engine` asks for it by name."""
    if engine == "piper":
        return piper_voice.missing(data, accent)
    return pico.missing(accent) if engine == "pico" else None


def engine_in_use(engine: str, data: Path, accent: Accent) -> str | None:
    """The best installed engine that the setting `engine` allows, or None if there is none."""
    if allows_piper(engine) and not piper_voice.missing(data, accent):
        return "piper"
    if prefers_pico(engine, accent) and not pico.missing(accent):
        return "pico"
    return "espeak" if shutil.which(espeak.PROGRAM) else None
