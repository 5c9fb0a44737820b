"""Switches to a version that was built beside the old one, and back if it is not healthy.

The folder UNDO is the one record that a switch is unproven. It appears whole, by a rename, before
anything changes. While it exists, tablehand-undo-update.service runs this module before the table
starts. It runs the copy in UNDO, so the way back depends on nothing of the new version.
The table looks for UNDO too, and takes no change while it exists, so going back loses nothing.
"""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

from . import status, system, table
from .system import DATA

NEW = system.PROGRAM.with_suffix(".new")
OLD = system.PROGRAM.with_suffix(".old")
UNDO = system.WORK / "undo"
SCRAP = system.WORK / "scrap"  # UNDO while it is being made or removed


SPARE_ROOM = 20_000_000  # bytes


class Rejected(system.Failed):
    """The new version itself is at fault, so trying it again would not help."""


def build() -> None:
    """Installs system.SOURCE into a copy of the program. The copy brings the plug-ins along."""
    tidy()
    system.run("cp", "--archive", system.PROGRAM, NEW)
    system.install(system.SOURCE / "systemd", "--build-beside")
    # pip wrote the folder's present name into the first line of each command that it installed.
    for command in (NEW / "bin").iterdir():
        if not command.is_symlink() and command.is_file():
            first, end, rest = command.read_bytes().partition(b"\n")
            command.write_bytes(first.replace(bytes(NEW), bytes(system.PROGRAM)) + end + rest)
    system.run("sync")


def switch() -> None:
    """Raises if the new version fails. By then the old one and its data are back."""
    try:
        table.stop()
        _prepare_undo()
        system.PROGRAM.rename(OLD)
        NEW.rename(system.PROGRAM)
        _install_system_files()
        table.start()
        table.prove_healthy()
    except (system.Failed, OSError) as error:
        had_its_chance = UNDO.exists() and _has_room()
        undo()
        raise (Rejected if had_its_chance else system.Failed)(str(error)) from error
    _forget_undo()


def undo() -> None:
    """Brings back the old program and its data. After a power cut it can simply run again."""
    if UNDO.exists():
        table.stop()
        if OLD.exists():
            system.remove(system.PROGRAM)
            OLD.rename(system.PROGRAM)
        system.remove(*_data_files())
        system.run("cp", "--archive", f"{UNDO}/data/.", DATA)
        with suppress(system.Failed):  # the table may well start without this, so try it
            _install_system_files()
        _forget_undo()
    table.start()


def tidy() -> None:
    system.remove(NEW, OLD, SCRAP)


def _has_room() -> bool:
    """Whether a new version could write the database anew, as it does to upgrade it."""
    needed = SPARE_ROOM + 2 * sum(path.stat().st_size for path in DATA.glob("tablehand.db*"))
    return shutil.disk_usage(DATA).free > needed


def _data_files() -> list[Path]:
    """All but the voices, which are large, and hold nothing that cannot be made again."""
    return [path for path in DATA.iterdir() if path.name != "voice"]


def _prepare_undo() -> None:
    SCRAP.mkdir(mode=0o700)
    system.run("cp", "--archive", Path(__file__).parent, SCRAP)
    (SCRAP / "data").mkdir()
    # Copying "data/." back also copies the folder's own owner and mode.
    system.run("chown", f"--reference={DATA}", SCRAP / "data")
    system.run("chmod", f"--reference={DATA}", SCRAP / "data")
    # This is the table's own lock, so no `tablehand` command changes the data behind the copy.
    lock = os.open(DATA, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for path in _data_files():
            system.run("cp", "--archive", path, SCRAP / "data")
        system.run("sync")
        SCRAP.rename(UNDO)
    finally:
        os.close(lock)
    system.run("sync")


def _forget_undo() -> None:
    system.run("sync")
    UNDO.rename(SCRAP)
    system.run("sync")
    # At once, since a name that is erased from now on would stay there.
    system.remove(SCRAP / "data")


def _install_system_files() -> None:
    """Each version carries its own units and rules, and the installer that puts them in place."""
    for package in system.installed_package():
        system.install(package / "share/systemd", "--files-only")


if __name__ == "__main__":
    undo()
    status.write("interrupted", status.read().version)
    tidy()
