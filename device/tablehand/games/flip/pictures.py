"""The pictures that a kind of card can have."""

from pathlib import Path

from tablehand.games import translatable as _
from tablehand.games.flip.description import Effect, Kind

ART = Path(__file__).with_name("art.svg")

# Each name is what a game file says, and in English it is also the picture's label.
_OWN = (
    *(_("acorn"), _("apple"), _("carrot"), _("mushroom"), _("flower"), _("egg"), _("cake")),
    *(_("fish"), _("bone"), _("star"), _("heart"), _("gem"), _("coin"), _("chest"), _("balloon")),
    *(_("rocket"), _("crow"), _("snail"), _("ghost"), _("thunder"), _("rain"), _("mask")),
    *(_("left"), _("right"), _("turn"), _("again")),
)
_SHARED = (
    *(_("horse"), _("fox"), _("owl"), _("bear"), _("frog"), _("duck"), _("mouse"), _("tree")),
    *(_("moon"), _("trophy"), _("farmer"), _("wife"), _("older son"), _("younger son")),
    _("fiddler"),
)
# The id of each picture's symbol. The prefix keeps a plug-in's own "star" from being replaced.
SYMBOLS = {name: f"flip-{name}" for name in _OWN} | {
    name: name.replace(" ", "-") for name in _SHARED
}
OF_EFFECT: dict[Effect, str] = {
    "gain": "star",
    "lose": "rain",
    "lose-all": "thunder",
    "reverse": "turn",
    "pass-left": "left",
    "pass-right": "right",
    "hold": "chest",
    "skip": "snail",
    "again": "again",
    "steal": "mask",
}


def symbol_of(kind: Kind) -> str:
    return SYMBOLS.get(kind.picture) or SYMBOLS[OF_EFFECT[kind.effect]]
