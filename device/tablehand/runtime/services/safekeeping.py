"""Backups, the copies on the box, restoring and erasing, for a paired phone or the API token."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import IO

from tablehand.model.people import PersonId
from tablehand.runtime.dispatcher import Dispatcher
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import JobQueue
from tablehand.runtime.upkeep import Upkeep
from tablehand.storage import clock
from tablehand.storage.folder import DATABASE
from tablehand.storage.live.saved_table import SavedTable
from tablehand.storage.safety import backups, contents
from tablehand.system.machine import give_back_memory
from tablehand.table.commands import Erase
from tablehand.table.public import Update
from tablehand.table.records import Copy
from tablehand.table.replies import awaited
from tablehand.table.state import Table


class Safekeeping:
    backup_limit = backups.SIZE_LIMIT

    def __init__(
        self,
        queue: JobQueue,
        dispatcher: Dispatcher,
        upkeep: Upkeep,
        saved: SavedTable,
        publisher: Publisher,
        settings_text: str,
        adopt_readers: Callable[[tuple[str, ...]], None],
    ) -> None:
        self._queue, self._dispatcher, self._saved = queue, dispatcher, saved
        self._publisher, self._adopt_readers = publisher, adopt_readers
        self._folder, self._copies, self._settings_text = saved.folder, saved.copies, settings_text
        self._check_storage = partial(queue.call, partial(upkeep.check_storage, thoroughly=True))
        # A copy that was read for a restore before an erasing would bring the names back.
        self._restoring_or_erasing = threading.Lock()

    def today(self) -> str:
        return clock.today()

    def backup(self) -> IO[bytes]:
        games = self._table.games
        return backups.open_backup(self._folder, games, self._settings_text, self._check_storage)

    def restore(self, upload: IO[bytes], warn: Callable[[str], None]) -> str | None:
        """Gives the file that holds what was replaced."""
        with backups.saved_upload(upload, self._folder) as source:
            if doubt := backups.warning_about(source):
                warn(doubt)
            return self._restore(source)

    def copies(self) -> Sequence[Copy]:
        return contents.list_copies(self._folder)

    def open_copy(self, name: str) -> IO[bytes]:
        return backups.open_copy(self._copies.named(name))

    def restore_copy(self, name: str) -> None:
        self._restore(self._copies.named(name))

    def delete_copy(self, name: str) -> None:
        with self._restoring_or_erasing:
            self._queue.call(partial(self._saved.delete_copy, name))
        self._queue.call(self._publisher.refresh)

    def dismiss_damage(self) -> Update:
        self._queue.call(self._saved.dismiss_damage)
        self._queue.call(self._publisher.refresh)
        return self._publisher.newest.update

    def person_called(self, name: str) -> PersonId:
        return contents.person_called(self._folder, self._table.roster, name)

    def mentions(self, name: str) -> Sequence[str]:
        return contents.mentions(self._folder / DATABASE, name)

    def erase(self, command: Erase, may_delete: Callable[[Sequence[Copy]], None]) -> None:
        """`may_delete` gets the copies that would go, and raises if nobody has agreed to that."""
        with self._restoring_or_erasing:
            may_delete(self.copies())
            self._dispatcher.send(command)
        give_back_memory()

    @property
    def _table(self) -> Table:
        return self._publisher.newest.table

    def _restore(self, source: Path) -> str | None:
        table = self._table
        with (
            self._restoring_or_erasing,
            backups.prepared(source, self._folder, table.games, table.settings) as backup,
        ):
            replaced = self._queue.call(partial(self._put_in_place, backup))
        give_back_memory()
        self._adopt_readers(self._table.settings.now.table.found_readers)
        return str(replaced) if replaced else None

    def _put_in_place(self, backup: backups.Prepared) -> Path | None:
        replaced = self._saved.restore(backup)
        self._publisher.say(awaited(self._saved.table))
        return replaced
