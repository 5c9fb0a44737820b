"""Which names the voice can say."""

import unicodedata
from collections.abc import Mapping

# espeak-ng, which also makes Piper's phonemes, reads these as words. Of other letters it gives only
# the names, so that two names may both be "Chinese letter, Chinese letter".
_END_OF_LATIN = "\u02ff"
_SCRIPTS = (
    *("ARMENIAN", "BENGALI", "DEVANAGARI", "GEORGIAN", "GUJARATI", "GURMUKHI"),
    *("HANGUL", "KANNADA", "MALAYALAM", "SINHALA", "TAMIL"),
)


def spoken_name(name: str, say_as: str, in_settings: Mapping[str, str]) -> str | None:
    """How the voice should say a name, or None if it cannot.

    It tries the person's own spelling, then the one in the settings, and then the name itself.
    """
    listed = {one.casefold(): spelling for one, spelling in in_settings.items()}
    spellings = (say_as, listed.get(name.casefold(), ""), name)
    return next((text for text in spellings if text and _can_say(text)), None)


def _can_say(text: str) -> bool:
    return all(
        letter <= _END_OF_LATIN or unicodedata.name(letter, "").startswith(_SCRIPTS)
        for letter in filter(str.isalpha, text)
    )
