"""Saves the running table, and tells the players when the disk will not take it."""

from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.runtime.publisher import Publisher
from tablehand.storage.database import CannotSave
from tablehand.storage.folder import is_on_trial, refuse_on_trial
from tablehand.storage.live.saved_table import SavedTable
from tablehand.storage.safety.backups import Prepared
from tablehand.table.commands import Command
from tablehand.table.messages import Say
from tablehand.table.public import STORAGE
from tablehand.table.replies import awaited
from tablehand.table.state import Table


class Saving:
    """Call its methods only on the queue's thread."""

    def __init__(self, saved: SavedTable, publisher: Publisher) -> None:
        self._saved, self._publisher, self._health = saved, publisher, publisher.health
        self.restores = 0  # a tap that was made before a restore must not count after it

    @property
    def table(self) -> Table:
        return self._saved.table

    @property
    def is_on_trial(self) -> bool:
        return is_on_trial(self._saved.folder)

    def save(self, table: Table, command: Command | None) -> None:
        if command and self.is_on_trial:
            self._publisher.refuse(Say.UPDATING())
            refuse_on_trial(self._saved.folder)
        try:
            self._saved.commit(table, command)
        except CannotSave as error:
            self._health.note(STORAGE, str(error))
            self._publisher.refuse(Say.CANNOT_SAVE() if command else Say.CANNOT_SAVE_YET())
            raise
        self._health.note(STORAGE, None)

    def check(self, thoroughly: bool = False) -> None:
        """Looks for damage to the database, and retries a disk that has been failing."""
        damage = self._saved.damage
        try:
            self._saved.watch(thoroughly)
            if not self._health.can_save:
                self._saved.commit(self.table)
        except TablehandError as error:
            if self._health.can_save:
                self._health.note(STORAGE, str(error))
                self._publisher.refuse(Say.CANNOT_SAVE_YET())
            return
        if self._health.note(STORAGE, None) or damage != self._saved.damage:
            self._publisher.refresh()

    def restore(self, backup: Prepared) -> Path | None:
        """Puts a backup in place, and gives the file that holds what it replaced."""
        refuse_on_trial(self._saved.folder)
        replaced = self._saved.restore(backup)
        self.restores += 1
        self._publisher.say(awaited(self.table))
        return replaced

    def delete_copy(self, name: str) -> None:
        refuse_on_trial(self._saved.folder)
        self._saved.delete_copy(name)
        self._publisher.refresh()

    def dismiss_damage(self) -> None:
        refuse_on_trial(self._saved.folder)
        self._saved.dismiss_damage()
        self._publisher.refresh()
