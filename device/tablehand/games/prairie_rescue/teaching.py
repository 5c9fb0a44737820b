"""The rules of Prairie Rescue, for the page, the crib and the voice."""

from tablehand.games import Order, Rule

_NO_MAP, _KEEP = frozenset({"no-map"}), frozenset({"keep-searching"})
_SAME, _SMALL = frozenset({"same-prairie"}), frozenset({"small-prairie"})

SCENE = Rule(
    "home",
    "The scene",
    "You are a pioneer, one year in Texas. Four settlers came three days ago, and are your guests. "
    "Back from the chickens, you find their note: gone exploring, home by lunch. But night falls "
    "without them. At dawn you pack food for a few days, and set out.",
)
LAY = Rule(
    "card",
    "Aces to tens, face down in 5 rows of 8",
    "That is forty cards, well shuffled. Printed ones have a sun in the corner.",
)
DEAL = Rule(
    "reader",
    "The map",
    Order(
        "For a map, tap each card as you lay it, like words in a book. To skip that, tap GO twice."
    ),
    unless=_NO_MAP,
)
WALK = Rule(
    "grass",
    "1 to 4 players take one step a turn",
    "A jack, queen or king is your token. Lay it at the side that you choose: north, south, east "
    "or west. Step to a card beside yours, never across a corner. Flip it, and tap it. "
    "To hear something again, tap GO.",
)
FRIEND = Rule(
    "friend-h",
    "A rescue",
    Order("An ace is a lost friend. Keep it beside your token. To step on its hole, tap that ace."),
)
HELP = Rule(
    "hole",
    "Helping",
    Order(
        "Reach a friend in the round that they are found, and you share the rescue. "
        "Take a spare jack, queen or king for it."
    ),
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

TEACHING = (LAY, DEAL, WALK, FRIEND, HELP, CALL, DAY, *_DUSK, END)
