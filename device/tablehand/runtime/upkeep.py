"""What the table does by itself: at the start, once a second, and when its readers change."""

import time
from contextlib import suppress
from typing import NamedTuple

from tablehand.runtime.dispatcher import Dispatcher
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.saving import Saving
from tablehand.storage.database import CannotSave
from tablehand.table.commands import Announce, Enrol, Notice, Reset, SetUp, SetUpStage
from tablehand.table.messages import Say
from tablehand.table.replies import awaited
from tablehand.table.seating import is_fresh

WARNING = 15  # seconds before a walk-up table resets, or a third of its quiet if that is less


class _Quiet(NamedTuple):
    revision: int
    since: float
    warned: bool = False


class Upkeep:
    """Call its methods on the queue's thread, except for `note_setup_visit`."""

    def __init__(
        self, dispatcher: Dispatcher, saving: Saving, publisher: Publisher, setup_patience: float
    ) -> None:
        self._dispatcher, self._saving, self._publisher = dispatcher, saving, publisher
        # The wait starts afresh with each start of the table, since a Pi has no clock.
        self._setup_patience, self._setup_visited = setup_patience, time.monotonic()
        self._quiet = _Quiet(saving.table.revision, time.monotonic())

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
        self._watch_for_quiet()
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

    def _watch_for_quiet(self) -> None:
        """In walk-up mode, warns once that nobody has tapped for long, and then resets."""
        table, now = self._saving.table, time.monotonic()
        if table.revision != self._quiet.revision:
            self._quiet = _Quiet(table.revision, now)
        is_staff_at_work = table.enrolment or table.setup.stage == "open"
        if not table.is_walk_up or is_staff_at_work or is_fresh(table):
            return
        limit, quiet = table.settings.now.table.walk_up, now - self._quiet.since
        if not self._quiet.warned and quiet >= limit - min(WARNING, limit / 3):
            self._quiet = self._quiet._replace(warned=True)
            if table.game:
                self._publisher.say((Say.STILL_THERE(),))
        elif quiet >= limit and self._publisher.health.can_save:
            self._dispatcher.carry_out(Reset())

    def _ask_for_cards(self) -> bool:
        """Starts enrolling if the table has a reader and no deck. Returns whether it did."""
        table = self._saving.table
        is_idle = table.phase == "menu" and table.setup.stage != "open"
        if is_needed := is_idle and not table.deck and not self._publisher.practice.no_reader:
            self._dispatcher.carry_out(Enrol("all"))
        return is_needed
