"""The rules of Crack the Safe, for the page, the crib and the voice."""

from tablehand.games import Order, Rule

BIG_SAFE = "big-safe"
_BIG = frozenset({BIG_SAFE})

SET_UP = Rule(
    "safe-shut",
    "Hide the code",
    Order(
        "Lay the ace to six of hearts face up. Shuffle the same spades. Tap three without "
        "looking, and put them under the box in that order."
    ),
    "ace to 6 of spades and hearts",
    unless=_BIG,
)
SET_UP_BIG = Rule(
    "safe-shut",
    SET_UP.title,
    Order(
        "Lay the ace to nine of hearts face up. Shuffle the same spades. Tap four without "
        "looking, and put them under the box in that order."
    ),
    "ace to 9 of spades and hearts",
    needs=_BIG,
)
TURN = Rule(
    "safe-dial",
    "Guess",
    "On your turn, choose a different heart for each card of the code. Everyone may help.",
)
ANSWER = Rule(
    "safe-key",
    "Listen",
    "In place means the right number, in the right place. Elsewhere means the right "
    "number, in the wrong place. You must work out which.",
)
END = Rule(
    "safe-open",
    "Eight guesses",
    "Get all three in place, and you all win. Alone, try for the fewest guesses.",
    unless=_BIG,
)
END_BIG = Rule(
    "safe-open",
    "Twelve guesses",
    "Get all four in place, and you all win. Alone, try for the fewest guesses.",
    needs=_BIG,
)

TEACHING = (SET_UP, SET_UP_BIG, TURN, ANSWER, END, END_BIG)
