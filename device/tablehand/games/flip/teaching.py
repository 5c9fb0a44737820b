"""The rules of a described game, for the page, the printed cards and the voice."""

from tablehand.games import Order, Rule
from tablehand.games import translatable as _
from tablehand.games.flip.description import Effect, Kind
from tablehand.model.wording import worded

ABOUT = _("Flip the cards, and collect the most.")
SET_UP = Rule(
    "tree", _("Spread the cards face down"), Order(_("The table's page shows which cards to use."))
)
TURN = Rule(
    "card",
    _("Take turns"),
    Order(_("On your turn, flip one card and tap it. The table keeps the score.")),
)
END = Rule(
    "trophy",
    _("After the last card"),
    _("The highest score wins, and equal scores share the win. If all are at zero, nobody wins."),
)
HOLD = _("The first such card takes all that you have. The next gives it to whoever flips it.")
_EXPLAINED: dict[Effect, str] = {
    "gain": _("Your score goes up by {amount}."),
    "lose": _("Your score goes down by {amount}, but never below zero."),
    "lose-all": _("You lose all that you have. But you stay in."),
    "reverse": _("Play goes round the other way."),
    "pass-left": _("Everyone passes all that they have to the left."),
    "pass-right": _("Everyone passes all that they have to the right."),
    "hold": HOLD,
    "skip": _("The next player misses a turn."),
    "again": _("You flip again."),
    "steal": _("Take {amount} from the other player who has most."),
}


def explained(kind: Kind) -> str:
    return worded(_EXPLAINED[kind.effect], amount=kind.amount)
