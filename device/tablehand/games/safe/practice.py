"""What is said instead when the cards are on a screen."""

from tablehand.games import Words
from tablehand.games import translatable as _
from tablehand.games.safe import teaching
from tablehand.games.safe.messages import Safe

_DEAL = _("Press Deal for me, and I will hide a code.")
_TAKEN_BACK = _("Taken back.")

PRACTICE_WORDS: dict[Words | str, str] = {
    Safe.BEGIN: "",
    Safe.BEGIN_BIG: "",
    Safe.TAP_FIRST: _DEAL,
    Safe.TAP_SPADE: _DEAL,
    Safe.HIDDEN: "",
    Safe.LOCKED: _("Locked! Now guess with the hearts."),
    Safe.IN_GUESS_ALREADY: _("I have that one. {who}, press a different heart."),
    Safe.HOW_TO_MOVE: _("A guess is {length:words} different hearts, pressed one by one."),
    Safe.SPADE_BACK: _TAKEN_BACK,
    Safe.HEART_BACK: _TAKEN_BACK,
    teaching.SET_UP.text: "",
    teaching.SET_UP_BIG.text: "",
    teaching.TURN.text: _(
        "On your turn, press a different heart for each card of the code. Everyone may help."
    ),
}
