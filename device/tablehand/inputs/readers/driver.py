"""What a reader's driver provides, and the spec that it is opened with."""

import os
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from tablehand.model.devices import DeviceKind, Hint
from tablehand.model.errors import TablehandError
from tablehand.model.uids import Uid
from tablehand.model.wording import worded

Sighting = tuple[Uid, ...]  # the cards that were seen together; empty when there was none
FoundOptions = list[str] | None  # the options that a found reader needs, like ["baud=115200"]


class ReaderError(TablehandError):
    """`absent`: this machine cannot have such a reader. `busy`: another program holds it."""

    def __init__(self, message: str, *, absent: bool = False, busy: bool = False) -> None:
        super().__init__(message)
        self.absent = absent
        self.busy = busy


class Clock(Protocol):
    def monotonic(self) -> float: ...
    def sleep(self, seconds: float, /) -> None: ...


class Host(NamedTuple):
    """What a driver may need to know about the machine."""

    reset_pin: int | None = 25
    root: Path | None = None  # the folder that holds dev and sys; None for the usual one
    clock: Clock = time


class Connection(Protocol):
    """An open reader. Opening and reading raise ReaderError."""

    description: str
    polled: bool = False  # whether each read lists all the cards that are on the reader
    trouble: str | None = None  # a problem that opening it again would not fix
    knows_byte_order: bool = True  # of the cards that `read` last gave

    def read(self) -> list[Sighting]:
        """Returns as soon as there is a card, and after a moment if there is none."""

    def close(self) -> None: ...


class Detection(NamedTuple):
    """One device that a search is trying, and the callbacks that tell the page how it goes."""

    path: str
    named: bool  # the user picked this device, so it may be written to
    is_over: Callable[[], bool]
    on_listening: Callable[[], None]
    on_hint: Callable[[Hint], None]
    on_problem: Callable[[str], None]


class Decoder(Protocol):
    """Finds the UIDs in the bytes of a serial reader that sends without being asked."""

    name: str
    knows_byte_order: bool = True

    def feed(self, data: bytes, now: float) -> list[Uid]:
        """Takes the next bytes. No data means that the port has been silent for a moment."""

    def trouble(self, now: float) -> str | None:
        return None

    def detect(self, data: bytes, now: float, detection: Detection) -> FoundOptions:
        """Replaces `feed` during a search. Gives None until the bytes prove to be a card."""
        return [] if self.feed(data, now) else None


class Option(NamedTuple):
    """One `name=value` of a spec."""

    expected: str  # completes the message "… must be"
    convert: Callable[[str], Any]
    is_valid: Callable[[Any], bool]


def one_of(convert: Callable[[str], Any], *choices: object) -> Option:
    return Option("one of " + ", ".join(map(str, choices)), convert, choices.__contains__)


_SECONDS = Option("seconds from 0 to 60, like 0.5", float, lambda value: 0 <= value <= 60)
_USB_ID = re.compile("[0-9a-f]{4}:[0-9a-f]{4}")
_USB = Option(
    "a vendor and product, like ffff:0035", str.lower, lambda v: bool(_USB_ID.fullmatch(v))
)
_BAUD = Option("a number from 300 to 4000000", int, lambda value: 300 <= value <= 4_000_000)
TIMING_OPTIONS = {"gone_after": _SECONDS, "settle": _SECONDS}
USB_OPTIONS = {**TIMING_OPTIONS, "usb": _USB}
PORT_OPTIONS = {**USB_OPTIONS, "baud": _BAUD}
NUMBER_OPTIONS = {
    "digits": one_of(str.lower, "auto", "decimal", "hex"),
    "order": one_of(str.lower, "auto", "forward", "reversed"),
}


class Driver(NamedTuple):
    """One kind of reader. Each file in `drivers/` defines one, named DRIVER."""

    kind: str  # the first word of its spec
    open: Callable[["ReaderSpec", Host], Connection]
    options: Mapping[str, Option] = PORT_OPTIONS
    defaults: Mapping[str, Any] = {}  # for its own options, and where ReaderSpec's do not suit
    listed_as: DeviceKind = "serial"  # on the page; a serial reader's spec must name its port
    title: str = ""  # shown on the page when the device has no name of its own
    uses_spi: bool = False  # then its target is BUS.DEVICE, not a path
    # A search finds it in one of two ways. `detect` opens the device itself, and gives None if it
    # is another kind of reader. A `decoder` is fed what the port sends, at each common speed.
    detect: Callable[[Detection], FoundOptions] | None = None
    decoder: Callable[["ReaderSpec"], Decoder] | None = None


@dataclass(frozen=True)
class ReaderSpec:
    """A parsed spec: `KIND[:TARGET][?OPTION=VALUE&…]`. The manual explains the options."""

    text: str
    kind: str
    target: str = ""
    gone_after: float = 0.5
    settle: float = 0.5
    baud: int = 9600
    digits: str = "auto"
    order: str = "auto"
    usb: str = ""  # vendor:product, which the device must have
    own: Mapping[str, Any] = field(default_factory=dict, compare=False)  # only its driver has these
    uses_spi: bool = False

    @property
    def device(self) -> str:
        """The file that it opens, with links resolved, or its kind if it names no device."""
        if self.uses_spi:
            return f"/dev/spidev{self.target}"
        is_a_path = self.target and self.kind != "pcsc"
        return os.path.realpath(self.target) if is_a_path else self.kind


def not_permitted(what: str, group: str) -> ReaderError:
    return ReaderError(
        worded(
            "no permission to use {what}: join the group {group} (sudo usermod -aG {group} "
            "$USER), then log in again",
            what=what,
            group=group,
        )
    )


def not_plugged_in(path: str) -> ReaderError:
    return ReaderError(
        worded("there is no reader at {path}: plug it in, or check the path", path=path)
    )


def in_use(what: str) -> ReaderError:
    return ReaderError(
        worded("another program holds {what}: stop it (is a table running already?)", what=what),
        busy=True,
    )
