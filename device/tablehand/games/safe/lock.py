"""The state of a safe, and how a guess compares with its code."""

from typing import NamedTuple, TypedDict

from tablehand.games import Card, Player

RANKS = "A23456789"


class Size(NamedTuple):
    code_length: int
    ranks: str
    guess_limit: int

    @property
    def spades(self) -> tuple[Card, ...]:
        return tuple(rank + "S" for rank in self.ranks)

    @property
    def hearts(self) -> tuple[Card, ...]:
        return tuple(rank + "H" for rank in self.ranks)


SMALL, BIG = Size(3, RANKS[:6], 8), Size(4, RANKS, 12)


class Answer(TypedDict):
    """A whole guess, with the two counts that are all that it tells of the code."""

    cards: list[Card]
    placed: int
    elsewhere: int


class Lock(NamedTuple):
    seats: tuple[Player, ...]
    turn: int
    size: Size
    code: tuple[Card, ...] = ()  # secret until the game is over
    answers: tuple[Answer, ...] = ()
    guess: tuple[Card, ...] = ()  # the hearts of this turn so far
    away: frozenset[Player] = frozenset()

    @property
    def who(self) -> Player:
        return self.seats[self.turn]

    @property
    def is_dealing(self) -> bool:
        return len(self.code) < self.size.code_length

    @property
    def is_open(self) -> bool:
        return bool(self.answers) and self.answers[-1]["placed"] == self.size.code_length

    @property
    def guesses_left(self) -> int:
        return self.size.guess_limit - len(self.answers)

    @property
    def is_over(self) -> bool:
        return self.is_open or not self.guesses_left

    @property
    def next_turn(self) -> int:
        count = len(self.seats)
        following = ((self.turn + step) % count for step in range(1, count + 1))
        return next(seat for seat in following if self.seats[seat] not in self.away)


def compare(guess: tuple[Card, ...], code: tuple[Card, ...]) -> Answer:
    guessed, hidden = [card[0] for card in guess], [card[0] for card in code]
    placed = sum(one == other for one, other in zip(guessed, hidden, strict=True))
    in_code = len(set(guessed).intersection(hidden))
    return Answer(cards=list(guess), placed=placed, elsewhere=in_code - placed)
