"""The rules of Pairs, for the page, the crib and the voice."""

from tablehand.games import Rule
from tablehand.games import translatable as _

SMALL, BIG = "pairs-small", "pairs-big"
HOUSE_RULES = {
    SMALL: _("Only ace to six, for the youngest."),
    BIG: _("All four suits, and a pair must match in colour too."),
}

SET_UP = Rule(
    "card",
    _("Lay 20 cards face down"),
    _("Take the ace to ten of hearts and diamonds. Shuffle them, and lay them in rows."),
    unless=frozenset({SMALL, BIG}),
)
SET_UP_SMALL = Rule(
    "card",
    _("Lay 12 cards face down"),
    _("Take the ace to six of hearts and diamonds. Shuffle them, and lay them in rows."),
    needs=frozenset({SMALL}),
    unless=frozenset({BIG}),
)
SET_UP_BIG = Rule(
    "card",
    _("Lay 40 cards face down"),
    _("Lay the ace to ten of every suit in rows. A pair must match in colour too."),
    needs=frozenset({BIG}),
)
TURN = Rule(
    "pairs-drum",
    _("Flip two"),
    _("On your turn, flip a card and tap it, and then another. Each number has its own toy."),
)
PAIR = Rule(
    "pairs-star", _("A pair"), _("Keep both cards. A pair scores one, and you have another go.")
)
MISS = Rule(
    "pairs-ball", _("No pair"), _("Turn both cards face down where they were, and remember them.")
)
END = Rule(
    "trophy",
    _("After the last pair"),
    _("Whoever has the most pairs wins. Alone, use as few tries as you can."),
)

TEACHING = (SET_UP, SET_UP_SMALL, SET_UP_BIG, TURN, PAIR, MISS, END)
