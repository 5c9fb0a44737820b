"""Which lights are lit at each moment. Rhythm carries the meaning, so colour never has to."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from tablehand.model.signals import Cue
from tablehand.model.sounds import Flashes, Sound
from tablehand.settings import Pins

# Faster flashing can bring on a seizure. A light may come on this often in this many seconds.
FLASHES, FLASH_WINDOW = 3, 1.02

T = TypeVar("T")
Rhythm = Sequence[tuple[T, float]]  # what shows, and for how many seconds


class Mood(StrEnum):
    READY = "ready"
    QUESTION = "question"
    ENROLLING = "enrolling"
    FAULT = "fault"


class Scene(NamedTuple):
    """What the lights show between animations. Players are given by their seats."""

    mood: Mood = Mood.READY
    turn: int | None = None
    clockwise: bool | None = None
    winners: tuple[int, ...] = ()
    mover: int | None = None
    taken: int = 6  # how many seats
    is_gathering: bool = False  # while seating or dealing, every seat that is taken is lit


ON, OFF = True, False
MOODS: dict[Mood, Rhythm[bool]] = {
    Mood.QUESTION: ((ON, 0.5), (OFF, 0.5)),
    Mood.ENROLLING: ((ON, 0.2), (OFF, 0.2), (ON, 0.2), (OFF, 1.4)),
    Mood.FAULT: ((ON, 0.1), (OFF, 1.9)),
}
ACCEPTED: Rhythm[bool] = ((OFF, 0.15), (ON, 0.25))
REFUSED: Rhythm[bool] = ((OFF, 0.2), (ON, 0.2)) * 3
TESTED: Rhythm[bool] = ((ON, 0.6), (OFF, 0.4)) * 5


class Frame(NamedTuple):
    lit: set[int]
    until: float  # seconds after the sound began


def frame(pins: Pins, scene: Scene, sound: Sound | None, age: float) -> Frame:
    """The pins that are lit `age` seconds after the sound began."""
    status, status_until = _status(scene.mood, sound, age)
    seats, seats_until = _seats(scene, sound.flashes if sound else (), age, len(pins.seats))
    lit = {pin for seat, pin in enumerate(pins.seats) if seat in seats}
    if status:
        lit.add(pins.status)
    if scene.clockwise is not None:
        lit.add(pins.clockwise if scene.clockwise else pins.counterclockwise)
    return Frame({pin for pin in lit if pin is not None}, min(status_until, seats_until))


def frame_of_test(pin: int, age: float) -> Frame | None:
    """The frame of a test in which one light blinks alone, or None once the test is over."""
    step = _step_at(TESTED, age)
    return Frame({pin} if step[0] else set(), step[1]) if step else None


def _status(mood: Mood, sound: Sound | None, age: float) -> tuple[bool, float]:
    answer = () if sound is None else REFUSED if sound.name == Cue.REFUSED else ACCEPTED
    if step := _step_at(answer, age):
        return step
    if rhythm := MOODS.get(mood):
        start = age - (age - _length(answer)) % _length(rhythm)
        return _step_at(rhythm, age, start) or (OFF, age)
    return ON, math.inf


def _seats(scene: Scene, flashes: Flashes, age: float, count: int) -> tuple[Sequence[int], float]:
    seats, taken = range(count), range(min(scene.taken, count))
    sweeps = {"left": taken, "right": taken[::-1]}
    groups: dict[str, Sequence[int]] = {
        "all": seats,
        "odd": seats[::2],  # people count seats from one
        "even": seats[1::2],
        "mover": () if scene.mover is None else (scene.mover,),
        "winners": scene.winners,
    }
    steps: list[tuple[Sequence[int], float]] = []
    for lit, seconds in flashes:
        if lit in sweeps:
            steps += [((seat,), seconds / len(taken)) for seat in sweeps[lit]]
        else:
            steps.append((groups.get(lit, ()), seconds))
    steady = scene.winners if scene.turn is None else (scene.turn,)
    return _step_at(steps, age) or (taken if scene.is_gathering else steady, math.inf)


def _step_at(steps: Rhythm[T], age: float, start: float = 0.0) -> tuple[T, float] | None:
    end = start
    for value, seconds in steps:
        end += seconds
        if age < end:
            return value, end
    return None


def _length(steps: Rhythm[bool]) -> float:
    return sum(seconds for _, seconds in steps)
