"""Drives the seat, direction and status LEDs from the table's updates."""

import math
import time
from collections import defaultdict, deque
from typing import Any

from tablehand.language.speech import main_sound
from tablehand.model.events import Events
from tablehand.model.signals import Report
from tablehand.model.sounds import Sound
from tablehand.outputs.contract import Output
from tablehand.outputs.lights.rhythms import (
    FLASH_WINDOW,
    FLASHES,
    Mood,
    Scene,
    frame,
    frame_of_test,
)
from tablehand.settings import Pins
from tablehand.system.gpio import Factory, PinPart
from tablehand.table.public import PublicState, Update


class Lights(PinPart, Output):
    name = "lights"

    def __init__(self, pins: Pins, factory: Factory, report: Report) -> None:
        numbers = (*pins.seats, pins.clockwise, pins.counterclockwise, pins.status)
        super().__init__("lights", numbers, factory, report)
        self._pins = pins
        self._showing: tuple[Scene, Sound | None, float] = (Scene(), None, 0.0)
        self._tested = (0, -math.inf)  # which pin, and since when
        self._lit: set[int] = set()
        self._flashes: dict[int, deque[float]] = defaultdict(
            lambda: deque([-math.inf] * FLASHES, maxlen=FLASHES)
        )

    def start(self, first: Update) -> None:
        self._number, self._showing = first.number, (scene_of(first), None, time.monotonic())

    def show(self, update: Update) -> None:
        """An update that says nothing new leaves a running animation alone."""
        _, sound, since = self._showing
        if update.number != self._number:
            sound, since = shown_sound(update.answer.events), time.monotonic()
        self._number, self._showing = update.number, (scene_of(update), sound, since)

    def stop(self) -> None:
        self.release()

    def light_alone(self, pin: int) -> None:
        """Blinks one LED for a few seconds, as a test. Safe from any thread."""
        self._tested = (pin, time.monotonic())
        self.wake()

    def _open(self, number: int, factory: Any) -> Any:
        from gpiozero import OutputDevice

        self._lit.discard(number)
        return OutputDevice(number, pin_factory=factory)

    def _step(self, now: float) -> float:
        scene, sound, since = self._showing
        pin, tested_at = self._tested
        if test := frame_of_test(pin, max(now - tested_at, 0)):
            since = tested_at
        wanted, until = test or frame(self._pins, scene, sound, max(now - since, 0))
        due = since + until
        for number in (self._lit - wanted) & self._devices.keys():
            with self._guard(number):
                self._devices[number].off()
                self._lit.remove(number)
        for number in (wanted - self._lit) & self._devices.keys():
            allowed_at = self._flashes[number][0] + FLASH_WINDOW
            if now < allowed_at:
                due = min(due, allowed_at)
                continue
            with self._guard(number):
                self._devices[number].on()
                self._lit.add(number)
                self._flashes[number].append(time.monotonic())
        return due


def scene_of(update: Update) -> Scene:
    state = update.state
    if state.phase == "enrolling":
        return Scene(_mood(state))
    by_token = {player.token: seat for seat, player in enumerate(state.players)}
    return Scene(
        _mood(state),
        turn=by_token.get(update.details.turn or ""),
        clockwise=state.direction == "clockwise" if state.phase == "playing" else None,
        winners=tuple(by_token[token] for token in update.details.leaders if state.winners),
        taken=len(state.players),
        is_gathering=state.phase in ("seating", "dealing"),
        mover=by_token.get(update.details.mover or ""),
    )


def shown_sound(events: Events) -> Sound:
    """The main sound, with the last flashes of any event, so that a question hides no move."""
    sounds = (event.words.sound for event in reversed(events) if not event.again)
    flashes = next((sound.flashes for sound in sounds if sound and sound.flashes), ())
    return main_sound(events)._replace(flashes=flashes)


def _mood(state: PublicState) -> Mood:
    if state.device.stops_play:
        return Mood.FAULT
    if state.question or state.device.pairing:
        return Mood.QUESTION
    return Mood.ENROLLING if state.phase == "enrolling" else Mood.READY
