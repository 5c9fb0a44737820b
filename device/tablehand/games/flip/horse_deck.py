"""The 28 cards that Dead Horses and Lost Ponies share."""

from tablehand.games import Order, Rule
from tablehand.games import translatable as _
from tablehand.games.flip.description import Kind

HORSES = tuple(f"{rank}{suit}" for suit in "HD" for rank in range(2, 10))
CORNER = _("a horse")

SET_UP = Rule(
    "card",
    _("The 28 cards"),
    _(
        "Printed ones have a horse in the corner. From an ordinary deck, take the red twos to "
        "nines, the two to seven of spades, the jacks, and the king and queen of hearts."
    ),
)
SPREAD = Rule(
    "tree", _("Spread them face down"), Order(_("Any pattern will do. Leave a space for discards."))
)


def horse_kinds(animal: str, danger: str, danger_picture: str) -> tuple[Kind, ...]:
    return (
        Kind(animal, HORSES, "gain", picture="horse"),
        Kind(danger, tuple(f"{rank}S" for rank in range(2, 8)), "lose-all", picture=danger_picture),
        Kind("farmer", ("KH",), "reverse", picture="farmer"),
        Kind("wife", ("QH",), "reverse", picture="wife"),
        Kind("older son", ("JH",), "pass-right", picture="older son"),
        Kind("younger son", ("JD",), "pass-left", picture="younger son"),
        Kind("fiddler", ("JS", "JC"), "hold", picture="fiddler"),
    )
