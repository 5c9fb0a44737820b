"""Where things lie on a ring and on a panel, and in which order their pixels are wired.

A ring's pixels are counted clockwise, and a panel's in reading order.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from tablehand.settings import LightSettings

Pixel = TypeVar("Pixel")
SIDE = 8
MAP_ROWS = 6  # at most; the two rows below are for the scores
_SIGNS = {
    "question": "..####.. .#....#. ......#. ....##.. ...#.... ...#.... ........ ...#....",
    "fault": "...##... ...##... ...##... ...##... ...##... ........ ...##... ...##...",
    "refused": "#......# .#....#. ..#..#.. ...##... ...##... ..#..#.. .#....#. #......#",
}


class Lane(NamedTuple):
    """The pixels of one seat."""

    pips: Sequence[int]
    clockwise: int  # the mark that leads on from it, for each direction of play
    counterclockwise: int


def size_of(settings: LightSettings) -> int:
    return SIDE * SIDE if settings.shape == "panel" else settings.count


def arcs(places: int, count: int) -> list[Lane]:
    """One dark pixel parts each arc from the next, and is where the direction shows."""
    edges = [place * count // places for place in range(places + 1)]
    return [Lane(range(start + 1, end), end % count, start) for start, end in pairwise(edges)]


def bars(places: int) -> list[Lane]:
    """The first column is for the direction: its mark lies beside the bar that comes next."""
    height = 2 if places <= SIDE // 2 else 1
    step = min(SIDE // places, height + 1)
    rows = [range(place * step, place * step + height) for place in range(places)]
    return [
        Lane(
            [row * SIDE + column for row in own for column in range(1, SIDE)],
            rows[(place + 1) % places][0] * SIDE,
            rows[place - 1][-1] * SIDE,
        )
        for place, own in enumerate(rows)
    ]


def blocks(places: int) -> list[Lane]:
    """Below a map. The direction's mark lies above a block, at the end towards the next."""
    width = min(SIDE // places, 2)
    starts = [MAP_ROWS * SIDE + place * (SIDE // places) for place in range(places)]
    return [
        Lane(
            [start + row * SIDE + column for row in (0, 1) for column in range(width)],
            start + width - 1 - SIDE,
            start - SIDE,
        )
        for start in starts
    ]


def sign(name: str, settings: LightSettings) -> list[int]:
    """The pixels of a sign. Each has a pattern of its own, so that colour need not tell."""
    if settings.shape == "panel":
        return [at for at, dot in enumerate(_SIGNS[name].replace(" ", "")) if dot == "#"]
    ring = range(settings.count)
    if name == "fault":
        return [quarter * settings.count // 4 for quarter in range(4)]
    return list(ring[::2] if name == "question" else ring)


def as_wired(picture: Sequence[Pixel], settings: LightSettings) -> list[Pixel]:
    """The pixels in the order of the chain."""
    if settings.shape == "ring":
        way = -1 if settings.reversed else 1
        return [picture[(settings.first + way * at) % len(picture)] for at in range(len(picture))]
    rows = [list(picture[start : start + SIDE]) for start in range(0, SIDE * SIDE, SIDE)]
    for _ in range(settings.first % 4):  # bring the next corner clockwise to the top left
        rows = [list(column) for column in zip(*rows, strict=True)][::-1]
    if settings.reversed:
        rows = [list(column) for column in zip(*rows, strict=True)]
    return [
        pixel
        for number, row in enumerate(rows)
        for pixel in (row[::-1] if settings.zigzag and number % 2 else row)
    ]
