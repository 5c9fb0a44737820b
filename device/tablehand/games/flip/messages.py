"""The table's own sentence and sound for each effect.

They say what has happened to the score, and so hold for the practice deck too.
"""

from tablehand.games import BELL, FLUTE, WOOD, Cue, Message, Sound, Words, compose, sound_of
from tablehand.games.flip import teaching
from tablehand.model.sounds import Flashes

# Each has lights of its own, so that a deaf player can tell them apart.
GAIN_FLASHES: Flashes = (("none", 0.15), ("mover", 0.3), ("none", 0.15))
LOSE_ALL_FLASHES: Flashes = (("all", 1.0), ("none", 0.5))
HOLD_SOUND = sound_of(Cue.FIDDLE)._replace(flashes=(("odd", 0.35), ("even", 0.35)) * 2)
_GAIN = compose("gain", BELL, 0.06, "C5 E5 A5*2", GAIN_FLASHES)
_LOSE = compose("lose", FLUTE, 0.09, "G4 E4*3", (("mover", 0.8), ("none", 0.4)))
_LOSE_ALL = compose("lose-all", FLUTE, 0.1, "C5 A4 F4 D4 C4*3", LOSE_ALL_FLASHES)
_SKIP = compose("skip", WOOD, 0.07, "C5 - - C6", (("odd", 0.3), ("none", 0.3)))
_AGAIN = compose("again", BELL, 0.06, "G5 C6 - G5 C6*2", (("mover", 0.2), ("none", 0.2)) * 3)
_STEAL = compose("steal", WOOD, 0.07, "A3 - C4 - E4 D4 A4", (("all", 0.3), ("mover", 0.6)))


_PUT_BACK = "{who}, turn that card face down. All {things} go back where they were."


def _news(text: str, cue: Cue | Sound, event: str, undo: str = "") -> Message:
    return Message(text, cue, event=event, repeatable=True, undo=undo)


class Flip(Words):
    BEGIN = Message(
        cue=Cue.START,
        order="Everyone, shuffle this game's cards, and spread them face down.",
        on_screen="Press a card to flip it.",
        repeatable=True,
    )
    GAIN = _news("{who} gets one {unit}!", _GAIN, "gain")._replace(
        plural="{who} gets {count} {unit}!"
    )
    GAIN_UNSAID = GAIN._replace(text="", plural="")
    LOSE = _news("{who} loses {count} {unit}.", _LOSE, "lose", _PUT_BACK)
    LOSE_NONE = _news("{who} has nothing to lose!", _LOSE, "lose")
    LOSE_ALL = _news(LOSE.text, _LOSE_ALL, "lose-all", _PUT_BACK)
    LOSE_ALL_NONE = _news(LOSE_NONE.text, _LOSE_ALL, "lose-all")
    REVERSE = _news("Other way round!", Cue.REVERSE, "reverse")
    PASS_LEFT = _news(
        "All {things} move left! {who} gives to {to}.", Cue.PASS_LEFT, "pass", _PUT_BACK
    )
    PASS_RIGHT = PASS_LEFT._replace(
        text="All {things} move right! {who} gives to {to}.", cue=Cue.PASS_RIGHT
    )
    HOLD_NONE = _news("{who} has nothing to hand over!", HOLD_SOUND, "hold-takes")
    HOLD = HOLD_NONE._replace(
        text="{who} hands over {count} {unit}.", story=teaching.HOLD, undo=_PUT_BACK
    )
    GIVE = GAIN._replace(cue=HOLD_SOUND, event="hold-gives", undo=_PUT_BACK)
    GIVE_NONE = _news("There is nothing for {who} to collect.", HOLD_SOUND, "hold-gives")
    SKIP = _news("{to} misses a turn.", _SKIP, "skip")
    AGAIN = _news("Another flip!", _AGAIN, "again")
    STEAL = _news("{who} takes {count} {unit} from {to}!", _STEAL, "steal", _PUT_BACK)
    STEAL_NONE = _news("There is nothing for {who} to take.", _STEAL, "steal")
    PLAYED_ALREADY = Message("That card is played already.", Cue.REFUSED)
    NO_MORE = Message("That was the last card.")
    LAST_CARDS = Message("Cards left: {cards:commas}.")
