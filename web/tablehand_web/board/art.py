"""The pictures that the templates draw with."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import segno
from markupsafe import Markup

from tablehand.language.text import Language
from tablehand.model.cards import CONTROLS

TABLE_ART = Path(__file__).parents[1] / "static/art.svg"
_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Sprite:
    """Set into each page: a picture in another file would flicker as the board is redrawn."""

    def __init__(self, game_folders: Iterable[Path]) -> None:
        files = [TABLE_ART, *(folder / "art.svg" for folder in game_folders)]
        texts = [file.read_text("utf-8", "replace") for file in files if file.is_file()]
        self.html = Markup("".join(texts))
        self._symbols = set(re.findall(r"""<symbol\b[^>]*?\bid=["']([^"']+)""", self.html))

    def has(self, name: str) -> bool:
        return _symbol(name) in self._symbols


@lru_cache(maxsize=128)
def icon(name: str, classes: str = "") -> Markup:
    template = Markup('<svg class="icon {}" aria-hidden="true"><use href="#{}"/></svg>')
    return template.format(classes, _symbol(name))


@lru_cache(maxsize=256)
def pips(card: str, language: Language) -> str:
    """`10H` as `10♥`, in the form that no phone turns into an emoji."""
    if card in CONTROLS:
        return language.card(card)
    return f"{language.rank(card)}{_SUIT_SIGNS[card[-1]]}\ufe0e"


@lru_cache(maxsize=4)
def qr_code(text: str, label: str) -> Markup:
    code = segno.make(text, micro=False)
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return Markup('<svg role="img" aria-label="{}"').format(label) + Markup(svg[len("<svg") :])


def _symbol(name: str) -> str:
    return name.lower().replace(" ", "-")
