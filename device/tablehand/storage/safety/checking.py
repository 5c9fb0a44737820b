"""The one check of a database: at start-up, for doctor, and as a backup is written or restored."""

import sqlite3
from contextlib import closing

from tablehand.model.wording import worded
from tablehand.storage import rows
from tablehand.storage.database import Damaged, connect, is_current, version_of
from tablehand.storage.live.people import read_totals
from tablehand.storage.migrations import MIGRATIONS


def check(connection: sqlite3.Connection) -> None:
    """Raises Damaged. The rows of an older format are checked by its migration."""
    verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise Damaged(" ".join(verdict.split()))
    check_layout(connection)
    if not is_current(connection):
        return
    for table in rows.TABLES:
        for row in connection.execute(f"SELECT * FROM {table}"):
            rows.read_any(table, row)
    if rows.NOW.get(connection) is None:
        raise Damaged(worded("the stored table is missing"))
    if (
        connection.execute("SELECT count(*) FROM games").fetchone()[0]
        != read_totals(connection).games
    ):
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
