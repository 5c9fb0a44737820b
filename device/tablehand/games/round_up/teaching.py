"""The rules of Round-up, for the page, the crib and the voice."""

from tablehand.games import Rule
from tablehand.games import translatable as _

SET_UP = Rule(
    "card",
    _("One pile of 40 cards"),
    _("Take the ace to ten of every suit. Leave room beside the pile for discards."),
)
TURN = Rule(
    "round-up-cow",
    _("Gather cattle"),
    _(
        "Flip and tap cards, one by one. Each brings that many cattle. Tap GO to pen them, "
        "before a number comes twice!"
    ),
)
PEN = Rule(
    "round-up-gate",
    _("Pen them with GO"),
    _("Penned cattle are yours for good. After every turn, discard its cards."),
)
STAMPEDE = Rule(
    "round-up-dust",
    _("Stampede"),
    _("The same number twice scares off this turn's cattle. Those in the pen are safe."),
)
SHUFFLE = Rule(
    "card",
    _("When the pile is empty"),
    _("The shuffled discards are the new pile. Cards of a turn that goes on stay out of it."),
)
ALONE = Rule(
    "round-up-box",
    _("Alone, against the box"),
    _("You flip and tap for the box too. It pens by itself at 18 or more."),
)
END = Rule(
    "trophy",
    _("Race to 60"),
    _("When someone has penned 60, the round is played out. Then the most cattle win."),
)

TEACHING = (SET_UP, TURN, PEN, STAMPEDE, SHUFFLE, ALONE, END)
