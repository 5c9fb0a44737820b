"""The 28 cards of Dead Horses, as a flip game."""

from tablehand.games.dead_horses.messages import OPENING
from tablehand.games.flip.description import Description, Kind

HORSES = tuple(f"{rank}{suit}" for suit in "HD" for rank in range(2, 10))
DESCRIPTION = Description(
    id="dead-horses",
    title="Dead Horses",
    story=OPENING,
    thing=("horse", "horses"),
    kinds=(
        Kind("horse", HORSES, "gain", picture="horse"),
        Kind("death", tuple(f"{rank}S" for rank in range(2, 8)), "lose-all", picture="ghost"),
        Kind("farmer", ("KH",), "reverse", picture="farmer"),
        Kind("wife", ("QH",), "reverse", picture="wife"),
        Kind("older son", ("JH",), "pass-right", picture="older son"),
        Kind("younger son", ("JD",), "pass-left", picture="younger son"),
        Kind("fiddler", ("JS", "JC"), "hold", picture="fiddler"),
    ),
)
KINDS = {card: kind.name for kind in DESCRIPTION.kinds for card in kind.cards}
