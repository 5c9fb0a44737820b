"""The prairie and who stands where. A cell is known by the card that was dealt onto it."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import dropwhile
from typing import NamedTuple

from tablehand.games import Card, Player, Setup

ACES = ("AS", "AH", "AD", "AC")
DECK = tuple(f"{rank}{suit}" for suit in "SHDC" for rank in ("A", *range(2, 11)))
ROUNDS = 10
WIDTH = 8


class Rescue(NamedTuple):
    day: int
    round: int
    seats: tuple[int, ...]


class Search(NamedTuple):
    setup: Setup  # its starter opens each round
    rescues: Mapping[Card, Rescue]
    missing: frozenset[Card]  # left out by a short deal
    day: int
    deck: frozenset[Card]  # today's cards
    width: int
    trails: tuple[tuple[Card, ...], ...]  # today's steps, for each seat
    dealt: tuple[Card, ...] = ()
    dealing: bool = True
    mapped: bool = True
    round: int = 1
    to_move: tuple[int, ...] = ()  # in this round; nobody at dusk or at the end
    face_up: frozenset[Card] = frozenset()
    last_tapped: Card | None = None
    insisted: bool = False
    away: frozenset[Player] = frozenset()
    round_begun: bool = False
    calls: frozenset[Card] = frozenset()  # cells where a friend who may still be lost was heard

    @property
    def lost(self) -> int:
        return sum(ace not in self.rescues and ace not in self.missing for ace in ACES)

    @property
    def turn_order(self) -> tuple[int, ...]:
        count = len(self.setup.seats)
        return tuple((self.setup.starter + offset) % count for offset in range(count))

    def is_away(self, seat: int) -> bool:
        return self.setup.seats[seat] in self.away

    def with_movers(self, seats: Iterable[int]) -> "Search":
        """Sets who has yet to move in this round.

        Those who are away are skipped only when their turn comes, since they may be back by then.
        """
        return self._replace(to_move=tuple(dropwhile(self.is_away, seats)))

    def beside(self, cell: Card) -> list[Card]:
        places = _neighbours(self.dealt.index(cell), len(self.dealt), self.width)
        return [self.dealt[place] for place in places]

    def hears_call(self, seat: int) -> bool:
        here = self.standing_on(seat)
        if "friends-call" not in self.setup.rules or not self.mapped or here is None:
            return False
        return any(card in ACES and card not in self.rescues for card in self.beside(here))

    def standing_on(self, seat: int) -> Card | None:
        return self.trails[seat][-1] if self.trails[seat] else None

    def found_this_round(self, card: Card) -> bool:
        rescue = self.rescues.get(card)
        return rescue is not None and (rescue.day, rescue.round) == (self.day, self.round)

    def steps(self, seat: int) -> list[Card]:
        """The cells that a player may step on."""
        here = self.standing_on(seat)
        if not self.mapped:
            return [card for card in self.deck if card != here]
        if here is None:
            return [self.dealt[place] for place in _edges(len(self.dealt), self.width)]
        return self.beside(here)


@cache
def _neighbours(place: int, size: int, width: int) -> tuple[int, ...]:
    beside = (near for near in (place - 1, place + 1) if near // width == place // width)
    return tuple(near for near in (place - width, *beside, place + width) if 0 <= near < size)


@cache
def _edges(size: int, width: int) -> tuple[int, ...]:
    return tuple(place for place in range(size) if len(_neighbours(place, size, width)) < 4)
