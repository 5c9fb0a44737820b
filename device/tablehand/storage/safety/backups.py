"""Writes and restores backups. A backup is a checked database with the settings file inside."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from tablehand.games.registry import Games
from tablehand.model.errors import TablehandError
from tablehand.model.text import too_large
from tablehand.model.wording import worded
from tablehand.settings import Layers
from tablehand.storage.database import (
    CannotSave,
    Damaged,
    cannot_save,
    connect,
    has_checksums,
    has_log,
    reading,
    version_of,
)
from tablehand.storage.folder import DATABASE, note_revision
from tablehand.storage.history.recording import last_id
from tablehand.storage.live.snapshot import Loaded, read_table, read_totals, write_table
from tablehand.storage.migrations.format_1 import seal_is_broken
from tablehand.storage.migrations.upgrading import copy_in_todays_format
from tablehand.storage.rows import SETTINGS_FILE, TOTALS
from tablehand.storage.safety.checking import check, check_layout
from tablehand.storage.safety.copies import (
    LOG_MARK,
    REWRITING,
    WITHOUT_LOG,
    Copies,
    first_bytes,
    make_copies_whole,
    uses_a_log,
)
from tablehand.storage.safety.salvage import Loss, salvage
from tablehand.storage.safety.scratch import Scratch, scratch_in
from tablehand.table.apply import apply
from tablehand.table.commands import Announce
from tablehand.table.state import SetUpState, Table

SIZE_LIMIT = 1_000_000_000
SETTINGS_COPY = "settings-from-backup.toml"
# Half of what can be stored, so that a restored table can go on counting.
_HIGHEST_REVISION, _HIGHEST_MATCH_NUMBER = 2**52, 2**35
# How zip, gzip, bzip2, xz, 7-Zip and RAR files begin.
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!")


class Prepared(NamedTuple):
    """A backup that has been checked, in a scratch file of the data folder."""

    scratch: Scratch
    loaded: Loaded


def write_backup(source: Path, target: Path, games: Games, settings_text: str = "") -> Loss | None:
    """Writes a backup, also during a game. If only the history is damaged, returns the loss."""
    if target.exists() and target.samefile(source):
        raise TablehandError(f"{target} is the table's own database; name another file")
    try:
        _write_checked_copy(source, target, games, settings_text)
    except Damaged:
        with scratch_in(target.parent) as repaired:
            with reading(source) as damaged:
                loss = salvage(damaged, repaired.connection, games)
            if loss.only_history:
                _write_checked_copy(repaired.path, target, games, settings_text)
                return loss
        raise
    return None


def write_daily_copy(folder: Path, games: Games) -> None:
    """Makes or refreshes today's copy. Raises Damaged rather than replace a good copy."""
    copies = Copies(folder)
    copies.folder.mkdir(exist_ok=True)
    with REWRITING:
        target = copies.todays() or copies.new_name("daily")
        _write_checked_copy(folder / DATABASE, target, games, "")
        copies.drop_old_days()


@contextmanager
def prepared(source: Path, folder: Path, games: Games, settings: Layers) -> Iterator[Prepared]:
    """Checks and upgrades a backup for `put_in_place`. This is slow, but play can go on."""
    with ExitStack() as closing:
        try:
            _check_size(source)
            if first_bytes(source).startswith(_ARCHIVES):
                raise TablehandError(
                    worded("this file is zipped. Unpack it, and restore the backup that is inside")
                )
            scratch = closing.enter_context(scratch_in(folder))
            with reading(source) as original:
                check_layout(original)
                if version_of(original) == 1 and seal_is_broken(original):
                    raise Damaged(worded("it has changed since it was made"))
                copy_in_todays_format(original, scratch, games)
            loaded = read_table(scratch.connection, games, settings)
            table = loaded.table
            if table.revision > _HIGHEST_REVISION or table.next_number > _HIGHEST_MATCH_NUMBER:
                raise Damaged(worded("it counts further than any table has played"))
        except Damaged as error:
            raise TablehandError(
                worded("this is not a sound backup ({error}); nothing was changed", error=error)
            ) from None
        yield Prepared(scratch, loaded)
    make_copies_whole(folder)


def warning_about(source: Path) -> str | None:
    """A warning, if this is no backup but a copy of a table's own file, made without its log."""
    if has_log(source) or not uses_a_log(source):
        return None
    return (
        "That was a copy of the database, not a backup. If the table was on when it was copied, "
        "its newest changes may be missing. They are in tablehand.db-wal: `tablehand restore` "
        "takes that too if it lies beside the copy, under the copy's name with -wal added."
    )


def put_in_place(
    backup: Prepared, least_revision: int, settings: Layers
) -> tuple[Table, Path | None]:
    """Swaps the backup in for the closed database. Returns the table, and the old file if any.

    What protects the box under its present `settings` stays, and no game's number is used again.
    """
    scratch, (table, notice) = backup
    folder, connection = scratch.path.parent, scratch.connection
    table = apply(table, Announce(notice)) if notice else table
    table = table._replace(revision=max(table.revision, least_revision))
    table = table.with_settings(table.settings.as_protected_as(settings.now))
    table = table._replace(setup=SetUpState("finished"))  # a restore sets a wiped box up
    settings_text, totals = SETTINGS_FILE.get(connection), read_totals(connection)
    with suppress(TablehandError), reading(folder / DATABASE) as present:
        totals.last_id = max(totals.last_id, last_id(present) if has_checksums(present) else 0)
    connection.execute("BEGIN")
    TOTALS.put(connection, totals)
    write_table(connection, table, None)
    connection.execute("INSERT OR IGNORE INTO log VALUES (?, 'Restore', '')", (table.revision,))
    SETTINGS_FILE.delete(connection)
    connection.execute("COMMIT")
    if settings_text:
        (folder / SETTINGS_COPY).write_text(settings_text, encoding="utf-8")
    else:
        (folder / SETTINGS_COPY).unlink(missing_ok=True)  # it came with an earlier backup
    scratch.replace_database(aside := Copies(folder).new_name("replaced"))
    note_revision(folder, table.revision)
    return table, aside if aside.exists() else None


def _write_checked_copy(source: Path, target: Path, games: Games, settings_text: str) -> None:
    with scratch_in(target.parent) as scratch:
        with reading(source) as original:
            copy_in_todays_format(original, scratch, games)
        if settings_text:
            SETTINGS_FILE.put(scratch.connection, settings_text)
        _check_size(scratch.path)
        scratch.save_as(target)


def _check_size(backup: Path) -> None:
    try:
        if backup.stat().st_size > SIZE_LIMIT:
            raise too_large(worded("a backup"), SIZE_LIMIT)
    except OSError as error:
        raise TablehandError(f"cannot read {backup}: {error.strerror}") from None


def open_backup(
    folder: Path, games: Games, settings_text: str, check_storage: Callable[[], object]
) -> IO[bytes]:
    """Makes a backup to download. `check_storage` asks the table to repair a damaged database."""
    database = folder / DATABASE
    try:
        with _temporary_path(folder) as path:
            with suppress(Damaged):
                if write_backup(database, path, games, settings_text) is None:
                    return path.open("rb")
            check_storage()
            write_backup(database, path, games, settings_text)
            return path.open("rb")
    except CannotSave:  # a full or failing disk is just when a backup is wanted
        return _backup_in_memory(database, settings_text)


def open_copy(copy: Path) -> IO[bytes]:
    """A copy to download, as one file. A damaged one is given just as it was found."""
    with suppress(Damaged):
        if has_log(copy):
            return _backup_in_memory(copy, "")
    return copy.open("rb")


@contextmanager
def saved_upload(upload: IO[bytes], folder: Path) -> Iterator[Path]:
    with _temporary_path(folder) as path:
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(upload, file)
        except OSError as error:
            raise cannot_save(folder / DATABASE, error) from None
        yield path


def _backup_in_memory(database: Path, settings_text: str) -> IO[bytes]:
    with reading(database) as original, closing(connect(":memory:")) as copy:
        original.backup(copy)
        check(copy)
        if settings_text:
            SETTINGS_FILE.put(copy, settings_text)
        backup = io.BytesIO(copy.serialize())
    backup.getbuffer()[LOG_MARK] = WITHOUT_LOG  # a database in memory has no pragma for this
    return backup


@contextmanager
def _temporary_path(folder: Path) -> Iterator[Path]:
    """A path in the data folder, since a Pi's /tmp may use up its memory."""
    try:
        place = tempfile.TemporaryDirectory(prefix="tablehand-", suffix=".partial", dir=folder)
    except OSError as error:
        raise cannot_save(folder / DATABASE, error) from None
    with place as name:
        yield Path(name, "backup")
