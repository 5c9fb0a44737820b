"""Backups on their way to and from a phone or a program."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from tablehand.games.registry import Games
from tablehand.storage.database import CannotSave, Damaged, cannot_save, connect, reading
from tablehand.storage.folder import DATABASE
from tablehand.storage.rows import SETTINGS_FILE
from tablehand.storage.safety.backups import write_backup
from tablehand.storage.safety.checking import check
from tablehand.storage.safety.whole_files import LOG_MARK, WITHOUT_LOG


def open_backup(
    folder: Path, games: Games, settings_text: str, check_storage: Callable[[], object]
) -> IO[bytes]:
    """A backup to download. `check_storage` has the running table mend a damaged database."""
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


@contextmanager
def saved_upload(upload: IO[bytes], folder: Path) -> Iterator[Path]:
    with _temporary_path(folder) as path:
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(upload, file)
        except OSError as error:
            raise cannot_save(path, error) from None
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
    """In the data folder, since a Pi's /tmp may be in its memory."""
    try:
        place = tempfile.TemporaryDirectory(prefix="tablehand-", suffix=".partial", dir=folder)
    except OSError as error:
        raise cannot_save(folder / DATABASE, error) from None
    with place as name:
        yield Path(name, "backup")
