"""The table's own sentence and sound for each effect.

They say what has happened to the score, and so hold for real cards and the practice deck alike.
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


def _news(text: str, cue: Cue | Sound, event: str, story: str = "") -> Message:
    return Message(text, cue, story, event=event, repeatable=True)


class Flip(Words):
    BEGIN = Message(
        "Everyone, shuffle this game's cards, and spread them face down.",
        Cue.START,
        teaching.SET_UP.text,
        repeatable=True,
    )
    GAIN = _news("{who} gets one {unit}!", _GAIN, "gain")._replace(
        plural="{who} gets {count} {unit}!"
    )
    GAIN_UNSAID = GAIN._replace(text="", plural="")
    LOSE = _news("{who} loses {count} {unit}.", _LOSE, "lose")
    LOSE_NONE = LOSE._replace(text="{who} has nothing to lose!")
    LOSE_ALL = _news("{who} loses {count} {unit}.", _LOSE_ALL, "lose-all")
    LOSE_ALL_NONE = LOSE_ALL._replace(text=LOSE_NONE.text)
    REVERSE = _news("Other way round!", Cue.REVERSE, "reverse")
    PASS_LEFT = _news("All {things} move left! {who} gives to {to}.", Cue.PASS_LEFT, "pass")
    PASS_RIGHT = _news("All {things} move right! {who} gives to {to}.", Cue.PASS_RIGHT, "pass")
    HOLD = _news(
        "{who} hands over {count} {unit}.",
        HOLD_SOUND,
        "hold-takes",
        teaching.HOLD,
    )
    HOLD_NONE = HOLD._replace(text="{who} has nothing to hand over!", story="")
    GIVE = GAIN._replace(cue=HOLD_SOUND, event="hold-gives")
    GIVE_NONE = GIVE._replace(text="There is nothing for {who} to collect.", plural="")
    SKIP = _news("{to} misses a turn.", _SKIP, "skip")
    AGAIN = _news("Another flip!", _AGAIN, "again")
    STEAL = _news("{who} takes {count} {unit} from {to}!", _STEAL, "steal")
    STEAL_NONE = STEAL._replace(text="There is nothing for {who} to take.")

    PLAYED_ALREADY = Message("That card is played already.", Cue.REFUSED)
    NO_MORE = Message("That was the last card.")
    LAST_CARDS = Message("Cards left: {cards:commas}.")
    PUT_BACK = Message("{who}, turn that card face down. All {things} go back where they were.")
