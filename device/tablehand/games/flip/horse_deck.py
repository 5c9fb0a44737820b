"""The 28 cards that Dead Horses and Lost Ponies share."""

from tablehand.games.flip.description import Kind

HORSES = tuple(f"{rank}{suit}" for suit in "HD" for rank in range(2, 10))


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
