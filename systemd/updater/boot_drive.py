"""Finds Tablehand on the card's boot drive, and leaves a note there that any computer can read."""

import re
import shutil
import tomllib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from . import system

NOTE = system.BOOT / "tablehand-status.txt"
HOTSPOT = system.ROOT / "etc/NetworkManager/system-connections/tablehand-hotspot.nmconnection"
_UNREADABLE = (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error)

Folder = Path | zipfile.Path


class Copy(NamedTuple):
    """A copy of Tablehand's source, in a folder or in a ZIP."""

    version: str
    folder: Folder


def newest() -> Copy | None:
    """The highest version on the drive. It goes by the contents, since people rename files."""
    found: list[Copy] = []
    for path in _visible(system.BOOT):
        with suppress(*_UNREADABLE):
            is_zip = path.name.lower().endswith(".zip") and path.is_file()
            found += copies_in(zipfile.Path(str(path)) if is_zip else path)
    return max(found, key=lambda copy: system.in_order(copy.version), default=None)


def copies_in(folder: Folder, depth: int = 2) -> Iterator[Copy]:
    """A code host wraps the source in a folder, and Windows unpacks that into one more."""
    if (folder / "systemd/install.sh").exists():
        project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        if project["name"] == "tablehand":
            yield Copy(project["version"], folder)
    elif depth and folder.is_dir():
        for inner in _visible(folder):
            yield from copies_in(inner, depth - 1)


def unpack(copy: Copy) -> None:
    """Puts the copy's files into system.SOURCE."""
    system.remove(system.SOURCE)
    try:
        _copy_folder(copy.folder, system.SOURCE)
    except _UNREADABLE as error:
        raise system.Failed(f"Tablehand could not be copied from the card: {error}") from error


def _copy_folder(folder: Folder, target: Path) -> None:
    target.mkdir(parents=True)
    for path in _visible(folder):
        if path.is_dir():
            _copy_folder(path, target / path.name)
        else:
            with path.open("rb") as source, (target / path.name).open("wb") as file:
                shutil.copyfileobj(source, file)


def _visible(folder: Folder) -> list[Folder]:
    """Leaves out hidden files, such as a Mac's "._" files and its bin, and a ZIP's way up, ".."."""
    paths: list[Folder] = [*folder.iterdir()]
    return [
        path for path in paths if path.name and not path.name.startswith((".", "__MACOSX", "$"))
    ]


def leave_note(text: str) -> None:
    """Writes the note, and adds how to reach the hotspot. A full drive must not stop an install."""
    with suppress(OSError):
        profile = dict(re.findall(r"(?m)^(ssid|psk)=(.*)$", HOTSPOT.read_text()))
        if len(profile) == 2:
            text += (
                "\n\nWhere the box finds no Wi-Fi that it knows, it opens its own:\n"
                f"  network   {profile['ssid']}\n  password  {profile['psk']}\n"
                f"  page      http://10.42.0.1:{system.port()}"
            )
    with suppress(OSError, system.Failed):
        # The drive has no journal, so each needless write is a needless risk.
        if not NOTE.exists() or NOTE.read_text(errors="replace") != text + "\n":
            system.write(NOTE, text + "\n")
