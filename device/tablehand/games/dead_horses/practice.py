"""What is said instead when the cards are on a screen."""

from tablehand.games import Words
from tablehand.games import translatable as _
from tablehand.games.dead_horses import teaching
from tablehand.games.dead_horses.messages import Horses

_TAKEN_BACK = _("Taken back.")

PRACTICE_WORDS: dict[Words | str, str] = {
    Horses.BEGIN: _("Find the horses! Press a green card to flip it."),
    Horses.PASS_RIGHT: _("The older son! Every herd moves to the right."),
    Horses.PASS_LEFT: _("The younger son! Every herd moves to the left."),
    Horses.FIDDLER_TAKES: _("{who} loses the herd to the fiddler."),
    Horses.FIDDLER_GIVES: _("{who} gets the fiddler's herd!"),
    Horses.DEATH: _("Oh no! {who} loses the herd to Death."),
    Horses.DEATH_RIDES_BY: _("Death rides by! {who} has no horses now."),
    Horses.DEATH_AGAIN: _("Death again! {who} starts afresh."),
    Horses.HOW_TO_MOVE: _("Press a green card to flip it."),
    Horses.HORSE_BACK: _TAKEN_BACK,
    Horses.TURN_BACK: _TAKEN_BACK,
    Horses.PASS_BACK: _TAKEN_BACK,
    Horses.FIDDLER_BACK: _TAKEN_BACK,
    Horses.FIDDLER_REPAID: _TAKEN_BACK,
    Horses.DEATH_BACK: _TAKEN_BACK,
    teaching.SET_UP.text: "",
    teaching.TURN.text: _("Take turns, one card each. The biggest herd wins."),
    teaching.HORSE.text: _("A horse! It joins your herd."),
}
