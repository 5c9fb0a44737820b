"""The rules of Pairs, for the page, the crib and the voice."""

from tablehand.games import Order, Rule

SMALL, BIG = frozenset({"pairs-small"}), frozenset({"pairs-big"})
HOUSE_RULES = {
    "pairs-small": "Only ace to six, for the youngest.",
    "pairs-big": "All four suits, and a pair must match in colour too.",
}
TURN = Order("On your turn, flip a card and tap it, and then another. Each number has its own toy.")
PAIR = Order("Keep both cards. A pair scores one, and you have another go.")
MISS = Order("Turn both cards face down where they were, and remember them.")
_LAY_20 = "Take the ace to ten of hearts and diamonds. Shuffle them, and lay them in rows."
_LAY_12 = "Take the ace to six of hearts and diamonds. Shuffle them, and lay them in rows."
_LAY_40 = "Lay the ace to ten of every suit in rows. A pair must match in colour too."
_END = "Whoever has the most pairs wins. Alone, use as few tries as you can."
TEACHING = (
    Rule("card", "Lay 20 cards face down", _LAY_20, unless=SMALL | BIG),
    Rule("card", "Lay 12 cards face down", _LAY_12, needs=SMALL, unless=BIG),
    Rule("card", "Lay 40 cards face down", _LAY_40, needs=BIG),
    Rule("pairs-drum", "Flip two", TURN),
    Rule("pairs-star", "A pair", PAIR),
    Rule("pairs-ball", "No pair", MISS),
    Rule("trophy", "After the last pair", _END),
)
