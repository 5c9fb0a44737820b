"""Listens to one device until a card shows its speed and format. Only a named one is written to."""

import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle
from typing import NamedTuple

from tablehand.inputs.readers.device import ReaderError
from tablehand.inputs.readers.keyboard import Keyboard
from tablehand.inputs.readers.plugged import Plugged
from tablehand.inputs.readers.pn532 import Pn532
from tablehand.inputs.readers.port import Port
from tablehand.inputs.readers.rdm6300 import FrameDecoder
from tablehand.inputs.readers.sketch import LineDecoder
from tablehand.inputs.readers.spec import ReaderSpec
from tablehand.inputs.readers.typed import uid_typed
from tablehand.inputs.readers.uid_lines import Reading, Trust
from tablehand.model.devices import Hint

# The two common ones come twice, since a board's start-up babble can pass for a wrong speed.
SPEEDS = (9600, 115200, 9600, 115200, 57600, 38400, 19200, 2400)
LONGEST_BURST = 256  # bytes, after which a speed is judged without waiting for silence
SLOWEST_KEY = 0.06  # seconds a key; a person types more slowly than this
# Stock sketches that print a resting card again after a pause, by their label.
_GONE_AFTER = {"uid value": 1.5, "uid tag": 2.5}


class Format(NamedTuple):
    """A spec without its path, since udev may not have named the device yet."""

    kind: str
    options: tuple[str, ...] = ()


class Watch(NamedTuple):
    """What the search tells a detector, and hears from it."""

    device: Plugged
    named: bool
    over: Callable[[], bool]
    listening: Callable[[], None]
    hint: Callable[[Hint], None]
    problem: Callable[[str], None]


def detect(watch: Watch) -> Format | None:
    """How to read this device, or None once the search is over. Raises ReaderError."""
    if watch.device.kind == "keyboard":
        return _keyboard(watch)
    if watch.named:
        try:
            chip = Pn532(ReaderSpec("", "pn532", str(watch.device.node), baud=115200), time)
        except ReaderError:
            pass
        else:
            return _pn532(watch, chip)
    return _port(watch)


def _keyboard(watch: Watch) -> Format | None:
    """What is typed here may be a password, so none of it is ever quoted."""
    spec = ReaderSpec("", "keyboard", str(watch.device.node))
    decimal = ReaderSpec("", "keyboard", digits="decimal")
    with closing(Keyboard(spec, grab=False)) as keyboard:
        watch.listening()
        while not watch.over():
            cards = keyboard.read()
            number, keyboard.last_number = keyboard.last_number, ""
            if not number or not (watch.named or keyboard.pace < SLOWEST_KEY):
                continue
            if cards:
                return Format("keyboard")
            if len(number) > 6 and uid_typed(number, decimal, entered=True):
                return Format("keyboard", ("digits=decimal",))
            if watch.named:
                watch.hint("no-number")
    return None


def _pn532(watch: Watch, chip: Pn532) -> Format | None:
    with closing(chip):
        watch.hint("pn532-answers")
        watch.listening()
        while not watch.over():
            if any(chip.read()):
                return Format("pn532")
    return None


def _port(watch: Watch) -> Format | None:
    speeds = cycle(SPEEDS)
    with closing(Port(str(watch.device.node), baud := next(speeds))) as port:
        watch.listening()
        while not watch.over():
            if found := _at_one_speed(watch, port, baud):
                return found
            if not watch.over():
                port.set_speed(baud := next(speeds))
                watch.hint("other-speed")
    return None


def _at_one_speed(watch: Watch, port: Port, baud: int) -> Format | None:
    """Returns None as soon as the speed proves wrong."""
    spec = ReaderSpec("", "serial", str(watch.device.node), settle=0, baud=baud)
    lines, frames, burst, told = LineDecoder(spec), FrameDecoder(), b"", None
    speed = [f"baud={baud}"] if baud != ReaderSpec.baud else []
    while not watch.over():
        data, now = port.read(), time.monotonic()
        if frames.feed(data, now):
            return Format("rdm6300", (*speed,))
        read = lines.feed(data, now)
        if (reading := lines.last_reading) and (read or reading.trust is Trust.DOUBTFUL):
            return Format("serial", (*speed, *_options(reading, lines.last_line)))
        burst += data
        if not data or len(burst) >= LONGEST_BURST:
            if _is_garbled(burst):
                return None
            burst = b""
        if (fault := lines.faults.shown(now)) and fault != told and "rdm6300" not in fault:
            watch.problem(told := fault)
    return None


def _is_garbled(burst: bytes) -> bool:
    """A babble that ends in clean text is a board that has just started."""
    tail = burst[-24:].decode(errors="replace")
    odd = sum(c == "\ufffd" or not (c.isprintable() or c in "\r\n\t\x02\x03\x1b") for c in tail)
    return odd * 5 > len(tail)


def _options(reading: Reading, line: str) -> list[str]:
    options = [f"gone_after={gap}" for label, gap in _GONE_AFTER.items() if label in line.lower()]
    # Few UIDs have no letter in hex. If this one is such, the others still read as hex.
    number = reading.number
    if reading.trust is Trust.DOUBTFUL or (
        reading.trust is Trust.SURE
        and len(number) <= 10
        and 0 < int(number or 0) < 2**32
        and (len(number) == 10 or number[0] != "0")
    ):
        options.append("digits=decimal")
    return options
