"""The rules of Lost Ponies, for the page, the printed cards and the voice."""

from tablehand.games import Rule
from tablehand.games import translatable as _

SET_UP = Rule(
    "tree",
    _("Spread 28 cards face down"),
    _(
        "Printed ones have a horse in the corner. From an ordinary deck, take the red twos to "
        "nines, the two to seven of spades, the jacks, and the king and queen of hearts."
    ),
)
THUNDER_ON_SCREEN = _("Thunder scares your ponies home to their warm stable.")
_TURN_ROUND = _("Turn around! Play now goes the other way.")
# By the name of the kind.
RULES = {
    "pony": Rule("horse", _("Pony"), _("A pony! Keep it in front of you."), _("red 2–9")),
    "thunder": Rule(
        "flip-thunder",
        _("Thunder"),
        _("Thunder scares your ponies home to their warm stable. Put them aside, and play on."),
        _("2–7 of spades"),
    ),
    "farmer": Rule("farmer", _("Farmer"), _TURN_ROUND, "king of hearts"),
    "wife": Rule("wife", _("Farmer's wife"), _TURN_ROUND, "queen of hearts"),
    "older son": Rule(
        "older-son", _("Older son"), _("All ponies move one seat to the right."), "jack of hearts"
    ),
    "younger son": Rule(
        "younger-son",
        _("Younger son"),
        _("All ponies move one seat to the left."),
        "jack of diamonds",
    ),
    "fiddler": Rule(
        "fiddler",
        _("Fiddler"),
        _("Ponies follow his tune. Whoever meets him next gets them all."),
        _("black jacks"),
    ),
}
