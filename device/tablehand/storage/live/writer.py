"""The one connection that writes. Each command is one synced transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded
from tablehand.storage.database import (
    CannotRead,
    Damaged,
    cannot_save,
    is_damage,
    open_for_writing,
    reading,
)
from tablehand.storage.folder import DATABASE, note_revision
from tablehand.storage.history import recording
from tablehand.storage.live.snapshot import write_table
from tablehand.storage.safety.checking import check, check_revision
from tablehand.table.commands import Command
from tablehand.table.state import Table

_encode = msgspec.json.Encoder(enc_hook=str).encode


def log_command(connection: sqlite3.Connection, revision: int, command: Command) -> None:
    row = (revision, command.__struct_config__.tag, _encode(command).decode())
    # It replaces, as a commit that reported failure may have reached the disk all the same.
    connection.execute("INSERT OR REPLACE INTO log VALUES (?, ?, ?)", row)


class Writer:
    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE
        self.connection: sqlite3.Connection | None = None
        self._saved: Table | None = None  # None if it is not known just what the database holds
        self._as_left: dict[int, tuple[int, int]] = {}

    def save(self, before: Table, after: Table, command: Command | None) -> None:
        self.notice_interference(before.revision)
        with self._writing(before.revision) as connection:
            connection.execute("BEGIN IMMEDIATE")
            if command:
                log_command(connection, after.revision, command)
            write_table(connection, after, self._saved)
            recording.update_history(connection, before, after)
            connection.execute("COMMIT")
        self._saved = after
        self._as_left = self._file_states()  # so that a change by anyone else will show
        note_revision(self.path.parent, after.revision)

    def notice_interference(self, revision: int) -> None:
        """Raises Damaged if the files were removed, swapped or damaged since the last commit."""
        if self.connection is None or (states := self._file_states()) == self._as_left:
            return
        if list(states) != list(self._as_left):
            raise Damaged(worded("its file was removed or replaced while the table ran"))
        self.check(revision)
        self._as_left = states

    def check(self, revision: int) -> None:
        try:
            with reading(self.path) as connection:
                check(connection)
                check_revision(connection, revision)
        except CannotRead as error:
            raise cannot_save(self.path, error) from None
        except TablehandError as error:  # also a file from a newer Tablehand, or a log cut short
            raise Damaged(str(error)) from None

    def close(self) -> None:
        if self.connection:
            with suppress(sqlite3.Error):
                self.connection.close()
        self.connection = self._saved = None

    @contextmanager
    def _writing(self, revision: int) -> Iterator[sqlite3.Connection]:
        try:
            if self.connection is None:
                with reading(self.path) as connection:
                    check_revision(connection, revision)
                self.connection = open_for_writing(self.path)
            yield self.connection
        except BaseException as error:
            # Closing rolls back. And a file that was opened read-only stays so until reopened.
            self.close()
            if not isinstance(error, sqlite3.Error | OSError | CannotRead):
                raise
            raise (
                Damaged(str(error)) if is_damage(error) else cannot_save(self.path, error)
            ) from None

    def _file_states(self) -> dict[int, tuple[int, int]]:
        """The size and time of change of the database and of its log, by inode."""
        states = {}
        for path in (self.path, Path(f"{self.path}-wal")):
            with suppress(OSError):
                found = path.stat()
                states[found.st_ino] = (found.st_size, found.st_mtime_ns)
        return states
