"""What is printed whatever the games: the controls, the tokens, and how to use the table."""

from tablehand.games import CribColumn, Face, Printed
from tablehand.games import translatable as _
from tablehand.model.cards import ANIMALS, GO, GOODNIGHT, OOPS
from tablehand.model.teaching import AT_THE_TABLE, ORDINARY_DECK

PLAIN_TINT = "#fcebb6"
_TOKEN = _("Tap to take a seat, or to hear your score.")

_FACES = (
    Face(GO, GO, "go", _("Yes! Start the game, or hear that again."), "#e3efc8"),
    Face(OOPS, OOPS, "oops", _("No! Or take back the last step."), "#fadfd6"),
    Face(GOODNIGHT, GOODNIGHT, "goodnight", _("Tap this, then GO, to switch off."), "#e2def0"),
    *(Face(token, name, name.lower(), _TOKEN, "#fde3c4") for token, name in ANIMALS.items()),
)

_CRIB = CribColumn(
    _("At the table"),
    _("Flip a card, tap it, listen."),
    PLAIN_TINT,
    (*AT_THE_TABLE, ORDINARY_DECK),
)

_LESSON = CribColumn(
    _("For the teacher"),
    _("The table referees. Nobody needs to read."),
    PLAIN_TINT,
    {
        "card": _(
            "<b>Once.</b> Cut the cards out, and put a sticker on each circle. A new table asks "
            "for each card in turn. Sleeves with opaque backs keep the pictures secret."
        ),
        "reader": _(
            "<b>Before a game,</b> let the children find its cards by the mark in the corner. "
            "Some cards have several marks. The table explains the rest aloud."
        ),
        "fox": _(
            "<b>A whole class.</b> Enter everyone's name on the table's page. Each child of a "
            "group picks an animal there, and keeps their own record."
        ),
        "oops": _(
            "<b>Mistakes cost nothing.</b> OOPS takes a step back, and says what to put back. "
            "GO repeats the last instruction."
        ),
        "owl": _(
            "<b>Everyone can play.</b> Each animal has its own call, and lights and the page "
            "show whose turn it is. The voice can be muted on the page."
        ),
        "goodnight": _("<b>When the bell rings,</b> tap GOODNIGHT, then GO. The game is kept."),
    },
)

TABLE = Printed(_FACES, _CRIB, lesson=_LESSON)
