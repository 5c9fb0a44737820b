"""What the table does by itself: at the start, once a second, and when its readers change."""

import time
from contextlib import suppress

from tablehand.runtime.dispatcher import Dispatcher
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.saving import Saving
from tablehand.storage.database import CannotSave
from tablehand.table.commands import Announce, Enrol, Notice, SetUp, SetUpStage
from tablehand.table.messages import Say
from tablehand.table.replies import awaited


class Upkeep:
    """Call its methods on the queue's thread, except for `note_setup_visit`."""

    def __init__(
        self, dispatcher: Dispatcher, saving: Saving, publisher: Publisher, setup_patience: float
    ) -> None:
        self._dispatcher, self._saving, self._publisher = dispatcher, saving, publisher
        # The wait starts afresh with each start of the table, since a Pi has no clock.
        self._setup_patience, self._setup_visited = setup_patience, time.monotonic()

    def wake(self, notice: Notice | None) -> None:
        """Says where the table is, after a start."""
        table = self._saving.table
        with suppress(CannotSave):
            if notice:
                self._dispatcher.carry_out(Announce(notice))
            elif not self._ask_for_cards():
                self._saving.save(table, None)
                welcome = (Say.WELCOME(),) if table.phase == "menu" else ()
                self._publisher.say((*welcome, *awaited(table)))

    def on_beat(self) -> None:
        self._publisher.check()
        self._saving.check()
        is_abandoned = time.monotonic() - self._setup_visited > self._setup_patience
        is_open = self._saving.table.setup.stage == "open"
        if is_open and is_abandoned and self._publisher.health.can_save:
            self.change_setup("unfinished")

    def note_setup_visit(self) -> None:
        self._setup_visited = time.monotonic()

    def change_setup(self, stage: SetUpStage) -> None:
        if stage != self._saving.table.setup.stage:
            self._dispatcher.carry_out(SetUp(stage))
        self._ask_for_cards()

    def change_readers(self, specs: tuple[str, ...], no_reader: bool) -> None:
        practice = self._publisher.practice
        had_none = practice.no_reader
        self._publisher.health.set_readers(specs)
        practice.note(no_reader, self._saving.table)
        self._publisher.refresh()
        if had_none:
            self._ask_for_cards()

    def _ask_for_cards(self) -> bool:
        """Starts enrolling if the table has a reader and no deck. Returns whether it did."""
        table = self._saving.table
        is_idle = table.phase == "menu" and table.setup.stage != "open"
        if is_needed := is_idle and not table.deck and not self._publisher.practice.no_reader:
            self._dispatcher.carry_out(Enrol("all"))
        return is_needed
