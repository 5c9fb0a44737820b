"""SVOX Pico: a fast voice that is much clearer than espeak-ng outside English."""

import re
import shutil
import tempfile
import unicodedata
from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded
from tablehand.outputs.audio.children import Children
from tablehand.outputs.audio.pcm import resampled, trimmed
from tablehand.outputs.speech.accent import Accent, respelt

PROGRAM = "pico2wave"
VOICES = {"de": "de-DE", "en": "en-US", "es": "es-ES", "fr": "fr-FR", "it": "it-IT"}
PACE = 100  # percent of Pico's own, chosen by `make hear`
TIMEOUT = 5.0
BACKGROUND_TIMEOUT = 120.0  # at the lowest priority, a busy machine may keep it waiting
_RATE = 16_000
_HEADER = 44  # bytes at the start of a WAV file
_HISS = 200  # Pico's pauses are not silent: their samples reach about half of this
_LAST_KNOWN_LETTER = "ÿ"  # Pico silently skips the letters that come after Latin-1


def missing(accent: Accent) -> str | None:
    """Why Pico cannot speak here and how to fix that, or None if it can."""
    if accent.language[:2] not in VOICES:
        return worded("Pico has no voice for this language.")
    if not shutil.which(PROGRAM):
        return worded(
            "Pico is not installed. Run `sudo apt install libttspico-utils`, which Debian keeps "
            "in its non-free component."
        )
    return None


def can_read(text: str) -> bool:
    return all(letter <= _LAST_KNOWN_LETTER for letter in _plain(text) if letter.isalpha())


def cache_name(accent: Accent) -> str:
    return f"{PROGRAM} {accent.language} {_level(accent)}"


def synthesise(text: str, accent: Accent, children: Children, background: bool = False) -> bytes:
    marked_up = f'<speed level="{_level(accent)}">{_plain(respelt(text, accent.language))}</speed>'
    try:
        # Pico writes only to a file whose name ends in .wav. A link to its standard output keeps
        # the sound off the disk, which matters because it may be the control code.
        with tempfile.TemporaryDirectory() as folder:
            link = Path(folder, "speech.wav")
            link.symlink_to("/dev/stdout")
            command = [PROGRAM, "-l", VOICES[accent.language[:2]], "-w", str(link)]
            timeout = BACKGROUND_TIMEOUT if background else TIMEOUT
            output = children.run(command, marked_up, timeout, background)
        # It cannot go back in a pipe to correct its header, so it writes a second one at the end.
        return resampled(trimmed(output[_HEADER:-_HEADER], _HISS), _RATE)
    except (OSError, ValueError) as error:
        raise TablehandError(
            worded(
                "espeak-ng stands in for the clearer voice, Pico ({error}). If this lasts, run "
                "`sudo apt install --reinstall libttspico-utils`.",
                error=error,
            )
        ) from None


def _level(accent: Accent) -> int:
    return PACE * accent.speed // 100


def _plain(text: str) -> str:
    """Removes what Pico would obey as markup, and simplifies letters that it skips: Ł becomes L."""
    text = re.sub("[<>]", " ", text).replace("œ", "oe").replace("Œ", "Oe")
    return "".join(map(_without_unknown_accent, text))


def _without_unknown_accent(letter: str) -> str:
    name = unicodedata.name(letter, "")
    base = re.match(r"LATIN (?:SMALL|CAPITAL) LETTER (?:DOTLESS )?(\w)\b", name)
    if letter <= _LAST_KNOWN_LETTER or not base:
        return letter
    return base[1] if letter.isupper() else base[1].lower()
