"""Which readers should run, and what the page is told of them. Pure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablehand.inputs.readers.plugged import Plugged
from tablehand.inputs.readers.spec import ReaderSpec, parse_spec
from tablehand.model.devices import DeviceKind, ListedDevice


class Lineup(NamedTuple):
    readers: tuple[str, ...]  # specs, under which they report
    practice: bool  # no reader is expected to work, so the page offers cards
    finding: str  # in a few words, for the terminal


def rc522_of(auto: ReaderSpec) -> ReaderSpec:
    """The options of `auto` are the RC522's."""
    _, mark, options = auto.text.strip().partition("?")
    return parse_spec(f"rc522{mark}{options}")


def found_readers(
    devices: Iterable[Plugged], remembered: Sequence[ReaderSpec], *, recognise: bool
) -> list[ReaderSpec]:
    found = []
    for device in devices:
        if chosen := next(filter(device.is_named_by, reversed(remembered)), None):
            found.append(chosen)
        elif recognise and device.recognised and not device.is_doubtful:
            found.append(parse_spec(device.spec("keyboard")))
    return found


def listing(
    devices: Sequence[Plugged],
    running: Sequence[ReaderSpec],
    remembered: Sequence[ReaderSpec],
    problems: dict[str, str | None],
) -> list[ListedDevice]:
    rows = []
    specs = list(dict.fromkeys([*running, *remembered]))

    def with_spec(row: ListedDevice, spec: ReaderSpec) -> ListedDevice:
        return row._replace(
            in_use=row.plugged_in and spec in running,
            remembered=spec in remembered,
            spec=spec.text,
            problem=problems.get(spec.text) if spec in running else None,
        )

    for device in devices:
        is_known = device.recognised and not device.is_doubtful
        row = ListedDevice(str(device.node), device.kind, device.name, recognised=is_known)
        if spec := next(filter(device.is_named_by, specs), None):
            row = with_spec(row, spec)
            specs.remove(spec)
        rows.append(row)
    for spec in specs:
        kind, name = _UNLISTED[spec.kind]
        there = spec in running and not problems.get(spec.text)
        rows.append(with_spec(ListedDevice(spec.text, kind, name, there, kind == "rc522"), spec))
    return rows


_UNLISTED: dict[str, tuple[DeviceKind, str]] = {
    "rc522": ("rc522", ""),
    "keyboard": ("keyboard", ""),
    "serial": ("serial", ""),
    "rdm6300": ("serial", "125 kHz"),
    "pn532": ("serial", "PN532"),
}
