"""The GO and OOPS buttons, each wired from its pin to ground."""

import fcntl
import math
import os
import select
import struct
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tablehand.model.cards import GAMES, GO, GOODNIGHT, OOPS, Card
from tablehand.model.signals import VOLUME, VOLUME_STEPS, Report
from tablehand.settings import Pins
from tablehand.system.gpio import Factory, ThreadedPinPart

SETTLE = 0.02  # seconds; a shorter change is contact bounce
HOLD = 1.0  # seconds for which a button, or both, must be held
HOLD_ON = 2.0  # seconds between two steps of the volume, in which the table says the first

DEVICES = Path("/dev")
# From linux/gpio.h, version 2. Its layouts are the same on 32-bit and 64-bit systems.
GET_LINE = 0xC250B407
INPUT, RISING_EDGES, FALLING_EDGES, PULL_UP = 1 << 2, 1 << 4, 1 << 5, 1 << 8
FALLING = 2
REQUEST = struct.Struct("=I252x32sQ264xII20xi")  # line, user, flags, lines, queue length, its file
EVENT = struct.Struct("=QI36x")  # nanoseconds on the clock of time.monotonic, which edge
QUEUE = 256  # edges that the kernel keeps for us; a contact may bounce dozens of times


class Presses:
    """Turns the buttons' ups and downs into cards, ignoring contact bounce.

    A button fires on release, so that holding GO (GAMES), OOPS (VOLUME) or both (GOODNIGHT)
    can be told apart.
    """

    def __init__(self, on_card: Callable[[Card], None]) -> None:
        self._on_card = on_card
        self._unsettled: dict[Card, tuple[float, bool]] = {}
        self._down: set[Card] = set()
        self._was_held, self._steps = False, 0
        self._held_at = math.inf

    def edge(self, button: Card, down: bool, now: float) -> None:
        self.advance(now)
        self._unsettled[button] = (now + SETTLE, down)

    def advance(self, now: float) -> float:
        """Acts on every change that has settled by `now`, and returns when to call again."""
        for button, (settled_at, down) in sorted(self._unsettled.items(), key=lambda e: e[1]):
            if settled_at <= now:
                del self._unsettled[button]
                self._check_hold(settled_at)
                self._settle(button, down, settled_at)
        self._check_hold(now)
        return min([self._held_at, *(at for at, _ in self._unsettled.values())])

    def _check_hold(self, now: float) -> None:
        while now >= self._held_at:
            card = GOODNIGHT if len(self._down) == 2 else GAMES if GO in self._down else VOLUME
            self._was_held, self._steps = True, self._steps + 1
            # It stops after one whole round, in case the button is stuck.
            goes_on = card == VOLUME and self._steps < len(VOLUME_STEPS)
            self._held_at = self._held_at + HOLD_ON if goes_on else math.inf
            self._on_card(card)

    def _settle(self, button: Card, down: bool, now: float) -> None:
        if down == (button in self._down):
            return
        self._down ^= {button}
        if len(self._down) == 2:
            self._was_held = True
            self._held_at = now + HOLD
        elif down:
            self._held_at, self._steps = math.inf if self._was_held else now + HOLD, 0
        else:
            self._held_at = math.inf
            if not self._was_held:
                self._on_card(button)
            self._was_held = self._was_held and bool(self._down)


class Buttons(ThreadedPinPart):
    """Watches the buttons' pins on a thread of its own, and calls `on_card` for each press."""

    def __init__(
        self, pins: Pins, factory: Factory, on_card: Callable[[Card], None], report: Report
    ) -> None:
        super().__init__("buttons", (pins.go, pins.oops), factory, report)
        self._cards = {pins.go: GO, pins.oops: OOPS}
        self._presses = Presses(on_card)
        self._edges: deque[tuple[Card, bool, float]] = deque(maxlen=1000)
        self._listeners: dict[int, Callable[[Any, int], None]] = {}

    def _open(self, number: int, factory: Any) -> Any:
        def on_edge(down: bool, at: float) -> None:
            self._edges.append((self._cards[number], down, at))
            self._worker.wake()

        if (chip := getattr(factory, "chip", None)) is not None:  # only lgpio's factory has one
            return KernelButton(chip, number, on_edge)

        from gpiozero import InputDevice

        def listen(_ticks: Any, level: int) -> None:
            on_edge(not level, time.monotonic())

        self._listeners[number] = listen  # gpiozero keeps only a weak reference
        button = InputDevice(number, pull_up=True, pin_factory=factory)
        button.pin.edges = "both"
        button.pin.when_changed = listen
        return button

    def _step(self, now: float) -> float:
        while self._edges:
            self._presses.edge(*self._edges.popleft())
        return self._presses.advance(now)


class KernelButton:
    """Reads one button from the kernel, and calls `on_edge(down, at)` on its own thread.

    lgpio can report edges too, but it then wakes 2,000 times a second, while this sleeps until
    there is one. Raises OSError if the pin is not available.
    """

    def __init__(self, chip: int, number: int, on_edge: Callable[[bool, float], None]) -> None:
        flags = INPUT | RISING_EDGES | FALLING_EDGES | PULL_UP
        request = bytearray(REQUEST.pack(number, b"tablehand", flags, 1, QUEUE, 0))
        with (DEVICES / f"gpiochip{chip}").open("r+b", buffering=0) as device:
            fcntl.ioctl(device, GET_LINE, request)
        self._line: int = REQUEST.unpack(request)[-1]
        self._closing = os.eventfd(0)
        self._on_edge = on_edge
        self._thread = threading.Thread(target=self._listen, name=f"gpio {number}", daemon=True)
        self._thread.start()

    def close(self) -> None:
        os.eventfd_write(self._closing, 1)
        self._thread.join()
        os.close(self._line)
        os.close(self._closing)

    def _listen(self) -> None:
        poll = select.poll()
        poll.register(self._line, select.POLLIN)
        poll.register(self._closing, select.POLLIN)
        while dict(poll.poll()) == {self._line: select.POLLIN}:
            for nanoseconds, edge in EVENT.iter_unpack(os.read(self._line, QUEUE * EVENT.size)):
                self._on_edge(edge == FALLING, nanoseconds / 1e9)
