"""The prairie and who stands where. A cell is known by the card that was dealt onto it."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import dropwhile
from typing import NamedTuple

from tablehand.games import Card, Player, Seats

ACES = ("AS", "AH", "AD", "AC")
DECK = tuple(f"{rank}{suit}" for suit in "SHDC" for rank in ("A", *range(2, 11)))
ROUNDS = 10
WIDTH = 8


class Rescue(NamedTuple):
    day: int
    round: int
    by: tuple[Player, ...]


class Search(NamedTuple):
    seats: Seats
    opener: Player  # of each round
    rules: frozenset[str]
    rescues: Mapping[Card, Rescue]
    missing: frozenset[Card]  # left out by a short deal
    day: int
    deck: frozenset[Card]  # today's cards
    width: int
    trails: Mapping[Card, tuple[Card, ...]]  # today's steps, by each player's token
    dealt: tuple[Card, ...] = ()
    dealing: bool = True
    mapped: bool = True
    round: int = 1
    to_move: tuple[Player, ...] = ()  # in this round; nobody at dusk or at the end
    face_up: frozenset[Card] = frozenset()
    insisted: bool = False
    round_begun: bool = False
    calls: frozenset[Card] = frozenset()  # cells where a friend who may still be lost was heard

    @property
    def lost(self) -> int:
        return sum(ace not in self.rescues and ace not in self.missing for ace in ACES)

    def new_round(self) -> "Search":
        players, first = self.seats.players, self.seats.players.index(self.opener)
        return self._replace(round_begun=False).with_movers(players[first:] + players[:first])

    def with_movers(self, players: Iterable[Player]) -> "Search":
        """Sets who has yet to move in this round.

        Those who are away are skipped only when their turn comes, since they may be back by then.
        """
        to_move = tuple(dropwhile(lambda player: player in self.seats.away, players))
        seats = self.seats.turn_of(to_move[0]) if to_move else self.seats
        return self._replace(seats=seats, to_move=to_move)

    def beside(self, cell: Card) -> list[Card]:
        places = _neighbours(self.dealt.index(cell), len(self.dealt), self.width)
        return [self.dealt[place] for place in places]

    def hears_call(self, player: Player) -> bool:
        here = self.standing_on(player)
        if "friends-call" not in self.rules or not self.mapped or here is None:
            return False
        return any(card in ACES and card not in self.rescues for card in self.beside(here))

    def standing_on(self, player: Player) -> Card | None:
        return self.trails[player][-1] if player in self.trails else None

    def found_this_round(self, card: Card) -> bool:
        rescue = self.rescues.get(card)
        return rescue is not None and (rescue.day, rescue.round) == (self.day, self.round)

    def steps(self, player: Player) -> list[Card]:
        """The cells that a player may step on."""
        here = self.standing_on(player)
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
