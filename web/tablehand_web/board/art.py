"""The pictures that the templates draw with."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import segno
from markupsafe import Markup

from tablehand.games.base import Game
from tablehand.games.flip.pictures import ART as FLIP_ART
from tablehand.model.cards import ALL_CONTROLS, Card
from tablehand_web.http.screen_language import shown_language

TABLE_ART = Path(__file__).parents[1] / "static/art.svg"
_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Sprite:
    """The table's and the games' SVG pictures. They are embedded in each page, because a picture
    from another file would flicker when the board is redrawn.
    """

    def __init__(self, game_folders: Iterable[Path]) -> None:
        files = dict.fromkeys([TABLE_ART, FLIP_ART, *(one / "art.svg" for one in game_folders)])
        texts = [file.read_text("utf-8", "replace") for file in files if file.is_file()]
        self.html = Markup("".join(texts))
        self._symbols = set(re.findall(r"""<symbol\b[^>]*?\bid=["']([^"']+)""", self.html))

    def has(self, name: str) -> bool:
        return symbol(name) in self._symbols


def icon(name: str, classes: str = "") -> Markup:
    template = Markup('<svg class="icon {}" aria-hidden="true"><use href="#{}"/></svg>')
    return template.format(classes, symbol(name))


def pips(card: str) -> str:
    """A card's short name, such as `10♥`. The suffix stops phones from drawing an emoji."""
    if card in ALL_CONTROLS:
        return shown_language().card(card)
    return f"{shown_language().rank(card)}{_SUIT_SIGNS[card[-1]]}\ufe0e"


def card_name(card: Card, article: bool = False, game: Game[Any] | None = None) -> str:
    """A card's name in words. In a game that plays with it, a king or queen is no animal."""
    language = shown_language()
    return (language.for_game(game.id) if game else language).card(card, article)


@lru_cache(maxsize=4)
def qr_code(text: str, label: str) -> Markup:
    code = segno.make(text, micro=False)
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return Markup('<svg role="img" aria-label="{}"').format(label) + Markup(svg[len("<svg") :])


def symbol(name: str) -> str:
    """The id of the picture with this name."""
    return name.lower().replace(" ", "-")
