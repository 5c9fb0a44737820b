"""The rules of Prairie Rescue, for the page, the crib and the voice."""

from tablehand.games import Rule
from tablehand.games import translatable as _

_NO_MAP, _KEEP = frozenset({"no-map"}), frozenset({"keep-searching"})
_SAME, _SMALL = frozenset({"same-prairie"}), frozenset({"small-prairie"})

DEAL = Rule(
    "card",
    _("Aces to tens, face down in 5 rows of 8"),
    _(
        "That is forty cards, well shuffled. Printed ones have a sun in the corner. For a map, tap "
        "each card as you lay it, like words in a book. To skip that, tap GO twice."
    ),
    unless=_NO_MAP,
)
LAY = Rule(
    "card",
    DEAL.title,
    _("That is forty cards, well shuffled. Printed ones have a sun in the corner."),
    needs=_NO_MAP,
)
WALK = Rule(
    "grass",
    _("1 to 4 players take one step a turn"),
    _(
        "You need a pawn: a coin will do. Walk in from any side. Then step to a card beside "
        "yours, never across a corner. Flip each card that you step on, and tap it. "
        "To hear something again, tap GO."
    ),
)
FRIEND = Rule(
    "friend-h",
    _("A rescue"),
    _("An ace is a lost friend. Take the card, and leave a hole. To step on a hole, tap its ace."),
)
HELP = Rule(
    "hole",
    _("Helping"),
    _("Reach a friend in the round that they are found, and you share the rescue."),
)
CALL = Rule(
    "friend-s",
    _("A call"),
    _("A lost friend lies next to you: north, south, east or west. But which?"),
    needs=frozenset({"friends-call"}),
    unless=_NO_MAP,
)
DAY = Rule("sun", _("A day is ten rounds"), _("You may share a card or go back, but not stay."))
_DUSK = (
    Rule(
        "moon",
        _("Dusk"),
        _("A new day comes if fewer than four play and over ten cards are face down."),
        unless=_KEEP,
    ),
    Rule("moon", _("Dusk"), _("A new day comes while a friend is still lost."), needs=_KEEP),
    Rule("prairie", _("A new day"), _("Deal all but the found aces again."), unless=_SAME | _SMALL),
    Rule("prairie", _("A new day"), _("Deal only the unturned cards."), "", _SMALL, _SAME),
    Rule("prairie", _("A new day"), _("The cards stay. Start at an edge again."), needs=_SAME),
)
END = Rule(
    "home",
    _("The end"),
    _(
        "When all are home, or no new day comes, the best rescuers win. "
        "With no rescue, nobody wins."
    ),
)

TEACHING = (DEAL, LAY, WALK, FRIEND, HELP, CALL, DAY, *_DUSK, END)
