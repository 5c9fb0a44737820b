"""The rules of Prairie Rescue, for the page, the crib and the voice."""

from tablehand.games import Order, Rule

_NO_MAP, _KEEP = frozenset({"no-map"}), frozenset({"keep-searching"})
_SAME, _SMALL = frozenset({"same-prairie"}), frozenset({"small-prairie"})

DEAL = Rule(
    "card",
    "Aces to tens, face down in 5 rows of 8",
    Order(
        "That is forty cards, well shuffled. Printed ones have a sun in the corner. For a map, tap "
        "each card as you lay it, like words in a book. To skip that, tap GO twice."
    ),
    unless=_NO_MAP,
)
LAY = Rule(
    "card",
    DEAL.title,
    Order("That is forty cards, well shuffled. Printed ones have a sun in the corner."),
    needs=_NO_MAP,
)
WALK = Rule(
    "grass",
    "1 to 4 players take one step a turn",
    "You need a pawn: a coin will do. Walk in from any side. Then step to a card beside "
    "yours, never across a corner. Flip each card that you step on, and tap it. "
    "To hear something again, tap GO.",
)
FRIEND = Rule(
    "friend-h",
    "A rescue",
    Order(
        "An ace is a lost friend. Take the card, and leave a hole. To step on a hole, tap its ace."
    ),
)
HELP = Rule(
    "hole", "Helping", "Reach a friend in the round that they are found, and you share the rescue."
)
CALL = Rule(
    "friend-s",
    "A call",
    "A lost friend lies next to you: north, south, east or west. But which?",
    needs=frozenset({"friends-call"}),
    unless=_NO_MAP,
)
DAY = Rule("sun", "A day is ten rounds", "You may share a card or go back, but not stay.")
_DUSK = (
    Rule(
        "moon",
        "Dusk",
        "A new day comes if fewer than four play and over ten cards are face down.",
        unless=_KEEP,
    ),
    Rule("moon", "Dusk", "A new day comes while a friend is still lost.", needs=_KEEP),
    Rule("prairie", "A new day", "Deal all but the found aces again.", unless=_SAME | _SMALL),
    Rule("prairie", "A new day", "Deal only the unturned cards.", "", _SMALL, _SAME),
    Rule("prairie", "A new day", "The cards stay. Start at an edge again.", needs=_SAME),
)
END = Rule(
    "home",
    "The end",
    "When all are home, or no new day comes, the best rescuers win. With no rescue, nobody wins.",
)

TEACHING = (DEAL, LAY, WALK, FRIEND, HELP, CALL, DAY, *_DUSK, END)
