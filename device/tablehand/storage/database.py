"""Opens the database for reading or writing, and defines its errors."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from tablehand.model.errors import TablehandError, Unavailable
from tablehand.model.wording import worded
from tablehand.storage.migrations import MIGRATIONS
from tablehand.storage.migrations.format_1 import APPLICATION_ID
from tablehand.system.signs_of_life import alive

# SQLite opens a file and its log by name, so no thread may do that while they are being moved.
MOVING = threading.Lock()

_STEPS_BETWEEN_SIGNS_OF_LIFE = 50_000
_TO_READ = ("BEGIN", "PRAGMA user_version")  # the first read decides what the transaction sees
_TO_WRITE = ("PRAGMA journal_mode=WAL", "PRAGMA synchronous=FULL", "PRAGMA cache_size=-256")


class Damaged(Unavailable):
    """SQLite or a checksum says that the data is not what was written."""


class CannotSave(Unavailable):
    """A write failed. Nothing was changed, and the same change may work later."""


class CannotRead(Unavailable):
    """The disk could not be read. The data itself may be fine."""


def is_damage(error: Exception) -> bool:
    if isinstance(error, OSError | CannotRead):
        return False
    # Our SQL is valid, so even a general SQL error means that the file is damaged.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    return code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cannot_save(path: Path, error: Exception) -> CannotSave:
    return CannotSave(
        worded(
            "Cannot save in {folder}: {error}. Is the disk full or read-only?",
            folder=path.parent,
            error=error,
        )
    )


def connect(target: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        target,
        uri=isinstance(target, str),
        isolation_level=None,
        timeout=1,
        check_same_thread=False,
    )
    # Invalid UTF-8 should fail only its own row's checksum, and not the whole query.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    connection.set_progress_handler(alive, _STEPS_BETWEEN_SIGNS_OF_LIFE)
    return connection


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens a consistent, read-only view. It works on a full or read-only disk too."""
    try:
        with closing(open_read_only(path)) as connection:
            if not (version := version_of(connection)):
                raise Damaged(worded("it is not a Tablehand database"))
            if version > len(MIGRATIONS):
                raise TablehandError(
                    worded(
                        "{path} is from a newer Tablehand (format {version}; this one reads up to "
                        "{newest}). It was left untouched: upgrade Tablehand to open it",
                        path=path,
                        version=version,
                        newest=len(MIGRATIONS),
                    )
                )
            connection.execute("PRAGMA cache_size=-256")
            yield connection
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error):
            raise Damaged(str(error)) from None
        raise CannotRead(worded("cannot read {path}: {error}", path=path, error=error)) from None


def is_there(path: Path) -> bool:
    """Like `Path.exists`, but it waits if a restore is swapping the file just now."""
    with MOVING:
        return path.exists()


def log_of(path: Path) -> Path:
    """SQLite keeps a database's newest changes in this file, its write-ahead log."""
    return Path(f"{path.resolve()}-wal")


def has_log(path: Path) -> bool:
    try:
        return log_of(path).stat().st_size > 0
    except OSError:
        return False


def open_read_only(path: Path) -> sqlite3.Connection:
    """Opens a connection that keeps showing the data as it is now, even if the file is replaced."""
    with MOVING:
        uri = path.resolve().as_uri()
        try:
            if not path.stat().st_size:
                raise Damaged(worded("the file is empty"))
        except FileNotFoundError:
            raise Damaged(worded("the file has gone")) from None
        try:
            return _opened(f"{uri}?mode=ro", _TO_READ)
        except sqlite3.Error as error:
            if is_damage(error):
                raise
        # SQLite could not write the index of its log. It can keep that in memory instead, and it
        # needs none if there is no log.
        without_writing = "mode=ro&readonly_shm=1" if has_log(path) else "immutable=1"
        return _opened(f"{uri}?{without_writing}", _TO_READ)


def open_for_writing(path: Path) -> sqlite3.Connection:
    with MOVING:  # on a full disk, a reader that opened meanwhile would share this one's failure
        return _opened(f"{path.resolve().as_uri()}?mode=rw", _TO_WRITE)


def version_of(connection: sqlite3.Connection) -> int:
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    return max(int(connection.execute("PRAGMA user_version").fetchone()[0]), 0) if ours else 0


def has_checksums(connection: sqlite3.Connection) -> bool:
    """Whether today's code can check and read its rows, even before an upgrade."""
    return version_of(connection) >= 2


def is_current(connection: sqlite3.Connection) -> bool:
    return version_of(connection) == len(MIGRATIONS)


def _opened(uri: str, statements: tuple[str, ...]) -> sqlite3.Connection:
    connection = connect(uri)
    try:
        for statement in statements:
            connection.execute(statement)
    except sqlite3.Error:
        connection.close()
        raise
    return connection
