"""Tests of each light and button, on the pins that the running table holds."""

import math
import time
from collections import Counter
from collections.abc import Callable, Sequence

from tablehand.model.cards import GAMES, GO, GOODNIGHT, OOPS, Card
from tablehand.model.devices import Button, ButtonTrial, Light, LightRole
from tablehand.model.errors import TablehandError
from tablehand.model.signals import VOLUME
from tablehand.model.wording import worded
from tablehand.settings import Pins


class Wiring:
    def __init__(
        self,
        pins: Pins,
        light_alone: Callable[[int], None],
        colour_trials: Sequence[Callable[[], None]],
        play: Callable[[Card], object],
        trial_seconds: float,
    ) -> None:
        self._pins, self._light_alone, self._play = pins, light_alone, play
        self._trial_seconds, self._trial_ends = trial_seconds, 0.0
        self._colour_trials = colour_trials
        self._presses: Counter[Card] = Counter()

    def lights(self) -> Sequence[Light]:
        pins = self._pins
        seats = enumerate(pins.seats, start=1)
        others: dict[LightRole, int | None] = {
            "clockwise": pins.clockwise,
            "counterclockwise": pins.counterclockwise,
            "status": pins.status,
        }
        return [
            *(Light("seat", pin, seat) for seat, pin in seats if pin is not None),
            *(Light(role, pin) for role, pin in others.items() if pin is not None),
        ]

    def test_light(self, pin: int) -> None:
        if all(light.pin != pin for light in self.lights()):
            raise TablehandError(worded("the settings put no light on that pin"))
        self._light_alone(pin)

    def test_colour_lights(self) -> None:
        for trial in self._colour_trials:
            trial()

    def button_trial(self) -> ButtonTrial:
        wired = ((GO, self._pins.go), (OOPS, self._pins.oops))
        return ButtonTrial(
            tuple(Button(card, pin, self._presses[card]) for card, pin in wired if pin is not None),
            max(math.ceil(self._trial_ends - time.monotonic()), 0),
        )

    def start_button_trial(self) -> None:
        """Counts presses instead of playing them, until the trial times out."""
        self._presses = Counter()
        self._trial_ends = time.monotonic() + self._trial_seconds

    def stop_button_trial(self) -> None:
        self._trial_ends = 0.0

    def pressed(self, card: Card) -> None:
        """Counts or plays a press. The buttons' thread calls this for every one."""
        if time.monotonic() < self._trial_ends:
            held = {GOODNIGHT: (GO, OOPS), GAMES: (GO,), VOLUME: (OOPS,)}
            self._presses.update(held.get(card, (card,)))
        else:
            self._play(card)
