"""A USB reader that types the card's number. It is grabbed, so no console sees the digits."""

import errno
import re
import select
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from tablehand.inputs.readers.discovery.plugged import is_reader
from tablehand.inputs.readers.driver import (
    NUMBER_OPTIONS,
    USB_OPTIONS,
    Connection,
    Detection,
    Driver,
    FoundOptions,
    Host,
    ReaderError,
    ReaderSpec,
    Sighting,
    in_use,
    not_permitted,
    not_plugged_in,
)
from tablehand.inputs.readers.parsing.faults import DECIMAL_FIX, Faults
from tablehand.model.uids import SHORTEST_NUMBER, UID_LENGTHS, Uid, find_uid, uid_of_number
from tablehand.model.wording import worded
from tablehand.system.machine import machine_root

INPUT_DIRECTORY = Path("/dev/input")
SILENCE = 0.2  # seconds that end a number typed with no Enter
LONGEST_NUMBER = 32
SLOWEST_KEY = 0.06  # seconds for each key; a person types more slowly than this

# Key positions, from Linux's input-event-codes.h. An AZERTY reader has its A at 16.
_DIGIT_ROW = dict(zip(range(2, 12), "1234567890", strict=True))
_CHARACTERS = {
    **_DIGIT_ROW,
    **dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True)),
    **dict(zip((30, 16, 48, 46, 32, 18, 33), "AABCDEF", strict=True)),
    **dict(zip((57, 12, 39, 51, 52, 53), " -;,.?", strict=True)),
    **dict.fromkeys((42, 54, 58, 69), ""),  # Shift, Caps Lock, Num Lock
}
_ENDS = (28, 96, 15)  # Enter, the keypad's Enter, Tab
_WIEGAND = re.compile(r"([0-9]{3})[,.]([0-9]{5})")  # as printed on 125 kHz cards: 142,45817
_KEY_EVENT, _PRESSED = 1, 1
_OVERRUN = (0, 3)  # SYN_DROPPED: the kernel has lost keys
_OTHER_KEY = "_"
_RETAP_FIX = worded(
    "tap the card again. If that repeats, set the reader to type ten digits or hex,"
    " and leave digits= out of its spec"
)


class Keyboard(Connection):
    """Reads the typed numbers. A search passes `grab=False`, as it may be a real keyboard."""

    def __init__(self, spec: ReaderSpec, host: Host, grab: bool = True) -> None:
        self._spec, self._clock, self._typed = spec, host.clock, ""
        self._first_key = self._last_key = 0.0
        self.last_number, self.pace = "", 0.0  # and its seconds a key
        self._path = spec.target or _find_reader(host.root or machine_root())
        self._faults = Faults(spec)
        self._input = _open(self._path)
        try:
            if not _has_digits(self._input):
                raise ReaderError(
                    worded(
                        "{path} has no digit keys: take the reader's entry in /dev/input/by-id/ "
                        "that ends in -event-kbd",
                        path=self._path,
                    )
                )
            if grab:
                self._input.grab()
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise _explain(error, self._path) from None
            raise
        self.description = worded(
            "a reader that types, {name}, on {path}", name=self._input.name, path=self._path
        )

    def read(self) -> list[Sighting]:
        sightings = self._read_keys()
        self.trouble = self._faults.shown(self._clock.monotonic())
        return sightings

    def close(self) -> None:
        self._input.close()

    def _read_keys(self) -> list[Sighting]:
        if not select.select([self._input], [], [], SILENCE)[0]:
            return self._finish(entered=False)
        try:
            events = list(self._input.read())
        except BlockingIOError:
            return []
        except OSError as error:
            raise _explain(error, self._path) from None
        sightings = []
        for event in events:
            pressed = (event.type, event.value) == (_KEY_EVENT, _PRESSED)
            if pressed and event.code in _ENDS:
                sightings += self._finish(entered=True)
            elif pressed or (event.type, event.code) == _OVERRUN:
                self._last_key = self._clock.monotonic()
                if not self._typed:
                    self._first_key = self._last_key
                character = _CHARACTERS.get(event.code, _OTHER_KEY) if pressed else _OTHER_KEY
                self._typed = (self._typed + character)[: LONGEST_NUMBER + 1]
        return sightings

    def _finish(self, entered: bool) -> list[Sighting]:
        text, self._typed = self._typed, ""
        if not text:
            return []
        self.last_number, self.pace = text, (self._last_key - self._first_key) / len(text)
        if uid := uid_typed(text, self._spec, entered):
            self.knows_byte_order = self._spec.order == "reversed" or not is_decimal(
                text, self._spec, entered
            )
            self._faults.card_read(text)
            return [(uid,)]
        if uid_typed(text, replace(self._spec, digits="decimal"), entered):
            fix = DECIMAL_FIX
        elif self._spec.digits == "auto" and uid_typed(text, self._spec, entered=True):
            fix = worded("if it types hex and no Enter, add the option digits=hex to its spec")
        else:
            fix = _RETAP_FIX
        self._faults.show(text, fix, self._clock.monotonic())
        return []


def _open(path: str) -> Any:
    try:
        return _evdev().InputDevice(path)
    except OSError as error:
        raise _explain(error, path) from None


def _evdev() -> Any:
    try:
        import evdev
    except ImportError:
        raise ReaderError(
            worded(
                "a reader that types needs the evdev package: sudo apt install python3-evdev, "
                "or pip install evdev"
            ),
            absent=True,
        ) from None
    return evdev


def _has_digits(device: Any) -> bool:
    return _DIGIT_ROW.keys() <= set(device.capabilities().get(_KEY_EVENT, ()))


def _find_reader(root: Path) -> str:
    """Finds the reader by its name and id, as grabbing a real keyboard locks its owner out."""
    _evdev()
    for path in sorted((root / INPUT_DIRECTORY.relative_to("/")).glob("event*")):
        device = _open(str(path))
        try:
            usb = f"{device.info.vendor:04x}:{device.info.product:04x}"
            if is_reader(device.name, usb) and _has_digits(device):
                return str(path)
        finally:
            device.close()
    raise ReaderError(
        worded(
            "no USB device calls itself an RFID reader: plug it in, or name its entry in "
            "/dev/input/by-id/, like keyboard:/dev/input/by-id/usb-…-event-kbd"
        )
    )


def _explain(error: OSError, path: str) -> ReaderError:
    match error.errno:
        case errno.EACCES | errno.EPERM:
            return not_permitted(path, "input")
        case errno.EBUSY:
            return in_use(path)
        case errno.ENOTTY | errno.EINVAL | errno.EISDIR:
            return ReaderError(
                worded("{path} is not an input device: look in /dev/input/by-id/", path=path)
            )
        case _:
            return not_plugged_in(path)


def uid_typed(text: str, spec: ReaderSpec, entered: bool) -> Uid | None:
    """The UID in what a reader has typed. `entered` says that it ended with Enter or Tab."""
    text = _unwrapped(text)
    if is_decimal(text, spec, entered):
        return uid_of_number(int(text), reverse=spec.order != "forward")
    if spec.digits == "decimal" and not re.search("[A-F]", text):
        return None
    if spec.digits == "auto" and len(text) < 10 and text.isdecimal() and not entered:
        return None  # more likely the start of a decimal number than eight hex digits
    uid = find_uid(text.replace(";", ":"))  # the two share a key
    if not uid or not uid.strip("0:"):
        return None
    return ":".join(uid.split(":")[::-1]) if spec.order == "reversed" else uid


def is_decimal(text: str, spec: ReaderSpec, entered: bool) -> bool:
    text = _unwrapped(text)
    if spec.digits == "hex" or not text.isdecimal():
        return False
    if len(text) == 10 and int(text) < 2**32:
        return True
    if spec.digits == "decimal":
        return entered and len(text) >= SHORTEST_NUMBER
    return len(text) > 10 and len(text) / 2 not in UID_LENGTHS


def _unwrapped(text: str) -> str:
    """Strips the marks in ;0009351929? and turns 142,45817 into one number."""
    text = text.strip().removeprefix(";").removesuffix("?")
    if parts := _WIEGAND.fullmatch(text):
        return f"{int(parts[1]) << 16 | int(parts[2]):010}"
    return text


def detect(detection: Detection) -> FoundOptions:
    """Waits for a number that is typed at a reader's pace. It may be a password: never quote it."""
    spec = ReaderSpec("", "keyboard", detection.path)
    with closing(Keyboard(spec, Host(), grab=False)) as keyboard:
        detection.on_listening()
        while not detection.is_over():
            cards = keyboard.read()
            number, keyboard.last_number = keyboard.last_number, ""
            if not number or not (detection.named or keyboard.pace < SLOWEST_KEY):
                continue
            if cards:
                return []
            if len(number) > 6 and uid_typed(number, replace(spec, digits="decimal"), entered=True):
                return ["digits=decimal"]
            if detection.named:
                detection.on_hint("no-number")
    return None


DRIVER = Driver(
    "keyboard", Keyboard, USB_OPTIONS | NUMBER_OPTIONS, listed_as="keyboard", detect=detect
)
