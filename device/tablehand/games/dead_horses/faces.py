"""Dead Horses in the printed deck."""

from itertools import cycle, product

from tablehand.games import CribColumn, Face, Printed, in_force
from tablehand.games.dead_horses.teaching import SCENE, TEACHING

_MEADOW, _DUSK, _WHEAT, _SKY, _ROSE = "#e3efc8", "#e2def0", "#fcebb6", "#d8ebf5", "#fadfd6"
_NAMES = (
    *("Biscuit", "Pepper", "Honey", "Cocoa", "Maple", "Cloud"),
    *("Butter", "Acorn", "Ginger", "Misty", "Sunny", "Truffle"),
    *("Rusty", "Pebble", "Barley", "Bramble"),
)
# The sprite's chestnut has these colours for its coat, its far legs and its mane.
_CHESTNUT = ("#c9773a", "#a35d2e", "#f9dfa0")
_COATS = (
    _CHESTNUT,
    ("#cfcbd0", "#a5a0aa", "#77738c"),
    ("#ecbb62", "#c9943f", "#fff6e3"),
    ("#96603c", "#74462b", "#5c3822"),
)
_HORSES = tuple(
    Face(
        rank + suit,
        "Horse",
        "horse",
        "Keep this horse.",
        _SKY,
        "tree",
        dict(zip(_CHESTNUT, coat, strict=True)),
        name,
    )
    for (suit, rank), name, coat in zip(product("HD", "23456789"), _NAMES, cycle(_COATS))
)
_LOSE = "Discard your horses. You stay in the game."
_REVERSE = "Turn around! Play now goes the other way."
_FIDDLE = "First fiddler: he takes your horses. Second: you get all that he holds."
_RIGHT = "Everyone passes all their horses to the player on their RIGHT."
_LEFT = "Everyone passes all their horses to the player on their LEFT."

_FACES = (
    Face("HORSES", "HORSES", "horse", "Play Dead Horses, for 2 to 6 players.", _WHEAT, "pen"),
    *_HORSES,
    *(Face(rank + "S", "Death", "death", _LOSE, _DUSK, "tree") for rank in "234567"),
    Face("KH", "Farmer", "farmer", _REVERSE, _WHEAT, "tree"),
    Face("QH", "Farmer's wife", "wife", _REVERSE, _WHEAT, "tree"),
    Face("JH", "Older son", "older-son", _RIGHT, _SKY, "tree"),
    Face("JD", "Younger son", "younger-son", _LEFT, _SKY, "tree"),
    *(Face(card, "Fiddler", "fiddler", _FIDDLE, _ROSE, "tree") for card in ("JS", "JC")),
)

_CRIB = CribColumn(
    "Dead Horses", "2 to 6 players, from age 7.", _MEADOW, in_force((SCENE, *TEACHING))
)

_LESSON = CribColumn(
    "Dead Horses",
    "2 to 6 children, from age 7. 28 turns, and all luck.",
    _MEADOW,
    {
        "farmer": SCENE.text,
        "older-son": "<b>They practise</b> counting to 16, left and right, clockwise and back, and "
        "waiting for a turn.",
        "horse": "<b>Ask:</b> There are 16 horses. Count the herds, the fiddler's horses and the "
        "discarded ones. How many are still hiding?",
        "card": "<b>Ask:</b> Six cards are Death. How many have we met? Is the next card more "
        "likely to be a horse or Death?",
        "fiddler": "<b>Try:</b> Tally who leads halfway, and who wins. Does an early lead help? "
        "Can anyone be good at this game?",
        "death": "<b>Good to know.</b> Death is a figure who leads horses off to the discard pile. "
        "No child is ever out of the game.",
    },
)

PRINTED = Printed(_FACES, _CRIB, "horse", lesson=_LESSON)
