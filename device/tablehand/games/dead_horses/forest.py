"""The herds, and what each card does to them."""

from typing import NamedTuple

from tablehand.games import Card, Event, Player
from tablehand.games.dead_horses.messages import Horses

HORSE_COUNT = 16
KINDS = {
    **{f"{rank}{suit}": "horse" for suit in "HD" for rank in range(2, 10)},
    **{f"{rank}S": "death" for rank in range(2, 8)},
    "KH": "farmer",
    "QH": "wife",
    "JH": "older son",
    "JD": "younger son",
    "JS": "fiddler",
    "JC": "fiddler",
}
LEFT, RIGHT = 1, -1  # seats run clockwise, so the next seat is on a player's left


class Forest(NamedTuple):
    seats: tuple[Player, ...]
    horse_again: bool
    turn: int
    herds: tuple[int, ...]
    away: frozenset[Player] = frozenset()
    clockwise: bool = True
    fiddler: int = 0
    discarded: int = 0
    played: tuple[Card, ...] = ()

    def with_herd(self, size: int) -> "Forest":
        """The player on turn now has `size` horses."""
        herds = (*self.herds[: self.turn], size, *self.herds[self.turn + 1 :])
        return self._replace(herds=herds)

    def neighbour(self, seat: int, way: int) -> int:
        """The nearest player on that side who is not away."""
        seat = (seat + way) % len(self.seats)
        return self.neighbour(seat, way) if self.seats[seat] in self.away else seat

    @property
    def next_turn(self) -> int:
        return self.neighbour(self.turn, LEFT if self.clockwise else RIGHT)


def meet(forest: Forest, kind: str) -> tuple[Forest, Event]:
    """What a card of this kind does to the player on turn."""
    herd, who = forest.herds[forest.turn], forest.seats[forest.turn]
    match kind:
        case "horse":
            again = forest.horse_again and len(forest.played) + 1 < len(KINDS)
            words = Horses.HORSE_AGAIN if again else Horses.HORSE
            return forest.with_herd(herd + 1), words(who=who)
        case "farmer" | "wife":
            words = Horses.FARMER if kind == "farmer" else Horses.WIFE
            return forest._replace(clockwise=not forest.clockwise), words(who=who)
        case "older son" | "younger son":
            return _pass_herds(forest, RIGHT if kind == "older son" else LEFT)
        case "fiddler":
            return _meet_fiddler(forest, herd, who)
        case _:
            words = Horses.DEATH if herd else Horses.DEATH_TAKES_NONE
            after = forest.with_herd(0)._replace(discarded=forest.discarded + herd)
            return after, words(who=who, count=herd)


def _pass_herds(forest: Forest, way: int) -> tuple[Forest, Event]:
    herds = tuple(
        forest.herds[seat if player in forest.away else forest.neighbour(seat, -way)]
        for seat, player in enumerate(forest.seats)
    )
    words, side = (Horses.PASS_LEFT, "left") if way == LEFT else (Horses.PASS_RIGHT, "right")
    giver, taker = forest.seats[forest.turn], forest.seats[forest.neighbour(forest.turn, way)]
    return forest._replace(herds=herds), words(who=giver, to=taker, way=side)


def _meet_fiddler(forest: Forest, herd: int, who: Player) -> tuple[Forest, Event]:
    if all(KINDS[card] != "fiddler" for card in forest.played):
        words = Horses.FIDDLER_TAKES if herd else Horses.FIDDLER_TAKES_NONE
        return forest.with_herd(0)._replace(fiddler=herd), words(who=who, count=herd)
    words = Horses.FIDDLER_GIVES if forest.fiddler else Horses.FIDDLER_GIVES_NONE
    event = words(who=who, count=forest.fiddler)
    return forest.with_herd(herd + forest.fiddler)._replace(fiddler=0), event
