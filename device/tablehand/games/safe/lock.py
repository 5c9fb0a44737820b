"""The state of a safe, and how a guess compares with its code."""

from typing import NamedTuple, TypedDict

from tablehand.games import Card, Seats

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


class Clue(TypedDict):
    """A whole guess, with the two counts that are all that it tells of the code."""

    cards: list[Card]
    placed: int
    elsewhere: int


class Lock(NamedTuple):
    seats: Seats
    size: Size
    code: tuple[Card, ...] = ()  # secret until the game is over
    clues: tuple[Clue, ...] = ()
    guess: tuple[Card, ...] = ()  # the hearts of this turn so far

    @property
    def is_dealing(self) -> bool:
        return len(self.code) < self.size.code_length

    @property
    def is_open(self) -> bool:
        return bool(self.clues) and self.clues[-1]["placed"] == self.size.code_length

    @property
    def guesses_left(self) -> int:
        return self.size.guess_limit - len(self.clues)

    @property
    def is_over(self) -> bool:
        return self.is_open or not self.guesses_left


def compare(guess: tuple[Card, ...], code: tuple[Card, ...]) -> Clue:
    guessed, hidden = [card[0] for card in guess], [card[0] for card in code]
    placed = sum(one == other for one, other in zip(guessed, hidden, strict=True))
    in_code = len(set(guessed).intersection(hidden))
    return Clue(cards=list(guess), placed=placed, elsewhere=in_code - placed)
