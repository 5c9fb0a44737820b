"""Checks and inspects a database without changing it, also while its table runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tablehand.games.flip.description import Description
from tablehand.model.wording import worded
from tablehand.settings import Choices
from tablehand.storage import rows
from tablehand.storage.database import Damaged, connect, has_checksums, reading, version_of
from tablehand.storage.folder import database_in, noted_revision
from tablehand.storage.live.snapshot import read_revision, read_totals
from tablehand.storage.migrations import MIGRATIONS
from tablehand.table.state import Deck


def check(connection: sqlite3.Connection) -> None:
    """Raises Damaged if anything is wrong. An older format's rows are left to its migration."""
    verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise Damaged(" ".join(verdict.split()))
    check_layout(connection)
    if not has_checksums(connection):
        return
    for table in rows.TABLES:
        for row in connection.execute(f"SELECT * FROM {table}"):
            rows.read_any(table, row)
    if rows.NOW.get(connection) is None:
        raise Damaged(worded("the stored table is missing"))
    (games,) = connection.execute("SELECT count(*) FROM games").fetchone()
    if games != read_totals(connection).games:
        raise Damaged(worded("the games do not match their count"))


def check_layout(connection: sqlite3.Connection) -> None:
    if _layout(connection) != layout_of_format(version_of(connection)):
        raise Damaged(worded("its tables are not Tablehand's"))


def layout_of_format(version: int) -> dict[str, str]:
    with closing(connect(":memory:")) as empty:
        for migration in MIGRATIONS[:version]:
            migration(empty)
        return _layout(empty)


def _layout(connection: sqlite3.Connection) -> dict[str, str]:
    query = r"SELECT name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite\_%' ESCAPE '\'"
    return dict(connection.execute(query))


def in_use(folder: Path) -> bool:
    """Whether the folder has a database, or has had one."""
    return database_in(folder).exists() or noted_revision(folder) > 0


def find_damage(folder: Path, thoroughly: bool = True) -> Damaged | None:
    reached = noted_revision(folder)  # read first, since a running table moves on
    try:
        with reading(database_in(folder)) as connection:
            if thoroughly:
                check(connection)
            if has_checksums(connection):
                check_revision(connection, reached)
    except Damaged as damage:
        return damage
    return None


def read_choices(database: Path) -> Choices:
    with reading(database) as connection:
        return rows.CHOICES.get(connection) or {}


def read_made_games(database: Path) -> tuple[Description, ...]:
    with reading(database) as connection:
        return (has_checksums(connection) and rows.MADE.get(connection)) or ()


def read_deck(database: Path) -> Deck:
    with reading(database) as connection:
        return {sticker.uid: sticker.card for _, sticker in rows.DECK.between(connection)}


def check_revision(connection: sqlite3.Connection, at_least: int) -> None:
    if (missing := at_least - read_revision(connection)) > 0:
        raise Damaged(worded("its newest changes are missing: {count} in all", count=missing))
