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
# Percent of Pico's own pace: French is clearer when slower, and a German turn would last too long.
_PACES = {"de": 110, "fr": 85}
_PITCHES = {"de": 115}  # percent of Pico's own; its German consonants are clearer when higher
# Patterns that Pico says badly, and what to give it in their place. `make hear` found them.
_RESPELLINGS = {
    "de": {
        r"(?<=\d)\.(?= |$)": "!",  # or a score of "3." is read as "third"
        r"\bEnte\b": "Entä",  # or it is heard as "Ende"
        r"\bandersherum\b": "anders herum",  # or it gets a "sch"
    },
    "es": {
        r"(?<=\w) (?=Vamos\b)": ", ",  # or "acerca Vamos" is heard as "acercábamos"
        r"\bAy\b": "Ái",  # or it is heard as "ahí"
    },
    "fr": {
        r", (?=Grenouille\b)": " ",  # after a pause, its G is heard as a B
        r"(?<=de )sens\b": "sensse",  # the direction, whose last letter is sounded
        r"\bOups\b": "Oupse",
        r"\b28\b": "vingt-huite",
        r"\bautre\b": "ôtre",
    },
}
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
            "Pico is not installed. An installed box fetches it when it starts with the internet. "
            "Elsewhere, run `sudo apt install libttspico-utils`, from Debian's non-free component."
        )
    return None


def can_read(text: str) -> bool:
    return all(letter <= _LAST_KNOWN_LETTER for letter in _plain(text) if letter.isalpha())


def cache_name(accent: Accent) -> str:
    return f"{PROGRAM} {accent.language} {_manner(accent)}"


def synthesise(text: str, accent: Accent, children: Children, background: bool = False) -> bytes:
    text = _plain(respelt(text, accent.language))
    for pattern, spelling in _RESPELLINGS.get(accent.language[:2], {}).items():
        text = re.sub(pattern, spelling, text)
    marked_up = f"{_manner(accent)}{text}</pitch></speed>"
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


def _manner(accent: Accent) -> str:
    """The opening tags that set the pace and the pitch."""
    code = accent.language[:2]
    pace, pitch = _PACES.get(code, 100) * accent.speed // 100, _PITCHES.get(code, 100)
    return f'<speed level="{pace}"><pitch level="{pitch}">'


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
