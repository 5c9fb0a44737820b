"""Turns an update into pixels: a short animation, and then a still picture. It is pure."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablehand.outputs.colour import shapes
from tablehand.outputs.colour.shapes import MAP_ROWS, SIDE, Lane
from tablehand.outputs.colour.sight import (
    BLUE,
    DARK,
    GOLD,
    GREEN,
    RED,
    WHITE,
    Colour,
    Seat,
    Sight,
    sight_of,
)
from tablehand.settings import LightSettings
from tablehand.table.public import Update

Picture = list[Colour]

# How bright a seat's empty pixels are, and its pips. All of the bright seat outshines any other.
AWAY, WAITING, BRIGHT = (0, 0.05), (0.06, 0.22), (0.4, 1)
FACE_DOWN, FACE_UP, STEP_DOWN, STEP_UP, PAWN = 0.07, 0.02, 0.3, 0.16, 0.45
HOLE, STEP_HOLE = (0, 0.02, 0.08), (0, 0.08, 0.3)
PALE = 0.1  # the white in a bright seat
_RUN = 12  # the frames in which something travels


class Frame(NamedTuple):
    pixels: Picture
    seconds: float  # the last frame stays for good


def film(update: Update, settings: LightSettings) -> list[Frame]:
    sight = sight_of(update)
    lanes = _lanes(sight, settings)
    still = _still(sight, lanes, settings)
    frames = list(_animation(sight, lanes, still, settings))
    if sight.sign:
        colour = dimmed(RED if sight.sign == "fault" else BLUE, 0.5)
        still = _painted([DARK] * len(still), shapes.sign(sight.sign, settings), colour)
    return [*frames, Frame(still, math.inf)]


def trial_picture(settings: LightSettings) -> Picture:
    """A white pixel where the picture begins, and then runs of red, green and blue."""
    size = shapes.size_of(settings)
    run = SIDE if settings.shape == "panel" else size // 4
    runs = [dimmed(colour, 0.4) for colour in (RED, GREEN, (0, 0, 1)) for _ in range(run)]
    return [WHITE, *runs[1:], *[DARK] * (size - len(runs))]


def dimmed(colour: Colour, level: float) -> Colour:
    return colour[0] * level, colour[1] * level, colour[2] * level


def _shows_map(sight: Sight, settings: LightSettings) -> bool:
    if settings.shape != "panel" or sight.grid is None:
        return False
    return len(sight.grid) <= MAP_ROWS and all(len(row) <= SIDE for row in sight.grid)


def _lanes(sight: Sight, settings: LightSettings) -> list[Lane]:
    if settings.shape == "ring":
        return shapes.arcs(sight.places, settings.count)
    return (shapes.blocks if _shows_map(sight, settings) else shapes.bars)(sight.places)


def _still(sight: Sight, lanes: list[Lane], settings: LightSettings) -> Picture:
    size, has_map = shapes.size_of(settings), _shows_map(sight, settings)
    if sight.progress is not None and not has_map:
        done = 1 + round(sight.progress * (size - 1))
        return [dimmed(WHITE, 0.3 if at < done else FACE_UP) for at in range(size)]
    picture = _with_scores([DARK] * size, sight, lanes)
    if sight.is_over:
        marks = (mark for lane in lanes for mark in (lane.clockwise, lane.counterclockwise))
        picture = _painted(picture, marks, dimmed(GOLD, 0.4))
    elif sight.turn is not None and len(lanes) > 1:
        lane = lanes[sight.turn]
        mark = lane.clockwise if sight.clockwise else lane.counterclockwise
        picture = _painted(picture, [mark], dimmed(WHITE, 0.6))
    return _with_map(picture, sight) if has_map else picture


def _with_scores(picture: Picture, sight: Sight, lanes: list[Lane]) -> Picture:
    """If the top score outgrows the shortest lane, each pip counts for more, in every lane."""
    room = max(min(len(lane.pips) for lane in lanes), 1)
    worth = max(math.ceil(max((seat.score for seat in sight.seats), default=0) / room), 1)
    for seat, lane in zip(sight.seats, lanes, strict=False):
        empty, pip = BRIGHT if seat.is_bright else AWAY if seat.is_away else WAITING
        picture = _painted(picture, lane.pips, dimmed(_shade(seat), empty))
        earned = lane.pips[: math.ceil(seat.score / worth)]
        picture = _painted(picture, earned, dimmed(_shade(seat), pip))
    return picture


def _shade(seat: Seat) -> Colour:
    """Green looks far brighter than red, above all to someone colour-blind. This evens it out."""
    red, green, blue = seat.colour
    if seat.is_bright:
        return max(red, PALE), max(green, PALE), max(blue, PALE)
    return dimmed(seat.colour, 1 / (1 + green))


def _with_map(picture: Picture, sight: Sight) -> Picture:
    """Where pawns share a card, it shows the one who moves soonest."""
    first, picture = sight.turn or 0, list(picture)
    pawns = {
        seat.position: dimmed(seat.colour, 1 if seat.is_bright else PAWN)
        for seat in reversed([*sight.seats[first:], *sight.seats[:first]])
    }
    for row, faces in enumerate(sight.grid or ()):
        for column, face in enumerate(faces):
            is_step = (row, column) in sight.steps
            down, up = (STEP_DOWN, STEP_UP) if is_step else (FACE_DOWN, FACE_UP)
            ground = dimmed(WHITE, down if face == "?" else up)
            if face == "hole":
                ground = STEP_HOLE if is_step else HOLE
            picture[row * SIDE + column] = pawns.get((row, column), ground)
    return picture


def _animation(
    sight: Sight, lanes: list[Lane], still: Picture, settings: LightSettings
) -> Iterator[Frame]:
    """What has just happened, and to whom."""
    dark, everywhere = [DARK] * len(still), range(len(still))
    winners = [seat.colour for seat in sight.seats if seat.is_bright]
    if sight.move == "refused":
        yield Frame(_painted(dark, shapes.sign("refused", settings), dimmed(RED, 0.3)), 0.5)
    elif sight.move == "win" and winners:
        for beat in range(4):
            colours = (winners[(at // 2 + beat) % len(winners)] for at in everywhere)
            lit = ((at + at // SIDE * (settings.shape == "panel") + beat) % 2 for at in everywhere)
            yield Frame([*map(dimmed, colours, lit)], 0.45)
    elif sight.move in ("left", "right", "reverse") and sight.seats:
        yield from _travelling(sight, lanes, [dimmed(colour, 0.3) for colour in still])
    elif sight.move and sight.mover is not None:
        own, colour = lanes[sight.mover].pips, sight.seats[sight.mover].colour
        if sight.move == "loss":
            yield Frame(_painted(still, own, colour), 0.35)
            yield Frame(_painted(still, own, DARK), 0.9)
        elif sight.move == "burst":
            yield Frame(_painted(still, own, WHITE), 0.35)
            sparks = [dimmed(colour if at % 3 else WHITE, 0.6) for at in everywhere]
            yield Frame(sparks, 0.7)
        else:
            yield Frame(_painted(still, own, dimmed(WHITE, 0.4)), 0.2)


def _travelling(sight: Sight, lanes: list[Lane], behind: Picture) -> Iterator[Frame]:
    """Each seat's colour runs on to its neighbour, or one white light runs right round."""
    path = [pixel for lane in lanes for pixel in lane.pips]
    way = 1 if sight.move == "left" or (sight.move == "reverse" and sight.clockwise) else -1
    middles = [(place + 0.5) * len(path) / len(lanes) for place in range(len(lanes))]
    runners = [(start, seat.colour) for start, seat in zip(middles, sight.seats, strict=False)]
    distance = len(path) / len(lanes)
    if sight.move == "reverse":
        runners, distance = [(middles[sight.mover or 0], WHITE)], len(path)
    for step in range(_RUN):
        picture = behind
        for start, colour in runners:
            place = int(start + way * distance * step / _RUN)
            picture = _painted(picture, [path[place % len(path)]], colour)
        yield Frame(picture, 0.08)


def _painted(picture: Picture, pixels: Iterable[int], colour: Colour) -> Picture:
    chosen = set(pixels)
    return [colour if at in chosen else old for at, old in enumerate(picture)]
