"""Checks every part, and says how to mend each fault. It changes nothing."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tablehand.access import client
from tablehand.doctor import data, devices, libraries, machine, network, pins, sound
from tablehand.doctor.findings import Finding, broken, note, passed_on
from tablehand.games.registry import installed_games
from tablehand.inputs.readers import ReaderSpec, parse_spec
from tablehand.inputs.readers.plugged import device_root
from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded
from tablehand.settings import Settings

Coach = Callable[[str], None]


def examine(
    folder: Path, settings: Settings, coach: Coach | None, root: Path | None = None
) -> Iterator[Finding]:
    """`coach` tells a person at the terminal what to do. `root` holds /dev, /proc and /boot."""
    root = root or device_root()
    specs: list[ReaderSpec] = []
    try:
        installed_games().checked_rules(settings.table.rules)
        specs = [parse_spec(text) for text in settings.table.readers]
    except TablehandError as error:
        yield broken(worded("settings"), passed_on(error))
    for problem in installed_games().problems:
        detail = worded("{problem} Update or uninstall its package", problem=problem)
        yield broken(worded("games"), detail)
    table = None
    try:
        if url := client.running_url(folder):
            table = devices.RunningTable(folder, url)
            detail = worded("it is running and holds its devices, so they are not opened twice")
            yield note(worded("table"), detail)
    except TablehandError as error:
        detail = worded("{error}. Restart it: sudo systemctl restart tablehand", error=error)
        yield broken(worded("table"), detail)
        return

    looks_for_rc522 = not specs or any(spec.kind == "auto" for spec in specs)
    remembered = data.found_readers(folder, settings)
    specs = devices.readers_in_use(specs, remembered, settings, table, root)
    uses_spi = any(spec.kind in ("rc522", "auto") for spec in specs)
    yield from machine.check(root, uses_spi)
    if machine.is_pi(root):
        yield from network.check(root)
        yield from pins.serial_port(specs, root)
        yield libraries.check()
        yield sound.memory()
    yield pins.clashes(settings.pins, specs, uses_spi or looks_for_rc522, root)
    yield from data.check(folder)
    readers = list(devices.readers(specs, settings, table, machine.is_pi(root), root))
    yield from (finding for _, finding in readers)
    yield from devices.unused_devices(specs, root)
    yield from sound.order_of_speakers(settings)
    if table:
        yield from table.parts()
    else:
        yield from sound.try_each(folder, settings)
        yield from pins.try_each(settings.pins, coach)
    working = [spec for spec, finding in readers if finding.status == "ok" and spec.kind != "none"]
    if coach and working:
        coach("Tap any card on the reader now.")
        yield devices.real_tap(working, settings, folder, table)
