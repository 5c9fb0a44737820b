"""Lost Ponies: a flip game with some sentences of its own."""

from types import MappingProxyType

from tablehand.games import FIDDLE, Cue, Event, Message, View, compose, sound_of
from tablehand.games import translatable as _
from tablehand.games.flip.described import DescribedGame
from tablehand.games.flip.description import Description, Kind
from tablehand.games.flip.messages import GAIN_FLASHES, LOSE_ALL_FLASHES, Flip

_PONIES = tuple(f"{rank}{suit}" for suit in "HD" for rank in range(2, 10))
_DESCRIPTION = Description(
    id="lost-ponies",
    title="Lost Ponies",
    story=(
        "Somebody left the gate open, and sixteen ponies trotted off to play in the forest. "
        "Who can find the most before supper?"
    ),
    thing=("pony", "ponies"),
    kinds=(
        Kind("pony", _PONIES, "gain", picture="horse"),
        Kind("thunder", tuple(f"{rank}S" for rank in range(2, 8)), "lose-all", picture="thunder"),
        Kind("farmer", ("KH",), "reverse", picture="farmer"),
        Kind("wife", ("QH",), "reverse", picture="wife"),
        Kind("older son", ("JH",), "pass-right", picture="older son"),
        Kind("younger son", ("JD",), "pass-left", picture="younger son"),
        Kind("fiddler", ("JS", "JC"), "hold", picture="fiddler"),
    ),
)

_PONY = Message(
    "A pony for {who}!",
    sound_of(Cue.HOOFBEATS)._replace(flashes=GAIN_FLASHES),
    event="gain",
    repeatable=True,
)
_THUNDER = Message(
    "Boom, thunder! {who}, your pony runs home.",
    compose("thunder", FIDDLE, 0.05, "D3 C3 D3 B2 C3 A2 B2 G2*5", LOSE_ALL_FLASHES),
    "Thunder scares ponies home to their warm stable. They are safe there, and you play on.",
    "Boom, thunder! {who}, your {count:words} ponies run home.",
    "lose-all",
    repeatable=True,
)
_MESSAGES = {
    "BEGIN": Flip.BEGIN.message._replace(
        text="Everyone, shuffle and spread the 28 horse cards, face down."
    ),
    "GAIN": _PONY,
    "GAIN_1": _PONY._replace(text="{who} finds a pony!"),
    "GAIN_2": _PONY._replace(text="Clip-clop!", caption=_PONY.text),
    "GAIN_3": _PONY._replace(text="Hello, little pony!", caption=_PONY.text),
    "GAIN_4": _PONY._replace(text="Another one!", caption=_PONY.text),
    "GAIN_5": _PONY._replace(text="Well spotted!", caption=_PONY.text),
    "LOSE_ALL": _THUNDER,
    "LOSE_ALL_NONE": _THUNDER._replace(
        text="Boom, thunder! {who} has no ponies to scare.", plural="", story=""
    ),
    "HOLD": Flip.HOLD.message._replace(
        text="{who}, your pony follows the fiddler.",
        plural="{who}, your {count:words} ponies follow the fiddler.",
        story="Whoever meets him next gets them all.",
    ),
    "HOLD_NONE": Flip.HOLD_NONE.message._replace(text="The fiddler plays {who} a tune."),
    "GIVE": Flip.GIVE.message._replace(
        text="The fiddler brings {who} a pony!",
        plural="The fiddler brings {who} {count:words} ponies!",
    ),
    "GIVE_NONE": Flip.GIVE_NONE.message._replace(text="The fiddler plays {who} a tune."),
}
_WORDINGS = [name for name in _MESSAGES if name.startswith("GAIN")]


class LostPonies(DescribedGame):
    about = _("Find the most ponies. Nobody gets hurt.")
    age = 4
    shelf_place = 50
    messages = MappingProxyType(_MESSAGES)

    def __init__(self) -> None:
        super().__init__(_DESCRIPTION)

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """The wordings for a pony take turns, so that none comes more than three times."""
        if events[0].words.name != "GAIN":
            return events
        wording = _WORDINGS[len(before.face_up.intersection(_PONIES)) % len(_WORDINGS)]
        return (events[0]._replace(words=self.words[wording]),)
