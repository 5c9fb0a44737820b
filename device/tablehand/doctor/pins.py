"""Checks the pins in the settings, and the lights and buttons on them."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from tablehand.doctor.findings import Finding, broken, note, ok, passed_on
from tablehand.inputs.readers import ReaderSpec
from tablehand.model.cards import GO, OOPS
from tablehand.model.errors import TablehandError
from tablehand.model.events import Term
from tablehand.model.wording import Worded, joined, worded
from tablehand.outputs.colour.shapes import size_of
from tablehand.outputs.colour.wires import KINDS
from tablehand.settings import LightSettings, Pins
from tablehand.system.gpio import open_factory
from tablehand.system.machine import free_serial_port, read_text

LIT_FOR, PRESS_WITHIN = 0.7, 8.0
_SPI, _UART, _I2S = (7, 8, 9, 10, 11), (14, 15), (18, 19, 20, 21)
_AMPLIFIERS = {
    r"max98357a(?!.*no-sdmode)": (4, *_I2S),
    r"max98357a.*no-sdmode|hifiberry-dac": _I2S,
    r"googlevoicehat-soundcard": (16, *_I2S),
}


def clashes(pins: Pins, specs: Sequence[ReaderSpec], uses_spi: bool, root: Path) -> Finding:
    users: dict[int, list[Worded]] = defaultdict(list)
    ours = {**_lights(pins), **_buttons(pins), **_wired({worded("buzzer"): pins.buzzer})}
    if uses_spi:
        ours |= _wired({worded("rc522 reset"): pins.rc522_reset})
    for name, number in ours.items():
        users[number].append(name)
    taken = dict.fromkeys(_SPI if uses_spi else (), passed_on("SPI"))
    if any(map(_is_on_serial_pins, specs)):
        taken |= dict.fromkeys(_UART, worded("the reader's UART"))
    boot = read_text(root / "boot/firmware/config.txt")
    if re.search(r"^\s*dtoverlay=spi1-", boot, re.MULTILINE):
        taken |= dict.fromkeys(_I2S, passed_on("SPI1"))
    for overlay, numbers in _AMPLIFIERS.items():
        if re.search(rf"^\s*dtoverlay=({overlay})", boot, re.MULTILINE):
            taken |= dict.fromkeys(numbers, worded("the I2S amplifier"))
    found = [
        worded("GPIO {number} is used by {users}", number=number, users=_listed(names + others))
        for number, names in sorted(users.items())
        if len(names + (others := [taken[number]] if number in taken else [])) > 1
    ]
    if found:
        detail = worded(
            "{clashes}. Move one of them, under [pins] in the settings", clashes=joined("; ", found)
        )
        return broken(worded("pins"), detail)
    return ok(worded("pins"), worded("no two parts share one"))


def colour_lights(settings: LightSettings, is_running: bool, root: Path) -> Iterator[Finding]:
    """Checks the second SPI bus. A running table reports on its lights itself."""
    boot = read_text(root / "boot/firmware/config.txt")
    overlays = ("spi1-", "|".join(_AMPLIFIERS))
    if all(re.search(rf"^\s*dtoverlay=({one})", boot, re.MULTILINE) for one in overlays):
        detail = worded(
            "the I2S amplifier and the bus for colour lights both need GPIO 18 to 21. Remove "
            "the line dtoverlay=spi1-1cs from config.txt, on the memory card"
        )
        yield broken(worded("pins"), detail)
    for name, kind in () if is_running else KINDS.items():
        if address := getattr(settings, name):
            try:
                with closing(kind.open(address)) as wire:
                    for _ in range(2):  # the network's refusal shows only at the second packet
                        wire.send([(0, 0, 0)] * size_of(settings))
                        time.sleep(0.2)
            except OSError as error:
                yield broken(passed_on(name), passed_on(kind.fault(address, error)))
            else:
                yield note(passed_on(name), worded("it takes pictures. Test it on the Lights page"))


def serial_port(specs: Sequence[ReaderSpec], root: Path) -> Iterator[Finding]:
    """Checks the serial pins, if a reader is named on them or no reader has been found."""
    is_needed = any(map(_is_on_serial_pins, specs))
    if not is_needed and all(spec.kind != "auto" for spec in specs):
        return
    part = worded("serial pins")
    if free_serial_port(root):
        yield ok(part, worded("free for a reader"))
        return
    detail = worded(
        "their port is off, or holds a login. For a PN532 or an RDM6300 on GPIO 14 and 15, run "
        "the installer with --serial, and restart"
    )
    yield (broken if is_needed else note)(part, detail)


def try_each(pins: Pins, instruct: Callable[[str], None] | None) -> Iterator[Finding]:
    part = worded("pin library")
    try:
        factory = open_factory()
    except TablehandError as error:
        yield broken(part, passed_on(error))
        return
    if factory is None:
        yield note(part, worded("this machine has no pins, so there are no lights or buttons"))
        return
    yield ok(part, passed_on(type(factory).__name__))
    for try_one, parts in ((_light, _lights(pins)), (_button, _buttons(pins))):
        for name, number in parts.items():
            try:
                yield try_one(name, number, factory, instruct)
            except Exception as error:  # each pin library has errors of its own
                detail = worded(
                    "GPIO {number} cannot be used ({error}). Stop whatever else uses it, or "
                    "choose another pin in the settings",
                    number=number,
                    error=error,
                )
                yield broken(name, detail)


def _light(
    name: Worded, number: int, factory: Any, instruct: Callable[[str], None] | None
) -> Finding:
    from gpiozero import LED

    with LED(number, pin_factory=factory) as led:
        led.on()
        if instruct:
            instruct(f"The {name} is lit now.")
            time.sleep(LIT_FOR)
        led.off()
    detail = worded("GPIO {number} switches. If it stayed dark, turn the LED round", number=number)
    return ok(name, detail)


def _button(
    name: Worded, number: int, factory: Any, instruct: Callable[[str], None] | None
) -> Finding:
    from gpiozero import Button

    with Button(number, pin_factory=factory) as button:
        if button.is_pressed:
            detail = worded(
                "GPIO {number} is held down. Use two diagonally opposite legs", number=number
            )
            return broken(name, detail)
        if not instruct:
            return ok(name, worded("GPIO {number} is not stuck", number=number))
        instruct(f"Press the {name}, if you have one.")
        if button.wait_for_press(PRESS_WITHIN):
            return ok(name, worded("pressed"))
    detail = worded("no press was seen. It belongs between GPIO {number} and ground", number=number)
    return note(name, detail)


def _lights(pins: Pins) -> dict[Worded, int]:
    seats = enumerate(pins.seats, start=1)
    return _wired(
        {
            **{worded("seat {seat} light", seat=seat): number for seat, number in seats},
            worded("clockwise light"): pins.clockwise,
            worded("counterclockwise light"): pins.counterclockwise,
            worded("status light"): pins.status,
        }
    )


def _buttons(pins: Pins) -> dict[Worded, int]:
    numbers = {GO: pins.go, OOPS: pins.oops}
    return _wired({worded("{card} button", card=Term(card)): pin for card, pin in numbers.items()})


def _wired(numbers: Mapping[Worded, int | None]) -> dict[Worded, int]:
    return {name: pin for name, pin in numbers.items() if pin is not None}


def _listed(names: Sequence[Worded]) -> Worded:
    return worded("{first} and {last}", first=joined(", ", names[:-1]), last=names[-1])


def _is_on_serial_pins(spec: ReaderSpec) -> bool:
    return bool(re.search(r"serial0|ttyAMA0|ttyS0", spec.target))
