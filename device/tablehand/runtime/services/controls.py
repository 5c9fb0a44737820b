"""What a paired phone, or a program with the token, may do. Every change goes through the queue."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import IO

from tablehand.formats.deckfile import SIZE_LIMIT, format_deck, parse_deck
from tablehand.model.errors import TablehandError
from tablehand.model.people import PersonId
from tablehand.model.wording import worded
from tablehand.runtime import requests
from tablehand.runtime.dispatcher import Dispatcher
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import JobQueue
from tablehand.runtime.saving import Saving
from tablehand.runtime.upkeep import Upkeep
from tablehand.storage.database import reading
from tablehand.storage.folder import DATABASE
from tablehand.storage.history.recording import game_with_both
from tablehand.storage.safety import backups
from tablehand.storage.safety.backups import open_backup, saved_upload
from tablehand.storage.safety.copies import Copies, day_of
from tablehand.table import erasing, mending, people
from tablehand.table.commands import Command, Erase, ImportDeck, Mend, SetUpStage
from tablehand.table.public import HandedOn, Listed, MendPreview, Sticker, Update
from tablehand.table.state import Table
from tablehand_web.services import Imported


class Controls:
    deck_limit, backup_limit = SIZE_LIMIT, backups.SIZE_LIMIT

    def __init__(
        self,
        queue: JobQueue,
        dispatcher: Dispatcher,
        saving: Saving,
        upkeep: Upkeep,
        publisher: Publisher,
        folder: Path,
        settings_text: str,
        adopt_readers: Callable[[tuple[str, ...]], None],
    ) -> None:
        self._queue, self._dispatcher, self._saving = queue, dispatcher, saving
        self._upkeep, self._publisher, self._adopt_readers = upkeep, publisher, adopt_readers
        self._folder, self._copies, self._settings_text = folder, Copies(folder), settings_text
        # A copy that was read for a restore before an erasing would bring the names back.
        self._restoring_or_erasing = threading.Lock()

    def send(self, command: Command, revision: int | None = None) -> Update:
        return self._dispatcher.send(command, revision)

    def note_setup_visit(self) -> None:
        self._upkeep.note_setup_visit()

    def change_setup(self, stage: SetUpStage) -> None:
        self._upkeep.note_setup_visit()
        self._queue.call(partial(self._upkeep.change_setup, stage))

    def preview(self, mend: Mend) -> MendPreview:
        return mending.preview(self._table, mend)

    def check_merge(self, one: PersonId, other: PersonId) -> None:
        """Two people who have played each other cannot be the same person."""
        with reading(self._folder / DATABASE) as connection:
            number = game_with_both(connection, one, other)
        if number is not None:
            raise TablehandError(
                worded(
                    "those two played each other in game {number}, so they are not one",
                    number=number,
                )
            )

    def person_called(self, name: str) -> PersonId:
        return erasing.person_called(self._table.roster, name)

    def erase(self, command: Erase) -> None:
        with self._restoring_or_erasing:
            self.send(command)

    def handed_on(self) -> Sequence[HandedOn]:
        table = self._table
        return [
            HandedOn(token, table.person(token), table.roster.people[table.roster.holders[token]])
            for token in people.handed_on(table)
        ]

    def flip(self, slot: int, revision: int | None) -> Update:
        return self._dispatcher.send(requests.PracticeFlip(slot), revision)

    def deal(self, revision: int | None) -> Update:
        return self._dispatcher.send(requests.PracticeDeal(), revision)

    def undo(self, revision: int | None) -> Update:
        return self._dispatcher.send(requests.PageUndo(), revision)

    def people(self) -> Sequence[Listed]:
        roster = self._table.roster
        return [
            Listed(key, person.name, person.say_as, person.guest_of, roster.animal_of(key))
            for key, person in roster.current().items()
        ]

    def stickers(self) -> Sequence[Sticker]:
        table = self._table
        return [Sticker(uid, card, uid in table.spares) for uid, card in table.deck.items()]

    def count_changed_stickers(self, data: bytes) -> int:
        """How many known stickers this deck file would move to other cards."""
        deck = self._table.deck
        return sum(deck.get(uid, card) != card for uid, card in parse_deck(data).cards.items())

    def import_deck(self, data: bytes) -> Imported:
        additions, notes = parse_deck(data)
        self.send(ImportDeck(dict(additions)))
        return Imported(len(additions), notes)

    def export_deck(self) -> str:
        return format_deck(self._table.deck)

    def backup(self) -> IO[bytes]:
        check_storage = partial(self._queue.call, lambda: self._saving.check(thoroughly=True))
        return open_backup(self._folder, self._table.games, self._settings_text, check_storage)

    def restore(self, upload: IO[bytes], warn: Callable[[str], None] | None = None) -> str | None:
        """Gives the file that holds what was replaced."""
        with saved_upload(upload, self._folder) as source:
            if warn and (doubt := backups.warning_about(source)):
                warn(doubt)
            return self._restore(source)

    def day_of_last_restore(self) -> str | None:
        replaced = self._copies.newest("replaced")
        return day_of(replaced) if replaced else None

    def undo_restore(self) -> None:
        if (replaced := self._copies.newest("replaced")) is None:
            raise TablehandError(worded("there is no restore to undo"))
        self._restore(replaced)

    def settle_damage(self, restore: bool) -> Update:
        if restore and (good_copy := self._copies.newest("offered")):
            self._restore(good_copy)
        self._queue.call(self._saving.dismiss_damage)
        return self._publisher.newest.update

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
