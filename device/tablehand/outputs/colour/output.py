"""Plays each update's film on one wire, and tries again while that wire is missing."""

import time
from contextlib import suppress

from tablehand.model.signals import Report
from tablehand.outputs.colour.limits import FlashGuard, Pixels, for_leds
from tablehand.outputs.colour.picture import Frame, film, trial_picture
from tablehand.outputs.colour.shapes import as_wired, size_of
from tablehand.outputs.colour.wires import KINDS, Wire
from tablehand.outputs.contract import Output
from tablehand.settings import LightSettings
from tablehand.system.worker import NEVER
from tablehand.table.public import Update

REPEAT = 1.0  # seconds; a packet may be lost, and lights may be plugged in at any time
PROOF = 4.0  # seconds with no error before a fault is over, since the network is slow to say no
TRIAL = 10.0


class ColourLights(Output):
    def __init__(self, name: str, report: Report) -> None:
        """The name is one of `KINDS`, and also that of the setting with its address."""
        self.name, self._report = name, report
        self._settings, self._guard = LightSettings(), FlashGuard()
        self._wire: Wire | None = None
        self._film: list[Frame] = []
        self._number: int | None = None
        self._began = self._trial_ends = self._failed_at = -NEVER

    def start(self, first: Update) -> None:
        self._number = first.number
        self.show(first)

    def show(self, update: Update) -> None:
        """An update that says nothing new starts no animation, and lets one that runs go on."""
        old, new = self._settings, update.settings.lights
        if (self._address, size_of(old)) != (getattr(new, self.name) or "", size_of(new)):
            self.stop()
            self._failed_at = -NEVER
            if self._address:
                self._report(self.name, None)
        self._settings = new
        if update.number != self._number:
            self._number, self._began, self._trial_ends = update.number, time.monotonic(), -NEVER
        self._film = film(update, new) if self._address else []

    def try_out(self) -> None:
        """Shows a pattern by which to check the lights' order. Safe from any thread."""
        self._trial_ends = time.monotonic() + TRIAL
        self.wake()

    def tick(self, now: float) -> float:
        if not self._address:
            return NEVER
        if now < self._failed_at + REPEAT:
            return self._failed_at + REPEAT
        ends = self._began
        for frame in self._film:
            ends = NEVER if frame.seconds == NEVER else ends + frame.seconds
            if now < ends:
                break
        picture = frame.pixels
        if now < self._trial_ends:
            picture, ends = trial_picture(self._settings), self._trial_ends
        wanted = for_leds(as_wired(picture, self._settings), self._settings.brightness)
        pixels, held_until = self._guard.allow(wanted, now)
        self._send(pixels)
        return min(ends, held_until, now + REPEAT)

    def stop(self) -> None:
        if self._wire:
            with suppress(OSError):
                self._wire.send([(0, 0, 0)] * size_of(self._settings))
        self._close()

    @property
    def _address(self) -> str:
        return getattr(self._settings, self.name) or ""

    def _send(self, pixels: Pixels) -> None:
        try:
            self._wire = self._wire or KINDS[self.name].open(self._address)
            self._wire.send(pixels)
        except OSError as error:
            self._close()
            self._failed_at = time.monotonic()
            self._report(self.name, KINDS[self.name].fault(self._address, error))
        if time.monotonic() > self._failed_at + REPEAT + PROOF:
            self._report(self.name, None)

    def _close(self) -> None:
        wire, self._wire = self._wire, None
        if wire:
            with suppress(OSError):
                wire.close()
