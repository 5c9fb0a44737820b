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
# A ZIP that is encrypted raises RuntimeError, and so does one that is packed with Deflate64.
_UNREADABLE = (
    OSError,
    ValueError,
    KeyError,
    EOFError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)
_WAYS_IN = "\n\nTo reach the box"

Folder = Path | zipfile.Path


class Copy(NamedTuple):
    """A copy of Tablehand's source, in a folder or in a ZIP."""

    version: str
    folder: Folder


class Faulty(ValueError):
    """A copy that names no version which Python's packaging can order."""


def newest(after: str = "0") -> tuple[Copy | None, list[str]]:
    """The highest whole version on the drive, and why any file was skipped.

    It goes by the contents, since people rename files.
    """
    found: list[Copy] = []
    skipped = []
    for path in _visible(system.BOOT):
        try:
            found += _newer_in(Path(str(path)), after)
        except _UNREADABLE as error:
            if "tablehand" in path.name.lower() or not isinstance(
                error, zipfile.BadZipFile | OSError
            ):
                skipped.append(f"{path.name} {_problem(error)}")
    return max(found, key=lambda copy: system.in_order(copy.version), default=None), sorted(skipped)


def copies_in(folder: Folder, depth: int = 2) -> Iterator[Copy]:
    """A code host wraps the source in a folder, and Windows unpacks that into one more."""
    if (folder / "systemd/install.sh").exists():
        text = (folder / "pyproject.toml").read_text(encoding="utf-8-sig")
        try:
            project = tomllib.loads(text)["project"]
            if project["name"] == "tablehand":
                yield Copy(str(system.in_order(project["version"])), folder)
        except (ValueError, KeyError, TypeError) as error:
            raise Faulty(error) from error
    elif depth and folder.is_dir():
        for inner in _visible(folder):
            yield from copies_in(inner, depth - 1)


def _newer_in(path: Path, version: str) -> list[Copy]:
    archive = zipfile.ZipFile(path) if path.suffix.lower() == ".zip" and path.is_file() else None
    copies = copies_in(zipfile.Path(archive) if archive else path)
    newer = [one for one in copies if system.in_order(one.version) > system.in_order(version)]
    if newer and archive and archive.testzip():
        raise zipfile.BadZipFile
    return newer


def _problem(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return "is packed in a way that the box cannot read. Copy the ZIP as it was downloaded."
    if isinstance(error, RuntimeError):
        return "has a password. Copy the ZIP as it was downloaded."
    if isinstance(error, Faulty):
        return f"has a faulty version ({error}), so it was skipped."
    return "is not whole, so it was skipped. Copy it again."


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


def refresh_note() -> None:
    """Keeps the news, and brings the ways in up to date."""
    with suppress(OSError):
        news = NOTE.read_text(errors="replace") if NOTE.exists() else "Tablehand is installed."
        leave_note(re.split(f"{_WAYS_IN}|\n\nWhere the box", news)[0].rstrip())


def leave_note(text: str) -> None:
    """Writes the note, and adds how to reach the box. A full drive must not stop an install."""
    ways = []
    # Whoever holds the card owns the box, and in walk-up mode has no other way to a lost code.
    if re.fullmatch(r"\d{6}", code := system.table_says("access.json", "code")):
        ways.append(f"At its last start, the control code was {code}.")
    with suppress(OSError):
        profile = dict(re.findall(r"(?m)^(ssid|psk)=(.*)$", HOTSPOT.read_text()))
        if len(profile) == 2:
            ways.append(
                "Where the box finds no Wi-Fi that it knows, it opens its own:\n"
                f"  network   {profile['ssid']}\n  password  {profile['psk']}\n"
                f"  page      http://10.42.0.1:{system.port()}"
            )
    if ways:
        text += "\n".join([_WAYS_IN, *ways])
    with suppress(OSError, system.Failed):
        # The drive has no journal, so each needless write is a needless risk.
        if not NOTE.exists() or NOTE.read_text(errors="replace") != text + "\n":
            system.write(NOTE, text + "\n")
