"""What Lost Ponies says in place of the table's own words for flip games."""

from tablehand.games import FIDDLE, Cue, Message, compose, sound_of
from tablehand.games.flip.messages import GAIN_FLASHES, LOSE_ALL_FLASHES, Flip
from tablehand.games.lost_ponies.teaching import RULES, SET_UP

_PONY = Message(
    "A pony for {who}!",
    sound_of(Cue.HOOFBEATS)._replace(flashes=GAIN_FLASHES),
    event="gain",
    repeatable=True,
)
_THUNDER = Message(
    "Boom, thunder! {who}, your pony runs home.",
    compose("thunder", FIDDLE, 0.05, "D3 C3 D3 B2 C3 A2 B2 G2*5", LOSE_ALL_FLASHES),
    RULES["thunder"].text,
    "Boom, thunder! {who}, your {count:words} ponies run home.",
    "lose-all",
    repeatable=True,
)
MESSAGES = {
    "BEGIN": Flip.BEGIN.message._replace(
        text="Everyone, shuffle and spread the 28 horse cards, face down.", story=SET_UP.text
    ),
    "GAIN": _PONY,
    "GAIN_1": _PONY._replace(text="There's one!", caption=_PONY.text),
    "GAIN_2": _PONY._replace(text="Clip-clop!", caption=_PONY.text),
    "GAIN_3": _PONY._replace(text="Hello, pony!", caption=_PONY.text),
    "GAIN_4": _PONY._replace(text="Another one!", caption=_PONY.text),
    "GAIN_5": _PONY._replace(text="Well spotted!", caption=_PONY.text),
    "LOSE_ALL": _THUNDER,
    "LOSE_ALL_NONE": _THUNDER._replace(text="Boom! But {who} has no ponies.", plural="", story=""),
    "HOLD": Flip.HOLD.message._replace(
        text="{who}, your pony follows the fiddler.",
        plural="{who}, your {count:words} ponies follow the fiddler.",
        story=RULES["fiddler"].text,
    ),
    "HOLD_NONE": Flip.HOLD_NONE.message._replace(text="The fiddler plays {who} a tune."),
    "GIVE": Flip.GIVE.message._replace(
        text="The fiddler brings {who} a pony!",
        plural="The fiddler brings {who} {count:words} ponies!",
    ),
    "GIVE_NONE": Flip.GIVE_NONE.message._replace(text="The fiddler plays {who} a tune."),
}
