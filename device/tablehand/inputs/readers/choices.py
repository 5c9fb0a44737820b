"""Which readers a table should have now, from its settings, its choices and what is plugged in."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tablehand.inputs.readers.device import ReaderError
from tablehand.inputs.readers.lineup import Lineup, found_readers, listing, rc522_of
from tablehand.inputs.readers.plugged import Plugged, fingerprint, plugged_in
from tablehand.inputs.readers.rc522_lookout import Rc522Lookout
from tablehand.inputs.readers.reader import probe
from tablehand.inputs.readers.search import Found, Search
from tablehand.inputs.readers.spec import ReaderSpec, parse_spec
from tablehand.model.devices import ListedDevice
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.wording import worded

log = logging.getLogger(__name__)


class Choices:
    def __init__(
        self, texts: Iterable[str], remembered: Iterable[str], reset_pin: int | None, root: Path
    ) -> None:
        specs = [parse_spec(text) for text in dict.fromkeys(texts)]
        self.switched_off = {spec.kind for spec in specs} == {"none"}
        self._named = [spec for spec in specs if spec.kind not in ("auto", "none")]
        self._auto = next((spec for spec in specs if spec.kind == "auto"), None)
        self._remembered: list[ReaderSpec] = []
        self._chosen_rc522: ReaderSpec | None = None  # with the gain that was set on the page
        self._root = root
        self._lookout = None
        if (self._auto or not specs) and not any(spec.kind == "rc522" for spec in self._named):
            rc522 = rc522_of(self._auto) if self._auto else parse_spec("rc522")
            self._lookout = Rc522Lookout(rc522, reset_pin, root)
        self._devices: list[Plugged] = []
        self.adopt(remembered)
        self._last_found = self._remembered[-1:]
        self._worked: set[str] = set()
        self._lent: list[ReaderSpec] = []  # to a search
        self._fingerprint: object = None
        self._rc522_state: object = None
        self.look()
        for spec in self._unproven():  # so that the table starts as one that has a reader
            with suppress(ReaderError):
                probe(spec, reset_pin, root)
                self._worked.add(spec.text)

    @property
    def remembered(self) -> tuple[str, ...]:
        return tuple(spec.text for spec in (self._chosen_rc522, *self._remembered) if spec)

    def adopt(self, texts: Iterable[str]) -> None:
        """Stored choices. Where one is for a device that is chosen already, that choice stays."""
        for spec in () if self.switched_off else _readable(texts):
            if spec.kind == "rc522":
                self._choose_rc522(self._chosen_rc522 or spec)
            elif all(spec.target != other.target for other in self._remembered):
                self._remembered.append(spec)

    def set_gain(self, gain: int) -> None:
        if not self._lookout:
            raise TablehandError(
                worded("the gain of a reader that the settings name is set in its spec")
            )
        self._choose_rc522(parse_spec(f"rc522?gain={gain}"))

    def look(self) -> bool:
        """Whether anything has changed."""
        before = self._fingerprint, self._rc522_state
        self._fingerprint = fingerprint(self._root)
        if self._fingerprint != before[0]:
            self._devices = plugged_in(self._root)
        if self._lookout:
            if not self._rc522():  # else its own reader does the looking
                self._lookout.look()
            self._rc522_state = self._lookout.description, str(self._lookout.error)
        return before != (self._fingerprint, self._rc522_state)

    def has_worked(self, spec: str) -> None:
        self._worked.add(spec)
        if self._lookout and spec == self._lookout.spec.text and not self._lookout.description:
            self._lookout.description = spec

    def lineup(self) -> Lineup:
        readers = tuple(spec.text for spec in self._wanted())
        if not (lookout := self._lookout):
            return Lineup(readers, not readers, ", ".join(readers) or "none")
        others = [text for text in readers if text != lookout.spec.text]
        found = [lookout.description, *others] if lookout.description else others
        finding = ", ".join(found) or f"no RC522 found ({lookout.error})"
        return Lineup(readers, len(found) == len(self._unproven()), finding)

    def to_run(self) -> list[ReaderSpec]:
        return [spec for spec in self._wanted() if spec not in self._lent]

    def unused_devices(self) -> list[Plugged]:
        running = self.to_run()
        return [device for device in self._devices if not any(map(device.is_named_by, running))]

    def on_trial(self) -> list[ReaderSpec]:
        """Devices that `auto` listens to, but counts as readers only once they have read a card."""
        doubtful = [device for device in self.unused_devices() if device.is_doubtful]
        return [parse_spec(device.spec("keyboard")) for device in doubtful if self._auto]

    def listing(self, problems: dict[str, str | None]) -> list[ListedDevice]:
        rows = listing(self._devices, self._wanted(), self._remembered, problems)
        if not (lookout := self._lookout):
            return rows
        if lookout.error and not lookout.error.absent and not self._rc522():
            silent = listing([], [], [lookout.spec], {})[0]
            rows.append(silent._replace(remembered=False, spec=None, problem=str(lookout.error)))
        gain = lookout.spec.gain
        return [row._replace(gain=gain) if row.kind == "rc522" else row for row in rows]

    def is_read_by(self, device_id: str | None, spec: ReaderSpec) -> bool:
        """None stands for any device."""
        nodes = [str(device.node) for device in self._devices if device.is_named_by(spec)]
        return device_id in (None, spec.text, *nodes)

    def lend(self, search: Search, problems: dict[str, str | None]) -> None:
        """A chosen reader is searched afresh if it is named or at fault: it may have changed."""
        self._lent = [
            spec
            for spec in self._remembered
            if search.named or problems.get(spec.text)
            if any(search.covers(device) and device.is_named_by(spec) for device in self._devices)
        ]

    def take_back(self) -> None:
        self._lent = []

    def remember(self, found: Found) -> str:
        device = next((d for d in self._devices if d.node == found.device.node), found.device)
        text = device.spec(found.format.kind, *found.format.options)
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
        free = [device for device in self._devices if not any(map(device.is_named_by, self._named))]
        found = found_readers(free, self._remembered, recognise=bool(self._auto))
        self._last_found = found or self._last_found
        if self._named or (self._lookout and self._lookout.description):
            return [*self._named, *self._rc522(), *found]
        # The last reader to be unplugged stays, as a fault: the game is waiting for it.
        return self._last_found or self._rc522()

    def _unproven(self) -> list[ReaderSpec]:
        """Readers that nobody chose, and that have not worked yet."""
        chosen = [*self._named, *self._remembered, *self._rc522()]
        return [s for s in self._wanted() if s not in chosen and s.text not in self._worked]

    def _choose_rc522(self, spec: ReaderSpec) -> None:
        self._chosen_rc522 = spec
        if self._lookout:
            self._lookout.spec = spec

    def _rc522(self) -> list[ReaderSpec]:
        """With no spec at all, a chip that does not answer is shown as a fault, and watched."""
        if not (lookout := self._lookout):
            return []
        expected = not self._auto and not self._last_found
        silent = lookout.error and not lookout.error.absent
        return [lookout.spec] if lookout.description or (expected and silent) else []


def _readable(texts: Iterable[str]) -> Iterator[ReaderSpec]:
    """A stored choice that makes no sense must not keep the table from starting."""
    for text in dict.fromkeys(texts):
        try:
            spec = parse_spec(text)
        except TablehandError as error:
            log.warning("a remembered reader is left out: %s", error)
            continue
        if spec.target:
            yield spec
