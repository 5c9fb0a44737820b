"""Finds Tablehand on the card's boot drive, and unpacks it."""

import shutil
import tomllib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from . import system
from .words import Text, worded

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

Folder = Path | zipfile.Path


class Copy(NamedTuple):
    """A copy of Tablehand's source, in a folder or in a ZIP."""

    version: str
    folder: Folder


class Faulty(ValueError):
    """A copy that names no version which Python's packaging can order."""


def newest(after: str = "0") -> tuple[Copy | None, list[Text]]:
    """The highest whole version on the drive, and why any file was skipped.

    It goes by the contents, since people rename files.
    """
    found: list[Copy] = []
    skipped = []
    for path in sorted(_visible(system.BOOT), key=str):
        try:
            found += _newer_in(Path(str(path)), after)
        except _UNREADABLE as error:
            if "tablehand" in path.name.lower() or not isinstance(
                error, zipfile.BadZipFile | OSError
            ):
                skipped.append(_problem(path.name, error))
    return max(found, key=lambda copy: system.in_order(copy.version), default=None), skipped


def copies_in(folder: Folder) -> Iterator[Copy]:
    for source in _sources_in(folder):
        text = (source / "pyproject.toml").read_text(encoding="utf-8-sig")
        try:
            project = tomllib.loads(text)["project"]
            if project["name"] == "tablehand":
                yield Copy(str(system.in_order(project["version"])), source)
        except (ValueError, KeyError, TypeError) as error:
            raise Faulty(error) from error


def unpack(copy: Copy) -> None:
    """Puts the copy's files into system.SOURCE."""
    system.remove(system.SOURCE)
    try:
        _copy_folder(copy.folder, system.SOURCE)
    except _UNREADABLE as error:
        raise system.Failed(f"Tablehand could not be copied from the card: {error}") from error


def unpack_own_copy() -> bool:
    """Fills system.OWN_COPY from the copy that this program came from. Returns whether it could."""
    own = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("*.py")}
    for path in _visible(system.BOOT):
        with suppress(*_UNREADABLE):
            for source in _sources_in(_opened(Path(str(path)))):
                if all((source / "systemd/updater" / one).read_bytes() == own[one] for one in own):
                    system.remove(system.OWN_COPY)
                    for part in ("systemd", "device"):
                        _copy_folder(source / part, system.OWN_COPY / part)
                    return True
    return False


def _sources_in(folder: Folder, depth: int = 2) -> Iterator[Folder]:
    """A code host wraps the source in a folder, and Windows unpacks that into one more."""
    if (folder / "systemd/install.sh").exists():
        yield folder
    elif depth and folder.is_dir():
        for inner in _visible(folder):
            yield from _sources_in(inner, depth - 1)


def _opened(path: Path) -> Folder:
    return zipfile.Path(path) if path.suffix.lower() == ".zip" and path.is_file() else path


def _newer_in(path: Path, version: str) -> list[Copy]:
    copies = copies_in(opened := _opened(path))
    newer = [one for one in copies if system.in_order(one.version) > system.in_order(version)]
    if newer and isinstance(opened, zipfile.Path) and opened.root.testzip():
        raise zipfile.BadZipFile
    return newer


def _problem(name: str, error: Exception) -> Text:
    if isinstance(error, NotImplementedError):
        problem = worded(
            "{name} is packed in a way that the box cannot read. Copy the ZIP as it was downloaded."
        )
    elif isinstance(error, RuntimeError):
        problem = worded("{name} has a password. Copy the ZIP as it was downloaded.")
    elif isinstance(error, Faulty):
        problem = worded("{name} has a faulty version ({error}), so it was skipped.")
    else:
        problem = worded("{name} is not whole, so it was skipped. Copy it again.")
    return problem._replace(fields={"name": name, "error": error})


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
