"""Checks the readers, by opening them or by asking the running table that holds them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from tablehand.access import client
from tablehand.doctor.data import stored_deck
from tablehand.doctor.findings import Finding, broken, note, ok, passed_on
from tablehand.inputs.readers import Reader, ReaderError, ReaderSpec, parse_spec, probe
from tablehand.inputs.readers.discovery.plugged import plugged_in
from tablehand.inputs.readers.discovery.selection import Selection
from tablehand.inputs.readers.drivers import default_reader
from tablehand.model.cards import card_title
from tablehand.model.errors import TablehandError
from tablehand.model.events import Term
from tablehand.model.wording import Worded, joined, worded
from tablehand.settings import Settings

TAP_WITHIN = 20.0
_TAP = worded("tap")
_NO_TAP = worded("no card was seen. Hold a sticker flat on the reader, away from metal")
# The names under which a running table reports, in the state's `device`.
_NEEDED_PARTS = (worded("storage"), worded("lights"), worded("buttons"), worded("power"))
_OPTIONAL_PARTS = (worded("speaker"), worded("voice"), worded("buzzer"), passed_on("mqtt"))
_PARTS: dict[str, Worded] = {part: part for part in (*_NEEDED_PARTS, *_OPTIONAL_PARTS)}


class RunningTable:
    def __init__(self, folder: Path, url: str) -> None:
        self._folder, self._url = folder, url
        self._device = self.state()["device"]
        self.readers = [parse_spec(reader["spec"]) for reader in self._device["readers"]]

    def state(self) -> Any:
        return client.call(self._folder, self._url, "/api/state")

    def reader(self, wanted: ReaderSpec) -> Finding | None:
        """The table's own finding for that reader, or None if it does not hold the device."""
        for spec, health in zip(self.readers, self._device["readers"], strict=True):
            if spec.device == wanted.device:
                if problem := health.get("problem"):
                    return broken(_part_of(spec), passed_on(problem))
                return ok(_part_of(spec), worded("the running table holds this port, and reads it"))
        return None

    def parts(self) -> Iterator[Finding]:
        for name, health in self._device.items():
            if isinstance(health, dict) and name != "games":  # those have a check of their own
                part = _PARTS.get(name, passed_on(name))
                if problem := health.get("problem"):
                    yield (note if part in _OPTIONAL_PARTS else broken)(part, passed_on(problem))
                else:
                    yield ok(part, worded("working"))


def readers_in_use(
    specs: Sequence[ReaderSpec],
    remembered: Sequence[str],
    settings: Settings,
    table: RunningTable | None,
    root: Path,
) -> list[ReaderSpec]:
    """The readers to check: those named, and those that the table finds or would find."""
    named = [spec for spec in specs if spec.kind != "auto"]
    finds = not specs or len(named) < len(specs)
    if table:
        found = [spec for spec in table.readers if finds or spec.text in remembered]
    else:
        texts = [spec.text for spec in specs]
        found = Selection(texts, remembered, settings.pins.rc522_reset, root).to_run()
    devices = [spec.device for spec in named]
    wanted = named + [spec for spec in found if spec.device not in devices]
    return wanted or list(specs) or [default_reader()]


def readers(
    specs: Sequence[ReaderSpec],
    settings: Settings,
    table: RunningTable | None,
    on_pi: bool,
    root: Path,
) -> Iterator[tuple[ReaderSpec, Finding]]:
    for spec in specs:
        part = _part_of(spec)
        try:
            if spec.kind == "auto":
                yield spec, (broken if on_pi else note)(part, _none_found(spec, settings, table))
                continue
            held = table and table.reader(spec)
            yield spec, held or ok(part, passed_on(probe(spec, settings.pins.rc522_reset, root)))
        except ReaderError as error:
            if error.busy and _held_by_a_table(spec):
                yield spec, note(part, worded("a running table holds this port"))
                continue
            only_looked = error.absent and not settings.table.readers and not on_pi
            yield spec, (note if only_looked else broken)(part, passed_on(error))


def unused_devices(specs: Sequence[ReaderSpec], root: Path) -> Iterator[Finding]:
    for device in plugged_in(root):
        if device.kind != "pins" and not any(map(device.is_named_by, specs)):
            detail = worded(
                "{name} is not in use. If it is a reader, open /reader on the table's page, and "
                "tap a card",
                name=device.name or device.node.name,
            )
            yield note(passed_on(device.node), detail)


def kernels_nfc_driver(specs: Sequence[ReaderSpec], root: Path) -> Iterator[Finding]:
    if any(spec.kind == "pcsc" for spec in specs) and (root / "sys/module/pn533_usb").exists():
        detail = worded(
            "the system's own NFC driver, pn533_usb, takes the reader away. The installer blocks "
            "it: restart the box"
        )
        yield broken(passed_on("PC/SC"), detail)


def _none_found(auto: ReaderSpec, settings: Settings, table: RunningTable | None) -> Worded:
    advice = worded(
        "no reader is found. Plug one in, open /reader on the table's page, and tap a card"
    )
    try:
        if not table:  # a running one is trying the RC522 itself
            probe(default_reader(auto), settings.pins.rc522_reset)
    except ReaderError as error:
        return worded("{advice}. For an RC522: {error}", advice=advice, error=error)
    return advice


def real_tap(
    specs: Sequence[ReaderSpec], settings: Settings, folder: Path, table: RunningTable | None
) -> Finding:
    """Waits for a card on any of the readers."""
    if table and any(map(table.reader, specs)):
        revision, deadline = table.state()["revision"], time.monotonic() + TAP_WITHIN
        while time.monotonic() < deadline:
            if (state := table.state())["revision"] != revision:
                return ok(_TAP, worded("the table answered: {said}", said=state["said"]))
            time.sleep(0.2)
        return broken(_TAP, _NO_TAP)
    taps: SimpleQueue[str] = SimpleQueue()
    with ExitStack() as stopping:
        for spec in specs:
            reader = Reader(
                spec,
                on_tap=lambda tag: taps.put(tag.uid),
                on_crowd=lambda: None,
                report=lambda *_: None,
                reset_pin=settings.pins.rc522_reset,
            )
            reader.start()
            stopping.callback(reader.stop)
        try:
            uid = taps.get(timeout=TAP_WITHIN)
        except Empty:
            return broken(_TAP, _NO_TAP)
    card = None
    with suppress(TablehandError):  # the database has a finding of its own
        card = stored_deck(folder).get(uid)
    title = Term(card_title(card)) if card else worded("not enrolled")
    return ok(_TAP, joined(": ", [uid, title]))


def _part_of(spec: ReaderSpec) -> Worded:
    return worded("reader {spec}", spec=spec.text)


def _held_by_a_table(spec: ReaderSpec) -> bool:
    """Whether any running table has this device open, even one with another data folder."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if b"tablehand\0run\0" in (process / "cmdline").read_bytes() and any(
                link.resolve() == Path(spec.device) for link in (process / "fd").iterdir()
            ):
                return True
    return False
