"""A passive buzzer, which plays the notes of each sound when there is no speaker."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tablehand.model.signals import Report
from tablehand.model.sounds import Note, Sound
from tablehand.system.gpio import Factory, ThreadedPinPart

SOUNDING = 0.8  # the share of a note that is heard; the gap after it keeps repeated notes apart
LOWEST, HIGHEST = 110.0, 1760.0  # hertz: two octaves either side of gpiozero's middle tone
BETWEEN_SOUNDS = Note(None, 0.15)


def playable(sound: Sound) -> list[Note]:
    """The sound's notes, moved by whole octaves into the buzzer's range."""
    top = max((hertz for hertz, _ in sound.notes if hertz), default=HIGHEST)
    lowered = 2 ** max(math.ceil(math.log2(top / HIGHEST)), 0)

    def fitted(hertz: float) -> float:
        return float(hertz * 2 ** max(math.ceil(math.log2(LOWEST / hertz)), 0))

    return [Note(fitted(hertz / lowered) if hertz else None, held) for hertz, held in sound.notes]


def outline(notes: Sequence[Note], age: float) -> tuple[float | None, float]:
    """The pitch `age` seconds into the notes, and the age at which it ends."""
    start = 0.0
    for hertz, seconds in notes:
        if age < start + seconds * SOUNDING:
            return hertz, start + seconds * SOUNDING
        start += seconds
        if age < start:
            return None, start
    return None, math.inf


class Buzzer(ThreadedPinPart):
    def __init__(self, pin: int | None, factory: Factory, report: Report) -> None:
        super().__init__("buzzer", (pin,), factory, report)
        self._playing: tuple[Sequence[Note], float] = ((), 0.0)

    def play(self, *sounds: Sound) -> None:
        notes = [note for sound in sounds for note in (*playable(sound), BETWEEN_SOUNDS)]
        self._playing = (notes, time.monotonic())
        self._worker.wake()

    def _open(self, number: int, factory: Any) -> Any:
        from gpiozero import TonalBuzzer

        return TonalBuzzer(number, octaves=2, pin_factory=factory)

    def _step(self, now: float) -> float:
        notes, since = self._playing
        hertz, until = outline(notes, max(now - since, 0))
        for number, buzzer in list(self._devices.items()):
            with self._guard(number):
                _play(buzzer, hertz)
        return until if until == math.inf else since + until

    def _release(self, number: int) -> None:
        with suppress(Exception):  # the pin may be broken, or never have opened
            _play(self._devices[number], None)
        super()._release(number)


def _play(buzzer: Any, hertz: float | None) -> None:
    buzzer.play(hertz)
    if hertz is None:
        # lgpio stops a tone wherever it is, which may leave current flowing.
        buzzer.pwm_device.pin.state = 0
