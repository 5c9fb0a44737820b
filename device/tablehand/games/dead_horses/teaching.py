"""The rules of Dead Horses, for the page, the crib and the voice."""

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
TURN = Rule(
    "card",
    _("Play clockwise"),
    _(
        "On your turn, flip one card and tap it. Any card but a horse goes on the discard "
        "pile. To hear something again, tap GO."
    ),
)
HORSE = Rule("horse", _("Horse"), _("A horse! Keep it in front of you."), _("red 2–9"))
ANOTHER_PICK = Rule(
    "horse",
    _("Another pick"),
    _("After a horse, it is still your turn."),
    needs=frozenset({"horse-again"}),
)
FARMER = Rule(
    "farmer",
    _("Farmer, wife"),
    _("Meet the farmer or his wife, and play goes round the other way."),
    _("king, queen of hearts"),
)
SONS = Rule(
    "older-son",
    _("Sons"),
    _("Everyone passes their whole herd: right for the older son, left for the younger."),
    _("older: jack of hearts; younger: diamonds"),
)
FIDDLER = Rule(
    "fiddler",
    _("Fiddler"),
    _("Your horses follow his tune. Whoever meets him next gets them all."),
    _("black jacks"),
)
DEATH = Rule(
    "death",
    _("Death"),
    _("Death leads your horses to the discard pile. But you stay in."),
    _("2–7 of spades"),
)
END = Rule(
    "trophy",
    _("After the last card"),
    _("The biggest herd wins. Equal herds share the win. With no horses at all, nobody wins."),
)

TEACHING = (SET_UP, TURN, HORSE, ANOTHER_PICK, FARMER, SONS, FIDDLER, DEATH, END)
