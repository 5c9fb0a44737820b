"""Reader specs: `KIND[:TARGET][?OPTION=VALUE&…]`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tablehand.model.errors import TablehandError, nearest, quoted
from tablehand.model.wording import worded

LENGTH_LIMIT = 1000
GAINS = (18, 23, 33, 38, 43, 48)  # dB
NO_PC_SC = worded(
    "PC/SC readers, such as the ACR122U, are not supported: "
    "use an RC522, a PN532, or a USB reader that types the number"
)


@dataclass(frozen=True)
class ReaderSpec:
    text: str
    kind: str
    target: str = ""
    gone_after: float = 0.5
    settle: float = 0.5
    baud: int = 9600
    gain: int = 33
    digits: str = "auto"
    order: str = "auto"
    usb: str = ""  # vendor:product, which the device must have


_TIMES = ("gone_after", "settle")
_OPTIONS_OF = {
    "auto": ("gain",),
    "rc522": (*_TIMES, "gain"),
    "serial": (*_TIMES, "baud", "digits", "order", "usb"),
    "rdm6300": (*_TIMES, "baud", "usb"),
    "pn532": (*_TIMES, "baud", "usb"),
    "keyboard": (*_TIMES, "digits", "order", "usb"),
    "none": (),
}
_PC_SC = re.compile(r"acr ?-?\d{2}|acs|pc[/-]?sc|ccid|omnikey|scl ?3711|cyberjack|smart ?card")
_DEFAULTS: dict[str, dict[str, Any]] = {"serial": {"settle": 3.0}, "pn532": {"baud": 115200}}

_Option = tuple[str, Callable[[str], Any], Callable[[Any], bool]]


def _one_of(convert: Callable[[str], Any], *choices: object) -> _Option:
    return "one of " + ", ".join(map(str, choices)), convert, lambda value: value in choices


_SECONDS: _Option = ("seconds from 0 to 60, like 0.5", float, lambda value: 0 <= value <= 60)
_OPTIONS: dict[str, _Option] = {
    "gone_after": _SECONDS,
    "settle": _SECONDS,
    "baud": ("a number from 300 to 4000000", int, lambda value: 300 <= value <= 4_000_000),
    "gain": _one_of(int, *GAINS),
    "digits": _one_of(str.lower, "auto", "decimal", "hex"),
    "order": _one_of(str.lower, "auto", "forward", "reversed"),
    "usb": (
        "a vendor and product, like ffff:0035",
        str.lower,
        lambda value: bool(re.fullmatch("[0-9a-f]{4}:[0-9a-f]{4}", value)),
    ),
}


def parse_spec(text: str) -> ReaderSpec:
    try:
        if len(text) > LENGTH_LIMIT or not text.isprintable():
            raise TablehandError(f"a spec is one line of at most {LENGTH_LIMIT} characters")
        device, _, query = text.strip().partition("?")
        kind, target = _kind_and_target(device)
        options = dict(_option(kind, pair) for pair in re.split("[&?]", query) if pair)
    except TablehandError as error:
        raise TablehandError(f"reader {quoted(text, 80)}: {error}") from None
    return ReaderSpec(text, kind, target, **(_DEFAULTS.get(kind, {}) | options))


def _kind_and_target(device: str) -> tuple[str, str]:
    if device.startswith("/"):
        kind = "keyboard" if device.startswith("/dev/input/") else "serial"
        raise TablehandError(f"the kind comes first; did you mean {kind}:{device}?")
    name, _, target = (part.strip() for part in device.partition(":"))
    kind = name.lower()
    if _PC_SC.search(kind):
        raise TablehandError(NO_PC_SC)
    if kind not in _OPTIONS_OF:
        raise TablehandError(
            f"unknown kind; did you mean {nearest(kind, _OPTIONS_OF)}? "
            f"The kinds are {', '.join(_OPTIONS_OF)}"
        )
    if "baud" in _OPTIONS_OF[kind] and not target:
        raise TablehandError(f"name its port, like {kind}:/dev/ttyUSB0")
    if kind in ("none", "auto") and target:
        raise TablehandError(f"{kind} stands alone")
    if kind == "rc522":
        target = target or "0.0"
        if not re.fullmatch(r"[0-9]{1,2}\.[0-9]", target):
            raise TablehandError("name the SPI bus and device, like rc522:0.1")
    return kind, target


def _option(kind: str, pair: str) -> tuple[str, Any]:
    name, _, text = (part.strip() for part in pair.partition("="))
    name, known = name.lower(), _OPTIONS_OF[kind]
    if name not in known:
        hint = f"did you mean {nearest(name, known)}? It has {', '.join(known)}" if known else ""
        raise TablehandError(f"{kind} has no option {quoted(name)}; {hint or 'it takes none'}")
    wanted, convert, fits = _OPTIONS[name]
    try:
        if fits(value := convert(text)):
            return name, value
    except ValueError:
        pass
    raise TablehandError(f"{name} must be {wanted}, not {quoted(text)}")
