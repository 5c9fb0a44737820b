"""Decides which readers to run, from the settings, the page's choices and what is plugged in."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablehand.inputs.readers.discovery.plugged import Plugged, fingerprint, plugged_in
from tablehand.inputs.readers.discovery.search import Found, Search
from tablehand.inputs.readers.driver import ReaderError, ReaderSpec
from tablehand.inputs.readers.drivers import DEFAULT_KIND, all_drivers, default_reader, parse_spec
from tablehand.inputs.readers.reader import RETRY_ABSENT, probe
from tablehand.model.devices import ListedDevice
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.wording import worded

log = logging.getLogger(__name__)


class ActiveReaders(NamedTuple):
    readers: tuple[str, ...]  # specs, under which they report
    practice: bool  # no reader is expected to work, so the page offers cards
    finding: str  # in a few words, for the terminal


class _DefaultReader:
    """Looks for the default reader (the RC522) until one answers."""

    def __init__(self, spec: ReaderSpec, reset_pin: int | None, root: Path) -> None:
        self.spec, self._reset_pin = spec, reset_pin
        self.error: ReaderError | None = None
        self.description: str | None = None  # once it has answered
        self._node = root / spec.device.removeprefix("/")
        self._had_node, self._due = False, 0.0

    @property
    def is_silent(self) -> bool:
        """Whether the machine could have the chip, but it did not answer."""
        return bool(self.error and not self.error.absent)

    def look(self) -> None:
        """Probes every few seconds, and at once when the SPI device appears."""
        if self.description:
            return
        had_node, self._had_node = self._had_node, self._node.exists()
        if time.monotonic() >= self._due or self._had_node > had_node:
            self._due = time.monotonic() + RETRY_ABSENT
            try:
                self.description, self.error = probe(self.spec, self._reset_pin), None
            except ReaderError as error:
                self.error = error


class Selection:
    """`texts` are the specs in the settings, and `remembered` those chosen on the page."""

    def __init__(
        self, texts: Iterable[str], remembered: Iterable[str], reset_pin: int | None, root: Path
    ) -> None:
        specs = [parse_spec(text) for text in dict.fromkeys(texts)]
        self.switched_off = {spec.kind for spec in specs} == {"none"}
        self._named = [spec for spec in specs if spec.kind not in ("auto", "none")]
        self._auto = next((spec for spec in specs if spec.kind == "auto"), None)
        self._remembered: list[ReaderSpec] = []
        self._chosen_default: ReaderSpec | None = None  # with the gain that was set on the page
        self._root = root
        self._default = None
        if (self._auto or not specs) and not any(spec.kind == DEFAULT_KIND for spec in self._named):
            self._default = _DefaultReader(default_reader(self._auto), reset_pin, root)
        self._devices: list[Plugged] = []
        self.adopt(remembered)
        self._last_found = self._remembered[-1:]
        self._worked: set[str] = set()
        self._paused: list[ReaderSpec] = []  # while a search uses their devices
        self._fingerprint: object = None
        self._default_state: object = None
        self.look()
        for spec in self._unproven():  # so that the table starts as one that has a reader
            with suppress(ReaderError):
                probe(spec, reset_pin, root)
                self._worked.add(spec.text)

    @property
    def remembered(self) -> tuple[str, ...]:
        return tuple(spec.text for spec in (self._chosen_default, *self._remembered) if spec)

    def adopt(self, texts: Iterable[str]) -> None:
        """Adds stored choices. A device that is already chosen keeps its present spec."""
        for spec in () if self.switched_off else _readable(texts):
            if spec.kind == DEFAULT_KIND:
                self._choose_default(self._chosen_default or spec)
            elif all(spec.target != other.target for other in self._remembered):
                self._remembered.append(spec)

    def set_gain(self, gain: int) -> None:
        if not self._default:
            raise TablehandError(
                worded("the gain of a reader that the settings name is set in its spec")
            )
        self._choose_default(parse_spec(f"{DEFAULT_KIND}?gain={gain}"))

    def look(self) -> bool:
        """Looks for devices again, and returns whether anything has changed."""
        before = self._fingerprint, self._default_state
        self._fingerprint = fingerprint(self._root)
        if self._fingerprint != before[0]:
            self._devices = plugged_in(self._root)
        if self._default:
            if not self._default_specs():  # once it runs, its Reader does the retrying
                self._default.look()
            self._default_state = self._default.description, str(self._default.error)
        return before != (self._fingerprint, self._default_state)

    def has_worked(self, spec: str) -> None:
        self._worked.add(spec)
        if self._default and spec == self._default.spec.text and not self._default.description:
            self._default.description = spec

    def active(self) -> ActiveReaders:
        readers = tuple(spec.text for spec in self._wanted())
        if not (default := self._default):
            return ActiveReaders(readers, not readers, ", ".join(readers) or "none")
        others = [text for text in readers if text != default.spec.text]
        found = [default.description, *others] if default.description else others
        finding = ", ".join(found) or f"no RC522 found ({default.error})"
        return ActiveReaders(readers, len(found) == len(self._unproven()), finding)

    def to_run(self) -> list[ReaderSpec]:
        return [spec for spec in self._wanted() if spec not in self._paused]

    def unused_devices(self) -> list[Plugged]:
        running = self.to_run()
        return [device for device in self._devices if not any(map(device.is_named_by, running))]

    def on_trial(self) -> list[ReaderSpec]:
        """Devices that `auto` listens to, but counts as readers only once they have read a card."""
        doubtful = [device for device in self.unused_devices() if device.is_doubtful]
        return [parse_spec(device.spec(device.kind)) for device in doubtful if self._auto]

    def listing(self, problems: dict[str, str | None]) -> list[ListedDevice]:
        """The page's rows: each device that is plugged in, then each reader without a device."""
        running, default = self._wanted(), self._default
        specs = list(dict.fromkeys([*running, *self._remembered]))

        def with_spec(row: ListedDevice, spec: ReaderSpec) -> ListedDevice:
            return row._replace(
                in_use=row.plugged_in and spec in running,
                remembered=spec in self._remembered,
                spec=spec.text,
                problem=problems.get(spec.text) if spec in running else None,
            )

        rows = []
        for device in self._devices:
            row = ListedDevice(str(device.node), device.kind, device.name, True, device.is_certain)
            if spec := next(filter(device.is_named_by, specs), None):
                row = with_spec(row, spec)
                specs.remove(spec)
            rows.append(row)
        for spec in specs:
            works = spec in running and not problems.get(spec.text)
            rows.append(with_spec(self._row_without_device(spec, works), spec))
        if default and default.is_silent and not self._default_specs():
            row = self._row_without_device(default.spec, works=False)
            rows.append(row._replace(problem=str(default.error)))
        return rows

    def is_read_by(self, device_id: str | None, spec: ReaderSpec) -> bool:
        """Whether this spec reads that device. None stands for any device."""
        nodes = [str(device.node) for device in self._devices if device.is_named_by(spec)]
        return device_id in (None, spec.text, *nodes)

    def pause_for(self, search: Search, problems: dict[str, str | None]) -> None:
        """Frees the chosen readers that are named or faulty, so the search can retry them."""
        self._paused = [
            spec
            for spec in self._remembered
            if search.named or problems.get(spec.text)
            if any(search.covers(device) and device.is_named_by(spec) for device in self._devices)
        ]

    def resume(self) -> None:
        self._paused = []

    def remember(self, found: Found) -> str:
        device = next((d for d in self._devices if d.node == found.device.node), found.device)
        text = device.spec(found.kind, *found.options)
        others = [spec for spec in self._remembered if not device.is_named_by(spec)]
        self._remembered = [*others, parse_spec(text)]
        return text

    def forget(self, text: str) -> None:
        if all(spec.text != text for spec in self._remembered):
            raise TablehandError(
                worded("the reader {text} was not chosen on the page", text=quoted(text, 80))
            )
        self._remembered = [spec for spec in self._remembered if spec.text != text]
        self._last_found = [spec for spec in self._last_found if spec.text != text]

    def _wanted(self) -> list[ReaderSpec]:
        found = []
        for device in self._devices:
            if any(map(device.is_named_by, self._named)):
                continue
            if chosen := next(filter(device.is_named_by, reversed(self._remembered)), None):
                found.append(chosen)
            elif self._auto and device.is_certain:
                found.append(parse_spec(device.spec(device.kind)))
        self._last_found = found or self._last_found
        if self._named or (self._default and self._default.description):
            return [*self._named, *self._default_specs(), *found]
        # The last reader to be unplugged stays, as a fault: the game is waiting for it.
        return self._last_found or self._default_specs()

    def _row_without_device(self, spec: ReaderSpec, works: bool) -> ListedDevice:
        driver, is_default = all_drivers()[spec.kind], spec.kind == DEFAULT_KIND
        gain = self._default.spec.own["gain"] if self._default and is_default else None
        return ListedDevice(spec.text, driver.listed_as, driver.title, works, is_default, gain=gain)

    def _unproven(self) -> list[ReaderSpec]:
        """Readers that nobody chose, and that have not worked yet."""
        chosen = [*self._named, *self._remembered, *self._default_specs()]
        return [s for s in self._wanted() if s not in chosen and s.text not in self._worked]

    def _choose_default(self, spec: ReaderSpec) -> None:
        self._chosen_default = spec
        if self._default:
            self._default.spec = spec

    def _default_specs(self) -> list[ReaderSpec]:
        """The default reader if it answered. With no spec at all, also a silent one, as a fault."""
        if not (default := self._default):
            return []
        expected = not self._auto and not self._last_found
        return [default.spec] if default.description or (expected and default.is_silent) else []


def _readable(texts: Iterable[str]) -> Iterator[ReaderSpec]:
    """Parses stored specs, and skips a bad one, which must not keep the table from starting."""
    for text in dict.fromkeys(texts):
        try:
            spec = parse_spec(text)
        except TablehandError as error:
            log.warning("a remembered reader is left out: %s", error)
            continue
        if spec.target or spec.kind == "pcsc":
            yield spec
