"""The rules of Round-up, for the page, the crib and the voice."""

from tablehand.games import Order, Rule

SET_UP = Rule(
    "card",
    "One pile of 40 cards",
    "Take the ace to ten of every suit. Leave room beside the pile for discards.",
)
TURN = Rule(
    "round-up-cow",
    "Gather cattle",
    Order(
        "Flip and tap cards, one by one. Each brings that many cattle. Tap GO to pen them, "
        "before a number comes twice! After every turn, discard its cards."
    ),
)
PEN = Rule("round-up-gate", "Pen them with GO", "Penned cattle are yours for good.")
STAMPEDE = Rule(
    "round-up-dust",
    "Stampede",
    "The same number twice scares off this turn's cattle. Those in the pen are safe.",
)
SHUFFLE = Rule(
    "card",
    "When the pile is empty",
    Order("The shuffled discards are the new pile. Cards of a turn that goes on stay out of it."),
)
ALONE = Rule(
    "round-up-box",
    "Alone, against the box",
    Order("You flip and tap for the box too. It pens by itself at 18 or more."),
)
END = Rule(
    "trophy",
    "Race to 60",
    "When someone has penned 60, the round is played out. Then the most cattle win.",
)

TEACHING = (SET_UP, TURN, PEN, STAMPEDE, SHUFFLE, ALONE, END)
