"""The data folder's lock, and its small files."""

import fcntl
import json
import os
import re
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tablehand.model.errors import TablehandError, Unavailable
from tablehand.model.wording import worded

DATABASE = "tablehand.db"
NEXT = f"{DATABASE}.next-"  # a whole database that is about to take the place of that one
COPIES = "copies"
RUNNING = "running.json"
REVISION = "revision"
PHRASES = "voice/phrases"
_OURS = re.compile(
    r"tablehand\.db.*|(access|running|damage)\.json|settings-from-backup\.toml"
    r"|revision|copies|voice"
)


class InUse(TablehandError):
    pass


def database_in(folder: Path) -> Path:
    """The database to read. If a power cut interrupted a swap, that is the new file."""
    return next(iter(folder.glob(f"{NEXT}*.db")), folder / DATABASE)


def is_on_trial(folder: Path) -> bool:
    """Whether the updater holds a copy of this data, to go back to if this version fails.

    Going back would lose any change, so none is taken meanwhile. See systemd/updater/switch.py.
    """
    return os.path.lexists(f"{folder}-updater/undo")


def refuse_on_trial(folder: Path) -> None:
    if is_on_trial(folder):
        raise Unavailable(
            worded("the table is being updated, so nothing was changed. Try again in a minute")
        )


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise TablehandError(f"cannot use {folder} for the data: {error.strerror}") from None


@contextmanager
def locked(folder: Path, patience: float = 0.0) -> Iterator[None]:
    """Locks the folder itself, which needs no writing and ends with the process. Raises InUse."""
    make_folder(folder)
    handle = os.open(folder, os.O_RDONLY)
    try:
        deadline = time.monotonic() + patience
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if time.monotonic() >= deadline:
                raise InUse(
                    f"another table is already running on the data in {folder}; "
                    "stop it first, or give this one its own --data"
                )
            time.sleep(0.05)
        with suppress(OSError):
            (folder / RUNNING).unlink()
        yield
    finally:
        os.close(handle)


def running_table(folder: Path) -> dict[str, Any] | None:
    """The running table's address: None if no table runs, and empty while one is starting."""
    if not folder.is_dir():
        return None
    try:
        with locked(folder):
            return None
    except InUse:
        return read_json(folder / RUNNING) or {}


def read_json(path: Path) -> dict[str, Any] | None:
    try:
        data = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return data if isinstance(data, dict) else None


def write_json(path: Path, data: dict[str, Any]) -> None:
    """Writes the file atomically, readable only by its owner."""
    handle, name = tempfile.mkstemp(prefix="tablehand-", suffix=".partial", dir=path.parent)
    try:
        with os.fdopen(handle, "w") as stream:
            json.dump(data, stream)
            stream.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def hand_back(folder: Path) -> None:
    """Gives our files back to the folder's owner, after a command that was run with sudo."""
    if os.geteuid() != 0 or not folder.is_dir() or (owner := folder.stat()).st_uid == 0:
        return
    for where, folders, files, parent in os.fwalk(str(folder)):
        if where == str(folder):
            folders[:], files = (list(filter(_OURS.fullmatch, names)) for names in (folders, files))
        for name in (*folders, *files):
            with suppress(OSError):
                os.chown(name, owner.st_uid, owner.st_gid, dir_fd=parent, follow_symlinks=False)


def note_revision(folder: Path, revision: int) -> None:
    """Notes the revision outside the database, so that lost changes can be detected."""
    with suppress(OSError):
        handle = os.open(folder / REVISION, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.pwrite(handle, _line(revision), 0)
        finally:
            os.close(handle)


def noted_revision(folder: Path) -> int:
    with suppress(OSError, ValueError):
        with (folder / REVISION).open("rb") as file:
            line = file.readline(100)
        if line == _line(revision := int(line[:20])):
            return revision
    return 0


def _line(revision: int) -> bytes:
    digits = b"%020d" % revision
    return b"%s %08x\n" % (digits, zlib.crc32(digits))
