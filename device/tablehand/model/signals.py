"""The names of the stock sounds, and the callback with which a part reports its health."""

from collections.abc import Callable
from enum import StrEnum


class Cue(StrEnum):
    """A stock sound, with the lights that go with it. Any game may use these."""

    ACCEPTED = "accepted"
    TICK = "tick"
    CHIME = "chime"
    REFUSED = "refused"
    QUESTION = "question"
    UNDO = "undo"
    START = "start"
    HOOFBEATS = "hoofbeats"
    REVERSE = "reverse"
    PASS_LEFT = "pass-left"  # to the next seat: clockwise
    PASS_RIGHT = "pass-right"
    FIDDLE = "fiddle"
    TOLL = "toll"
    RESCUE = "rescue"
    WIN = "win"
    GOODNIGHT = "goodnight"


# A part calls this with its name and its problem in plain words, or None once it works.
Report = Callable[[str, str | None], None]


VOLUME = "VOLUME"  # what holding the OOPS button asks for; no card does
VOLUME_STEPS = (20, 40, 60, 80, 100)  # percent
