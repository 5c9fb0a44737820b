"""Reads and writes rows. In every table but the log, a row is a key, JSON and a checksum."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from tablehand.games.flip.description import Description
from tablehand.model.wording import worded
from tablehand.storage import stored
from tablehand.storage.database import CannotSave, Damaged

Shape = TypeVar("Shape")
RawRow = tuple[Any, ...]

LAST_KEY = 2**63 - 1
_encode = msgspec.json.Encoder(enc_hook=str).encode  # the hook meets only subclasses of str


def is_intact(table: str, row: RawRow) -> bool:
    return len(row) == 3 and isinstance(row[1], str) and row[2] == _checksum(table, *row[:2])


class Rows(Generic[Shape]):
    """The rows of one table. Reading a row that has changed since it was written raises Damaged."""

    def __init__(self, table: str, shape: Any) -> None:
        self.table = table
        self._decode = msgspec.json.Decoder(shape).decode

    def put(self, connection: sqlite3.Connection, key: int, value: Shape) -> None:
        """Writes a row. Raises CannotSave for a value that could not be read back."""
        try:
            self._decode(text := _encode(value).decode())
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise CannotSave(
                worded("that cannot be stored ({error}); nothing was changed", error=error)
            ) from None
        connection.execute(
            f"INSERT INTO {self.table} VALUES (?, ?, ?) "
            "ON CONFLICT (key) DO UPDATE SET value = excluded.value, crc = excluded.crc",
            (key, text, _checksum(self.table, key, text)),
        )

    def get(self, connection: sqlite3.Connection, key: int) -> Shape | None:
        return next((value for _, value in self.between(connection, key, key)), None)

    def between(
        self, connection: sqlite3.Connection, first: int = 0, last: int = LAST_KEY
    ) -> Iterator[tuple[int, Shape]]:
        query = f"SELECT * FROM {self.table} WHERE key BETWEEN ? AND ? ORDER BY key"
        return ((row[0], self.read(row)) for row in connection.execute(query, (first, last)))

    def holding(
        self, connection: sqlite3.Connection, *one_of_each: Sequence[str]
    ) -> Iterator[tuple[int, Shape]]:
        """The rows whose JSON has a text of each list. It spares decoding all the others."""
        tests = (" OR ".join(["instr(value, ?)"] * len(texts)) for texts in one_of_each)
        query = f"SELECT * FROM {self.table} WHERE ({') AND ('.join(tests)}) ORDER BY key"
        found = connection.execute(query, [text for texts in one_of_each for text in texts])
        return ((row[0], self.read(row)) for row in found)

    def delete(self, connection: sqlite3.Connection, first: int, last: int = LAST_KEY) -> None:
        connection.execute(f"DELETE FROM {self.table} WHERE key BETWEEN ? AND ?", (first, last))

    def last_key(self, connection: sqlite3.Connection) -> int:
        return int(connection.execute(f"SELECT max(key) FROM {self.table}").fetchone()[0] or 0)

    def read(self, row: RawRow) -> Shape:
        if not is_intact(self.table, row):
            raise Damaged(
                worded("row {row} of {table} fails its checksum", row=row[0], table=self.table)
            )
        try:
            value: Shape = self._decode(row[1])
        except (msgspec.MsgspecError, RecursionError) as error:
            raise Damaged(
                worded(
                    "row {row} of {table} is impossible: {error}",
                    row=row[0],
                    table=self.table,
                    error=error,
                )
            ) from None
        return value


class Kept(Generic[Shape]):
    """One row of the table `kept`, in which each row has a shape of its own."""

    def __init__(self, key: int, shape: Any) -> None:
        self.key, self.rows = key, Rows[Shape]("kept", shape)

    def put(self, connection: sqlite3.Connection, value: Shape) -> None:
        self.rows.put(connection, self.key, value)

    def get(self, connection: sqlite3.Connection) -> Shape | None:
        return self.rows.get(connection, self.key)

    def delete(self, connection: sqlite3.Connection) -> None:
        self.rows.delete(connection, self.key, self.key)


NOW = Kept[stored.Now](1, stored.Now)
EARLIER = Kept[stored.Earlier](2, stored.Earlier)
ENROLMENTS = Kept[stored.Enrolments](3, stored.Enrolments)
CHOICES = Kept[dict[str, Any]](4, dict[str, Any])
WINS = Kept[tuple[tuple[int, int], ...]](5, tuple[tuple[stored.Count, stored.PersonId], ...])
TOTALS = Kept[stored.Totals](6, stored.Totals)
SETTINGS_FILE = Kept[str](7, str)  # only in a backup
TOLD = Kept[tuple[tuple[int, str], ...]](8, tuple[tuple[stored.PersonId, str], ...])
MADE = Kept[tuple[Description, ...]](9, tuple[Description, ...])

DECK = Rows[stored.Sticker]("deck", stored.Sticker)
PEOPLE = Rows[stored.Person]("people", stored.Person)
GAMES = Rows[stored.Game | None]("games", stored.Game | None)  # None marks a game that was lost
STEPS = Rows[str]("steps", str)
CHECKPOINTS = Rows[stored.Checkpoint]("checkpoints", stored.Checkpoint)

_KEPT: list[Kept[Any]] = [
    NOW,
    EARLIER,
    ENROLMENTS,
    CHOICES,
    WINS,
    TOTALS,
    SETTINGS_FILE,
    TOLD,
    MADE,
]
_BY_KEY = {kept.key: kept.rows for kept in _KEPT}
_UNKNOWN = Rows[Any]("kept", Any)
_BY_TABLE: dict[str, Rows[Any]] = {
    one.table: one for one in (DECK, PEOPLE, GAMES, STEPS, CHECKPOINTS)
}
TABLES = ("kept", *_BY_TABLE)


def read_any(table: str, row: RawRow) -> object:
    return (_BY_TABLE.get(table) or _BY_KEY.get(row[0], _UNKNOWN)).read(row)


def _checksum(table: str, key: object, text: str) -> int:
    """Includes the table and the key, so that a row in the wrong place fails too."""
    return zlib.crc32(f"{table} {key} {text}".encode())
