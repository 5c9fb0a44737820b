"""Checks every part, and says how to fix each fault. It changes nothing."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tablehand.access import client
from tablehand.doctor import data, devices, installation, machine, pins, sound
from tablehand.doctor.findings import Finding, broken, note, passed_on
from tablehand.games.registry import installed_games
from tablehand.inputs.readers import ReaderSpec, parse_spec
from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded
from tablehand.settings import Settings
from tablehand.system.machine import machine_root

Instruct = Callable[[str], None]


def examine(
    folder: Path, settings: Settings, instruct: Instruct | None, root: Path | None = None
) -> Iterator[Finding]:
    """Runs the checks. `instruct` tells a person at the terminal what to do next."""
    root = root or machine_root()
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

    tries_default_reader = not specs or any(spec.kind == "auto" for spec in specs)
    remembered = data.found_readers(folder, settings)
    specs = devices.readers_in_use(specs, remembered, settings, table, root)
    uses_spi = any(spec.uses_spi or spec.kind == "auto" for spec in specs)
    yield from machine.check(root, uses_spi)
    if machine.is_pi(root):
        yield from installation.wifi(root)
        yield from pins.serial_port(specs, root)
        yield installation.libraries()
        yield sound.memory()
    yield pins.clashes(settings.pins, specs, uses_spi or tries_default_reader, root)
    yield from pins.colour_lights(settings.lights, bool(table), root)
    yield from data.check(folder)
    readers = list(devices.readers(specs, settings, table, machine.is_pi(root), root))
    yield from (finding for _, finding in readers)
    yield from devices.kernels_nfc_driver(specs, root)
    yield from devices.unused_devices(specs, root)
    yield from sound.order_of_speakers(settings)
    if table:
        for finding in table.parts():
            speaks = (finding.part, finding.status) == ("voice", "ok")
            yield sound.voice_in_use(folder, settings) if speaks else finding
    else:
        yield from sound.try_each(folder, settings)
        yield from pins.try_each(settings.pins, instruct)
    working = [spec for spec, finding in readers if finding.status == "ok" and spec.kind != "none"]
    if instruct and working:
        instruct("Tap any card on the reader now.")
        yield devices.real_tap(working, settings, folder, table)
