"""Builds a new database from every row of a damaged one that can still be read."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from typing import Any, NamedTuple

from tablehand.games.registry import Games
from tablehand.model.wording import joined, worded
from tablehand.storage import rows, stored
from tablehand.storage.database import Damaged
from tablehand.storage.history.recording import recount
from tablehand.storage.live.snapshot import read_totals
from tablehand.storage.migrations import MIGRATIONS
from tablehand.storage.migrations.upgrading import migrate
from tablehand.storage.rows import RawRow
from tablehand.storage.safety.checking import layout_of_format
from tablehand.system.signs_of_life import alive

_READ_ERRORS = (sqlite3.Error, UnicodeDecodeError)
_NOT_NEEDED = ("log", "fame")  # nothing reads the log, and format 1's totals are counted anew
_NAMES = {
    "kept": worded("the game on the table, settings, or your own games"),
    "deck": worded("stickers"),
    "people": worded("names"),
    "games": worded("finished games"),
    "steps": worded("the moves of a game"),
}


class Loss(NamedTuple):
    tables: frozenset[str]

    @property
    def only_history(self) -> bool:
        return self.tables <= {"games", "steps", "checkpoints"}

    def __str__(self) -> str:
        names = [name for table, name in _NAMES.items() if table in self.tables]
        if not names:
            return ""
        return worded("Some of these could not be read: {parts}.", parts=joined("; ", names))


def salvage(source: sqlite3.Connection | None, fresh: sqlite3.Connection, games: Games) -> Loss:
    version = _format_by_tables(source)
    fresh.execute("BEGIN")
    for migration in MIGRATIONS[:version]:
        migration(fresh)
    fresh.execute(f"PRAGMA user_version={version}")
    tables = [table for table in layout_of_format(version) if table not in _NOT_NEEDED]
    for table in tables:
        fresh.execute(f"DELETE FROM {table}")
    lost = {table for table in tables if not (source and _copy(source, fresh, table, version))}
    fresh.execute("COMMIT")
    lost |= migrate(fresh, games)
    fresh.execute("BEGIN")
    lost |= _drop_impossible_rows(fresh) | _mark_lost_games(fresh)
    if rows.NOW.get(fresh) is None:
        rows.NOW.put(fresh, stored.Now())
        lost.add("kept")
    recount(fresh)
    fresh.execute("COMMIT")
    return Loss(frozenset(lost))


def _format_by_tables(source: sqlite3.Connection | None) -> int:
    """Works out the format from the table names, since the number in the header may be damaged."""
    names: set[str] = set()
    if source:
        with suppress(*_READ_ERRORS):
            source.execute("PRAGMA writable_schema=ON")  # reads past a table that makes no sense
            names = {name for (name,) in source.execute("SELECT name FROM sqlite_master")}
    versions = range(len(MIGRATIONS), 0, -1)
    if not names:
        return versions[0]
    return min(versions, key=lambda version: len(names ^ layout_of_format(version).keys()))


def _copy(source: sqlite3.Connection, fresh: sqlite3.Connection, table: str, version: int) -> bool:
    """Copies the readable rows of one table. Returns whether that was all of them."""
    columns = [column[1] for column in fresh.execute(f"PRAGMA table_info({table})")]
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
    whole = True
    for row in _readable_rows(source, table, columns[0]):
        alive()
        if not row or len(row) != len(columns) or (version > 1 and not rows.is_intact(table, row)):
            whole = False
            continue
        with suppress(sqlite3.IntegrityError):
            fresh.execute(insert, row)
    return whole and _has_sound_pages(source, table)


def _has_sound_pages(source: sqlite3.Connection, table: str) -> bool:
    """Checks the table's pages, since a damaged one can hide rows without any query failing."""
    with suppress(*_READ_ERRORS):
        return bool(source.execute(f"PRAGMA quick_check({table})").fetchone() == ("ok",))
    return False


def _readable_rows(source: sqlite3.Connection, table: str, key: str) -> Iterator[RawRow | None]:
    """Yields every row that can be read, some perhaps twice, and None if any were skipped."""

    def walk(comparison: str, bound: Any) -> Iterator[RawRow]:
        order = "DESC" if comparison == "<" else "ASC"
        query = f"SELECT * FROM {table} WHERE {key} {comparison} ? ORDER BY {key} {order} LIMIT 1"
        seen = set()
        with suppress(*_READ_ERRORS):
            while (row := source.execute(query, (bound,)).fetchone()) and row[0] not in seen:
                seen.add(bound := row[0])
                yield row

    reached: Any = -1
    try:
        for row in source.execute(f"SELECT * FROM {table}"):
            reached = row[0]
            yield row
        return
    except _READ_ERRORS:
        yield None
    # A query stops at a damaged page. So jump past it, ever further, and then read backwards.
    leap = 1
    while isinstance(reached, int) and reached + leap < rows.LAST_KEY:
        beyond = next(walk(">", reached + leap - 1), None)
        if beyond is None or not isinstance(beyond[0], int) or beyond[0] <= reached:
            leap *= 2
            continue
        yield beyond
        yield from walk("<", beyond[0])
        reached, leap = beyond[0], 1
        for row in walk(">", reached):
            reached = max(reached, row[0]) if isinstance(row[0], int) else reached
            yield row
    yield from walk("<", "\U0010ffff")  # sorts after every key, be it a number or text


def _drop_impossible_rows(fresh: sqlite3.Connection) -> set[str]:
    impossible = []
    for table in rows.TABLES:
        for row in fresh.execute(f"SELECT * FROM {table}"):
            try:
                rows.read_any(table, row)
            except Damaged:
                impossible.append((table, row[0]))
    for table, key in impossible:
        fresh.execute(f"DELETE FROM {table} WHERE key = ?", (key,))
    return {table for table, _ in impossible}


def _mark_lost_games(fresh: sqlite3.Connection) -> set[str]:
    """Adds an empty row for each lost game, so that the history shows that it is missing."""
    found = {key for (key,) in fresh.execute("SELECT key FROM games")}
    expected = read_totals(fresh).games if rows.TOTALS.get(fresh) else max(found, default=0)
    missing = min(max(expected - len(found), 0), 1_000_000)
    for key in islice((key for key in count(1) if key not in found), missing):
        rows.GAMES.put(fresh, key, None)
    return {"games"} if missing else set()
