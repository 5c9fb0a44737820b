"""Stock parts for a game's board, so that a game needs no HTML of its own.

A game lists them in `Game.parts`. Titles and labels are English, and are translated when shown.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tablehand.model.cards import Card
from tablehand.model.events import translatable


class Tile(NamedTuple):
    """One card-shaped space. With neither a card nor a picture, it is a face-down card."""

    card: Card | None = None
    picture: str = ""  # the id of a symbol, shown in place of the card's rank and suit
    label: str = ""  # what a screen reader says for the picture
    faded: bool = False  # for a card that has been used, or a place that is still empty


class Row(NamedTuple):
    """A few large cards side by side, such as this turn's."""

    title: str
    tiles: Sequence[Tile]
    total: int | None = None  # a number beside them, such as their sum


class Grid(NamedTuple):
    """Many small cards, in rows."""

    title: str
    tiles: Sequence[Tile]
    columns: int


class Pile(NamedTuple):
    """A stack, with its top card and its size."""

    title: str
    size: int
    top: Tile = Tile()
    draws: bool = False  # with the practice deck, pressing it flips a face-down card


class Runner(NamedTuple):
    """Someone on a `Track` who has no seat, such as the box itself."""

    name: str
    picture: str
    value: int
    on_turn: bool = False


class Track(NamedTuple):
    """A bar for each seat, on its way to a goal. It takes the place of the list of scores."""

    title: str
    values: Sequence[int]  # by seat
    goal: int
    others: Sequence[Runner] = ()


class Guess(NamedTuple):
    cards: Sequence[Card]
    marks: Sequence[int]  # a count for each of the list's `meanings`


class Guesses(NamedTuple):
    """A numbered list of guesses, each with its answer."""

    title: str
    guesses: Sequence[Guess]
    meanings: Sequence[str]  # what each mark counts, such as "in the right place"
    limit: int


Part = Row | Grid | Pile | Track | Guesses


def direction(clockwise: bool) -> Row:
    """An arrow, for a game in which play can turn round."""
    way = (
        translatable("Play goes clockwise")
        if clockwise
        else translatable("Play goes counterclockwise")
    )
    return Row(
        translatable("Direction"), [Tile(None, "flip-again" if clockwise else "flip-back", way)]
    )
