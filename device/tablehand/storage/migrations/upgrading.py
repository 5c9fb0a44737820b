"""Brings a copy of an older database to today's format. The original is never written to."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tablehand.games.registry import Games
from tablehand.model.errors import TablehandError
from tablehand.storage.database import (
    Damaged,
    cannot_save,
    is_current,
    is_damage,
    reading,
    version_of,
)
from tablehand.storage.folder import DATABASE
from tablehand.storage.history.recording import recount
from tablehand.storage.migrations import MIGRATIONS
from tablehand.storage.migrations.completing import complete_records
from tablehand.storage.safety.checking import check
from tablehand.storage.safety.scratch import PAGE_SIZE, Scratch, scratch_in


class UpgradeFailed(TablehandError):
    """A migration failed because of a bug in Tablehand, and not because of the data."""


def migrate(copy: sqlite3.Connection, games: Games) -> set[str]:
    """Upgrades the copy in place. Returns the names of the tables that had unreadable rows."""
    unreadable: set[str] = set()
    if (version := version_of(copy)) == len(MIGRATIONS):
        return unreadable
    try:
        copy.execute("BEGIN")
        for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
            unreadable |= migration(copy)
            copy.execute(f"PRAGMA user_version={number}")
        complete_records(copy, games)
        recount(copy)
        copy.execute("COMMIT")
        copy.execute(f"PRAGMA page_size={PAGE_SIZE}")
        copy.execute("VACUUM")
        check(copy)
    except Exception as error:
        if isinstance(error, sqlite3.Error) and not is_damage(error):
            raise  # such as a full disk
        raise UpgradeFailed(
            f"the data could not be upgraded from format {version} ({type(error).__name__}: "
            f"{error}). It was left untouched, and the Tablehand that wrote it still opens it"
        ) from None
    return unreadable


def copy_in_todays_format(source: sqlite3.Connection, scratch: Scratch, games: Games) -> None:
    """Copies and upgrades a database. Raises Damaged if any of it cannot be read."""
    if unreadable := _upgraded_copy(source, scratch, games):
        raise Damaged(f"rows of {' and '.join(sorted(unreadable))} cannot be read")


@contextmanager
def readable_today(path: Path, games: Games) -> Iterator[Path]:
    """For a command that only reads: the file itself, or an upgraded copy that is thrown away."""
    with reading(path) as source:
        current = is_current(source)
    if current:
        yield path
        return
    with tempfile.TemporaryDirectory() as name:
        with scratch_in(Path(name)) as scratch, reading(path) as source:
            _upgraded_copy(source, scratch, games)
            scratch.save_as(Path(name, DATABASE))
        yield Path(name, DATABASE)


def _upgraded_copy(source: sqlite3.Connection, scratch: Scratch, games: Games) -> set[str]:
    try:
        scratch.copy_of(source)
        check(scratch.connection)
        return migrate(scratch.connection, games)
    except sqlite3.Error as error:
        if is_damage(error):
            raise
        raise cannot_save(scratch.path, error) from None
