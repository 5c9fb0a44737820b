"""How the table speaks: which voices, how fast, and how to pronounce words that they get wrong."""

import re
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # or Piper's process would hold all the games too
    from tablehand.language.text import Language

_SPELLINGS = {
    "en": {"Your turn": "Yore turn", "Owl": "Owle"},  # or they are heard as "return" and "Al"
    "fr": {"l’est": "l’èst"},  # the east, and not the verb
}


class Accent(NamedTuple):
    language: str
    espeak: str
    piper: str | None
    speed: int  # percent


def accent_of(language: "Language", speed: int = 100) -> Accent:
    return Accent(language.code, language.espeak_voice, language.piper_voice, speed)


def respelt(text: str, language: str) -> str:
    for word, spelling in _SPELLINGS.get(language, {}).items():
        text = re.sub(rf"\b{word}\b", spelling, text)
    return text
