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
from tablehand.runtime.saving import Saving
from tablehand.storage import clock
from tablehand.storage.folder import DATABASE
from tablehand.storage.safety import backups, contents
from tablehand.storage.safety.copies import Copies
from tablehand.table.commands import Erase
from tablehand.table.public import Update
from tablehand.table.records import Copy
from tablehand.table.state import Table


class Safekeeping:
    backup_limit = backups.SIZE_LIMIT

    def __init__(
        self,
        queue: JobQueue,
        dispatcher: Dispatcher,
        saving: Saving,
        publisher: Publisher,
        folder: Path,
        settings_text: str,
        adopt_readers: Callable[[tuple[str, ...]], None],
    ) -> None:
        self._queue, self._dispatcher, self._saving = queue, dispatcher, saving
        self._publisher, self._adopt_readers = publisher, adopt_readers
        self._folder, self._copies, self._settings_text = folder, Copies(folder), settings_text
        # A copy that was read for a restore before an erasing would bring the names back.
        self._restoring_or_erasing = threading.Lock()

    def today(self) -> str:
        return clock.today()

    def backup(self) -> IO[bytes]:
        check_storage = partial(self._queue.call, lambda: self._saving.check(thoroughly=True))
        games = self._table.games
        return backups.open_backup(self._folder, games, self._settings_text, check_storage)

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
            self._queue.call(partial(self._saving.delete_copy, name))

    def dismiss_damage(self) -> Update:
        self._queue.call(self._saving.dismiss_damage)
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

    @property
    def _table(self) -> Table:
        return self._publisher.newest.table

    def _restore(self, source: Path) -> str | None:
        table = self._table
        with (
            self._restoring_or_erasing,
            backups.prepared(source, self._folder, table.games, table.settings) as backup,
        ):
            replaced = self._queue.call(partial(self._saving.restore, backup))
        self._adopt_readers(self._table.settings.now.table.found_readers)
        return str(replaced) if replaced else None
