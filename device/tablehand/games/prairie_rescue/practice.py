"""What is said instead when the cards are on a screen."""

from tablehand.games import Words
from tablehand.games import translatable as _
from tablehand.games.prairie_rescue import teaching
from tablehand.games.prairie_rescue.messages import HOW_TO_SEARCH, SOLO_OFFER, Prairie

_DEAL = _("Press “Deal for me”.")
_NEW_DAY = _("New day! Press “Deal for me”.")
_SET_OFF = _("Press a card at the edge to walk in.")
_MORNING = _("New day! Press a card at the edge to walk in.")
_TAKEN_BACK = _("Taken back.")

PRACTICE_WORDS: dict[Words | str, str] = {
    Prairie.DEAL: _DEAL,
    Prairie.DEAL_NEXT: _DEAL,
    Prairie.NEW_DAY: _NEW_DAY,
    Prairie.NEW_DAY_WITHOUT_ACES: _NEW_DAY,
    Prairie.NEW_SMALL_DAY: _NEW_DAY,
    Prairie.LAY: _SET_OFF,
    Prairie.SET_OFF: _SET_OFF,
    Prairie.HOW_TO_ENTER: _SET_OFF,
    Prairie.LAY_AGAIN: _MORNING,
    Prairie.LAY_WITHOUT_ACES: _MORNING,
    Prairie.LAY_FEWER: _MORNING,
    Prairie.SAME_PRAIRIE: _MORNING,
    Prairie.DUSK: _("Dusk! Search another day, or finish?"),
    Prairie.SAME_CARD: _("{who}, step onto that same card?"),
    Prairie.HOW_TO_MOVE: _("Press a card beside yours."),
    Prairie.DEALT_BACK: _TAKEN_BACK,
    Prairie.FLIP_BACK: _TAKEN_BACK,
    Prairie.STEP_BACK: _TAKEN_BACK,
    Prairie.ACE_BACK: _TAKEN_BACK,
    teaching.DEAL.text: "",
    teaching.LAY.text: "",
    SOLO_OFFER: "",
    HOW_TO_SEARCH: _(
        "Take turns, one step each, onto a card with a dashed border. Look for the friends! "
        "You each have ten steps a day."
    ),
    teaching.FRIEND.text: _("That is one rescue for you. Most rescues wins."),
}
