"""The table together with its database. A change is on disk before anyone can see it."""

import logging
from pathlib import Path

from tablehand.games.registry import Games
from tablehand.settings import Layers
from tablehand.storage.database import Damaged, cannot_save, is_current, reading
from tablehand.storage.folder import noted_revision, refuse_on_trial
from tablehand.storage.live.snapshot import Loaded, read_table
from tablehand.storage.live.writer import Writer
from tablehand.storage.migrations.upgrading import copy_in_todays_format, migrate
from tablehand.storage.safety import backups, erasing, recovery
from tablehand.storage.safety.checking import check, check_revision, in_use
from tablehand.storage.safety.copies import Copies, make_copies_whole
from tablehand.storage.safety.scratch import finish_replacing, remove_leftovers, scratch_in
from tablehand.table.apply import new_table
from tablehand.table.commands import Command, Erase
from tablehand.table.state import Table

CHECKED_AT_START = 1_000_000  # bytes; a larger file is checked once the table is running

log = logging.getLogger(__name__)


class SavedTable:
    """Loads and saves the table. The caller must hold the data folder's lock."""

    def __init__(self, folder: Path, games: Games, settings: Layers) -> None:
        games.checked_rules(settings.now.table.rules)
        self.folder, self.copies = folder, Copies(folder)
        self.writer = Writer(folder)
        self.checked = True
        self.restores = 0  # a tap that was made before a restore must not count after it
        self.damage: str | None = None
        self.good_copy: Path | None = None  # on offer after damage, until someone chooses
        try:
            finish_replacing(folder)
        except OSError as error:
            raise cannot_save(self.writer.path, error) from None
        remove_leftovers(folder)
        erasing.finish_erasing(folder)
        self._exists = in_use(folder)
        try:
            loaded = (
                self._load(games, settings) if self._exists else Loaded(new_table(games, settings))
            )
        except Damaged as cause:
            table = recovery.recover_at_start(self.writer, cause, games, settings)
            loaded = Loaded(table, "data-lost")
        self.table, self.notice = loaded
        make_copies_whole(folder)
        self._read_damage()

    def commit(self, table: Table, command: Command | None = None) -> None:
        """Saves the table, and logs the command that led to it."""
        if command:
            refuse_on_trial(self.folder)
        if not self._exists:
            self._create()
        try:
            self._save(table, command)
        except Damaged as cause:
            self._recover(cause)
            self._save(table, command)
        self.table = table

    def watch(self, thoroughly: bool = False) -> None:
        """Rebuilds the database if it is missing or damaged. It is slow only if `thoroughly`."""
        try:
            self.writer.notice_interference(self.table.revision)
            if thoroughly:
                self.writer.check(self.table.revision)
        except Damaged as cause:
            self._recover(cause)
            self.commit(self.table)

    def restore(self, backup: backups.Prepared) -> Path | None:
        """Replaces the data with a backup. Returns the file that holds the old data, if any."""
        refuse_on_trial(self.folder)
        self.writer.close()
        self.table, replaced = backups.put_in_place(
            backup, self.table.revision + 1, self.table.settings
        )
        self._exists = True
        self.restores += 1
        self.dismiss_damage()
        return replaced

    def dismiss_damage(self) -> None:
        refuse_on_trial(self.folder)
        recovery.dismiss_damage(self.folder)
        self.damage = self.good_copy = None

    def delete_copy(self, name: str) -> None:
        refuse_on_trial(self.folder)
        try:
            self.copies.delete(self.copies.named(name))
        except OSError as error:
            raise cannot_save(self.writer.path, error) from None
        self._read_damage()  # it may have been the copy on offer

    def close(self) -> None:
        self.writer.close()

    def _save(self, table: Table, command: Command | None) -> None:
        if isinstance(command, Erase):
            erasing.erase(self.writer, self.table, table, command)
            self.dismiss_damage()  # the copies that its report speaks of are gone
        else:
            self.writer.save(self.table, table, command)

    def _load(self, games: Games, settings: Layers) -> Loaded:
        self._upgrade(games)
        with reading(self.writer.path) as connection:
            self.checked = self.writer.path.stat().st_size < CHECKED_AT_START
            if self.checked:
                check(connection)
            check_revision(connection, noted_revision(self.folder))
            return read_table(connection, games, settings)

    def _upgrade(self, games: Games) -> None:
        with reading(self.writer.path) as original:
            if is_current(original):
                return
        with scratch_in(self.folder) as scratch:
            with reading(self.writer.path) as original:
                copy_in_todays_format(original, scratch, games)
            scratch.replace_database(aside := self.copies.new_name("original"))
        log.warning("The data was upgraded. The original is kept as %s.", aside)

    def _create(self) -> None:
        """Builds the database in a scratch file, so that an empty file always means damage."""
        with scratch_in(self.folder) as scratch:
            migrate(scratch.connection, self.table.games)
            scratch.save_as(self.writer.path)
        self._exists = True

    def _recover(self, cause: Damaged) -> None:
        recovery.recover_in_play(self.writer, cause, self.table)
        self._read_damage()

    def _read_damage(self) -> None:
        self.damage = recovery.damage_report(self.folder)
        self.good_copy = self.copies.newest("offered")
