"""Opens the Pi's pins, and keeps the pins of the lights, buttons and buzzer working."""

import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from tablehand.model.errors import TablehandError
from tablehand.model.signals import Report
from tablehand.model.wording import joined, worded
from tablehand.system.backoff import Backoff
from tablehand.system.machine import read_text
from tablehand.system.worker import NEVER, Worker

MODEL = Path("/proc/device-tree/model")
CHIPS = Path("/sys/bus/gpio/devices")
HEADER_DRIVERS = {"raspberrypi,rp1-gpio", "brcm,bcm2711-gpio", "brcm,bcm2835-gpio"}
FIRST_RETRY, SLOWEST_RETRY = 1.0, 15.0

Factory = Callable[[], Any]

_opening = threading.Lock()


def open_factory() -> Any:
    """The process's one gpiozero pin factory, or None on a machine without pins."""
    name = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower()
    if not name and "Raspberry Pi" not in read_text(MODEL):
        return None
    with _opening:
        try:
            return _lgpio_factory() if name in ("", "lgpio") else _named_factory()
        except Exception as error:  # each pin library has errors of its own
            raise TablehandError(_library_fault(name, error)) from None


def header_chip() -> int | None:
    """The number of the header's GPIO chip, which differs between kernels on a Pi 5."""
    for chip in sorted(CHIPS.glob("gpiochip*")):
        if HEADER_DRIVERS.intersection(read_text(chip / "of_node/compatible").split("\0")):
            return int(chip.name.removeprefix("gpiochip"))
    return None


@cache
def _lgpio_factory() -> Any:
    # Asked for by name: gpiozero's own search hides a fault behind a warning.
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=header_chip())


def _named_factory() -> Any:
    from gpiozero import Device

    Device.ensure_pin_factory()
    return Device.pin_factory


def _library_fault(name: str, error: Exception) -> str:
    if ".lgd-nfy" in str(error):
        directory = Path("/proc/self/cwd").resolve()  # unlike cwd(), names a deleted one too
        return worded(
            "lgpio cannot make its pipe in the working directory {directory}. Start "
            "Tablehand from a directory that it can write to.",
            directory=directory,
        )
    if name not in ("", "lgpio"):
        return worded(
            "The pin library {name} does not work ({error}). Check GPIOZERO_PIN_FACTORY.",
            name=name,
            error=error,
        )
    if isinstance(error, ImportError | AttributeError):  # pip may install an empty lgpio
        return worded(
            "The pin library lgpio is missing or broken ({error}). Run `sudo apt install "
            "python3-lgpio`, and make the virtual environment with --system-site-packages.",
            error=error,
        )
    return worded(
        "The pins cannot be opened ({error}). Add this user to the group gpio.", error=error
    )


class PinPart(ABC):
    """A part that owns some pins. One that fails is reported and retried; the rest work on."""

    def __init__(
        self, name: str, numbers: Iterable[int | None], factory: Factory, report: Report
    ) -> None:
        self._name = name
        self._numbers = sorted({number for number in numbers if number is not None})
        self._factory = factory
        self._report = report
        self._devices: dict[int, Any] = {}
        self._faults: dict[int, str] = {}
        self._reported: str | None = ""
        self._retry_at, self._backoff = 0.0, Backoff(FIRST_RETRY, SLOWEST_RETRY)

    def tick(self, now: float) -> float:
        """Does what is due, and returns when more will be. Call it from one thread only."""
        if self._is_short_of_pins() and now >= self._retry_at:
            self._claim()
            self._retry_at = time.monotonic() + self._backoff.next_pause()
        if not self._numbers:
            return NEVER
        due = self._step(time.monotonic())
        self._faults = {n: fault for n, fault in self._faults.items() if n not in self._devices}
        problem = joined(" ", list(dict.fromkeys(self._faults.values()))[:2]) or None
        if problem != self._reported:
            self._reported = problem
            self._report(self._name, problem)
        if self._is_short_of_pins():
            return min(due, self._retry_at)
        self._backoff.reset()
        return due

    def release(self) -> None:
        for number in self._numbers:
            self._release(number)

    @abstractmethod
    def _open(self, number: int, factory: Any) -> Any:
        """The device for one pin: gpiozero's, or another with `close`."""

    @abstractmethod
    def _step(self, now: float) -> float:
        """Do what is due, and return when more will be: infinity to sleep until woken."""

    @contextmanager
    def _guard(self, number: int) -> Iterator[None]:
        """Turn any error of this pin into a fault."""
        try:
            yield
        except Exception as error:
            self._release(number)
            self._faults.setdefault(
                number,
                worded(
                    "GPIO {number} cannot be used ({error}). Stop whatever else uses it, or choose "
                    "another pin under [pins] in the settings.",
                    number=number,
                    error=str(error) or type(error).__name__,
                ),
            )

    def _is_short_of_pins(self) -> bool:
        return len(self._devices) < len(self._numbers)

    def _claim(self) -> None:
        """Opens the pins that are missing."""
        missing = [number for number in self._numbers if number not in self._devices]
        try:
            factory = self._factory()
        except TablehandError as error:
            self._faults = dict.fromkeys(missing, str(error))
            return
        if factory is None:  # this machine has no pins
            self._numbers = missing = []
        for number in missing:
            with self._guard(number):
                self._devices[number] = self._open(number, factory)

    def _release(self, number: int) -> None:
        if (device := self._devices.pop(number, None)) is None:
            return
        # A button has no value to set, and a broken pin may refuse both.
        with suppress(Exception):
            device.value = None
        with suppress(Exception):
            device.close()


class ThreadedPinPart(PinPart):
    """A part with pins that runs on a thread of its own."""

    def __init__(
        self, name: str, numbers: Iterable[int | None], factory: Factory, report: Report
    ) -> None:
        super().__init__(name, numbers, factory, report)
        self._worker = Worker(name, self.tick, self.release)
        self.stop = self._worker.stop

    def start(self) -> None:
        if self._numbers:
            self._worker.start()
