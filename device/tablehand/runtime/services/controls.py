"""What a paired phone, or a program with the token, may do. Every change goes through the queue."""

from collections.abc import Sequence
from functools import partial

from tablehand.formats.deckfile import SIZE_LIMIT, format_deck, parse_deck
from tablehand.runtime import requests
from tablehand.runtime.dispatcher import Dispatcher
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import JobQueue
from tablehand.runtime.upkeep import Upkeep
from tablehand.storage import clock
from tablehand.table.commands import Command, ImportDeck, Mend, SetUpStage
from tablehand.table.people import editing
from tablehand.table.play import mending
from tablehand.table.public import HandedOn, Imported, Listed, MendPreview, Sticker, Update
from tablehand.table.state import Table


class Controls:
    """With a `revision`, a change is refused once the table has moved past it."""

    deck_limit = SIZE_LIMIT

    def __init__(
        self, queue: JobQueue, dispatcher: Dispatcher, upkeep: Upkeep, publisher: Publisher
    ) -> None:
        self._queue, self._dispatcher = queue, dispatcher
        self._upkeep, self._publisher = upkeep, publisher

    def send(self, command: Command, revision: int | None = None) -> Update:
        return self._dispatcher.send(command, revision)

    def tell_the_time(self, seconds_since_1970: int) -> None:
        clock.hear_from_phone(seconds_since_1970)

    def change_setup(self, stage: SetUpStage) -> None:
        self._queue.call(partial(self._upkeep.change_setup, stage))

    def preview(self, mend: Mend) -> MendPreview:
        return mending.preview(self._table, mend)

    def handed_on(self) -> Sequence[HandedOn]:
        table = self._table
        return [
            HandedOn(token, table.person(token), table.roster.people[table.roster.holders[token]])
            for token in editing.handed_on(table)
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

    @property
    def _table(self) -> Table:
        return self._publisher.newest.table
