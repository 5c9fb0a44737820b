"""What Crazy Eights says, and its sounds.

No sentence names a whole card, only a rank or a suit. So a king is never called by its animal.
"""

from tablehand.games import BELL, BRASS, FIDDLE, FLUTE, WOOD, Cue, Message, Words, compose, sound_of
from tablehand.games import translatable as _
from tablehand.games.eights import teaching

_SNAP = compose("eights-snap", WOOD, 0.04, "C6 G5 - G5", (("mover", 0.2), ("none", 0.1)))
_DRAW = compose("eights-draw", WOOD, 0.05, "E5 C5 G4", (("none", 0.15), ("mover", 0.45)))
_CRAZY = compose(
    "eights-crazy", FIDDLE, 0.05, "C5 G5 D5 A5 E5 B5 F#5 C6*2", (("odd", 0.2), ("even", 0.2)) * 2
)
_SUIT = compose("eights-suit", BELL, 0.07, "C5 G5 E6*2", (("all", 0.5), ("none", 0.2)))
_SKIP = compose(
    "eights-skip", FLUTE, 0.06, "C5 - C6*2", (("odd", 0.3), ("none", 0.1), ("even", 0.3))
)
_TWO = compose("eights-two", BRASS, 0.08, "E4 - E4*2", (("all", 0.2), ("none", 0.2)) * 2)
_TURN_ROUND = sound_of(Cue.REVERSE)._replace(flashes=(("left", 0.3), ("right", 0.3)))
_LAST = compose("eights-last", BELL, 0.06, "A5 A5 A5*2", (("mover", 0.2), ("none", 0.2)) * 2)

SUIT_NAMES = {"S": _("spades"), "H": _("hearts"), "D": _("diamonds"), "C": _("clubs")}
RANK_NAMES = {
    **{"A": _("an ace"), "2": _("a two"), "3": _("a three"), "4": _("a four"), "5": _("a five")},
    **{"6": _("a six"), "7": _("a seven"), "8": _("an eight"), "9": _("a nine"), "10": _("a ten")},
    **{"J": _("a jack"), "Q": _("a queen"), "K": _("a king")},
}

OPENING = (
    "The eights have run away to the circus, and they can dress up as any suit! "
    "Be the first to play all your cards. I will do the counting."
)


_PLAY = Message(
    cue=_SNAP, event="play", caption="{who} played a card.", undo="{who}, take that card back."
)
_PUT_BACK = "{who}, put that card back."


class Eights(Words):
    BEGIN = Message(
        "{who}, shuffle, and deal {size:words} cards each.", Cue.START, teaching.SET_UP.text
    )
    TURN_UP = Message("{who}, turn one up and tap it.")
    NOT_YET = Message("We need a first card.", Cue.REFUSED)
    TURNED_UP = Message("", _SNAP, event="turn-up", undo=_PUT_BACK)
    TO_MATCH = Message("{who}, play {suit} or {rank}, or tap GO.", repeatable=True)
    NO_MATCH = Message("No match! {who}, play {suit} or {rank}, or tap GO.", Cue.REFUSED)
    DISCARDED = Message("That card is in the discard pile.", Cue.REFUSED)
    EMPTY_HAND = Message("{who}, you hold no cards. Tap GO.", Cue.REFUSED)

    # Some plain cards are only a sound, since constant praise is tiresome. There are seven
    # wordings, so that they do not fall in step with any number of players.
    PLAYED = _PLAY._replace(
        also=("That fits!", "Nice one!", "", "Good match!", "Down it goes!", "Smooth!")
    )
    EIGHT = _PLAY._replace(cue=_CRAZY)
    QUEEN, ACE, TWO = (_PLAY._replace(cue=cue) for cue in (_SKIP, _TURN_ROUND, _TWO))
    NEW_SUIT = Message("Now {suit}.", minor=True, also=("Over to {suit}!", "Time for {suit}!"))
    SHOW_SUIT = Message("{who}, tap the suit you want.", story=teaching.EIGHT.text, repeatable=True)
    CHOSEN = Message(
        "The suit is {suit}.",
        _SUIT,
        event="suit",
        undo="{who}, tap a card to choose the suit again.",
    )
    SKIPPED = Message("{who} misses a turn.", story=teaching.QUEEN.text, event="skip")
    REVERSED = Message("Other way round!", story=teaching.ACE.text, event="reverse", minor=True)
    PLAY_AGAIN = Message("{who}, play again.")
    LAST_CARD = Message("Last card for {who}!", _LAST, event="last-card")
    WINS = Message("{who} has no cards left, and wins!", Cue.WIN)

    DRAW_A_HAND = Message(
        "{who}, draw one.",
        plural="{who}, draw {count:words}.",
        event="draw",
        undo=(_PUT_BACK, "{who}, put {count:words} cards back."),
    )
    DRAW = DRAW_A_HAND._replace(cue=_DRAW, also=("{who}, take one.", "{who}, pick up."))
    DRAW_FOR_TWO = DRAW_A_HAND._replace(story=teaching.TWO.text)
    SHUFFLE_AND_DRAW = DRAW._replace(
        text="{who}, reshuffle, and draw one.",
        story=teaching.RESHUFFLE.text,
        plural="{who}, reshuffle, and draw {count:words}.",
        also=(),
        undo="{who}, slide your draw and the draw pile under the discards.",
    )
    NONE_TO_DRAW = Message(
        "No cards are left for {who} to draw.",
        _DRAW,
        event="draw",
        undo="{who} has not passed after all.",
    )
