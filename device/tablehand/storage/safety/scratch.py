"""Builds a database in a temporary file, and moves it into place only once it is complete."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from tablehand.storage.database import (
    MOVING,
    Damaged,
    cannot_save,
    connect,
    is_damage,
)
from tablehand.storage.folder import COPIES, DATABASE, NEXT
from tablehand.system.signs_of_life import alive

PAGE_SIZE = 1024  # a tap changes three pages, so small ones spare the memory card
_PAGES_AT_A_TIME = 1000


class Scratch(NamedTuple):
    path: Path
    connection: sqlite3.Connection

    def copy_of(self, source: sqlite3.Connection) -> None:
        source.backup(self.connection, pages=_PAGES_AT_A_TIME, progress=lambda *_: alive())
        self.connection.execute("PRAGMA journal_mode=MEMORY")  # the source may have a WAL

    def save_as(self, target: Path) -> None:
        self.connection.close()
        _sync(self.path)
        self.path.replace(target)
        _sync(target.parent)

    def replace_database(self, aside: Path) -> None:
        """Atomically makes this the folder's database, and moves the old one to `aside`."""
        folder = self.path.parent
        (folder / COPIES).mkdir(exist_ok=True)
        # Switching later would have to wait until nobody is reading the history.
        self.connection.execute("PRAGMA journal_mode=WAL")
        # Once the file has this name, the next start finishes what a power cut interrupts.
        self.save_as(successor := folder / f"{NEXT}{aside.name}")
        try:
            finish_replacing(folder)
        except OSError:
            if (folder / DATABASE).exists():
                successor.unlink()
            raise


@contextmanager
def scratch_in(folder: Path) -> Iterator[Scratch]:
    try:
        handle, name = tempfile.mkstemp(prefix="tablehand-", suffix=".partial", dir=folder)
    except OSError as error:
        raise cannot_save(folder / DATABASE, error) from None
    os.close(handle)
    path = Path(name)
    try:
        with closing(connect(path)) as connection:
            for pragma in (
                f"page_size={PAGE_SIZE}",
                "journal_mode=MEMORY",
                "synchronous=OFF",
                "cache_size=-256",
                "secure_delete=ON",  # an old backup's settings must not linger in a free page
            ):
                connection.execute(f"PRAGMA {pragma}")
            yield Scratch(path, connection)
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        raise (Damaged(str(error)) if is_damage(error) else cannot_save(path, error)) from None
    finally:
        path.unlink(missing_ok=True)


def finish_replacing(folder: Path) -> None:
    """Completes a pending swap. It only renames, so it works however damaged the old file is."""
    database = folder / DATABASE
    for successor in folder.glob(f"{NEXT}*.db"):
        aside = folder / COPIES / successor.name.removeprefix(NEXT)
        aside.parent.mkdir(exist_ok=True)
        with MOVING:
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{database}{suffix}").rename(f"{aside}{suffix}")
            _sync(aside.parent)
            successor.rename(database)
        _sync(folder)


def remove_leftovers(folder: Path) -> None:
    """Removes the scratch files that a power cut left behind, and 2.1.0's note of an erasing."""
    patterns = ("tablehand-*.partial*", f"{COPIES}/*.partial*", "erasing.json")
    for partial in (path for pattern in patterns for path in folder.glob(pattern)):
        with suppress(OSError):
            shutil.rmtree(partial) if partial.is_dir() else partial.unlink()


def _sync(path: Path) -> None:
    # A folder that may be written but not read, or one on a FAT stick, cannot be synced.
    with suppress(OSError) if path.is_dir() else nullcontext():
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
