"""What the table does by itself: at the start, once a second, and when its readers change."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tablehand.model.errors import TablehandError
from tablehand.runtime.dispatcher import Dispatcher
from tablehand.runtime.publisher import Publisher
from tablehand.storage.database import CannotSave
from tablehand.storage.folder import is_on_trial
from tablehand.storage.live.saved_table import SavedTable
from tablehand.table.choosing.seating import is_fresh
from tablehand.table.commands import Announce, Enrol, Notice, Reset, SetUp, SetUpStage
from tablehand.table.messages import Say
from tablehand.table.public import STORAGE
from tablehand.table.replies import awaited

WARNING = 15  # seconds before a walk-up table resets, or a third of its quiet if that is less


class _Quiet(NamedTuple):
    revision: int
    since: float
    warned: bool = False


class Upkeep:
    """Call its methods only on the queue's thread."""

    def __init__(self, dispatcher: Dispatcher, saved: SavedTable, publisher: Publisher) -> None:
        self._dispatcher, self._saved, self._publisher = dispatcher, saved, publisher
        self._quiet = _Quiet(saved.table.revision, time.monotonic())
        self._after_the_trial: Callable[[], None] | None = None

    def wake(self, notice: Notice | None, has_a_phone: bool) -> None:
        """Says where the table is, after a start. A new version first has to pass its trial."""
        table = self._saved.table
        with suppress(CannotSave):
            if is_on_trial(self._saved.folder):
                self._after_the_trial = partial(self.wake, notice, has_a_phone)
                self._dispatcher.save(table)  # a version that cannot save must not pass
                return
            if table.setup.stage == "open" and not has_a_phone:  # so nobody can finish it
                self._dispatcher.carry_out(SetUp("unfinished"))
                table = self._saved.table
            if notice:
                self._dispatcher.carry_out(Announce(notice))
            elif not self._ask_for_cards():
                self._dispatcher.save(table)
                welcome = (Say.WELCOME(),) if table.phase == "menu" else ()
                self._publisher.say((*welcome, *awaited(table)))

    def on_beat(self) -> None:
        self._publisher.check()
        self.check_storage()
        if self._after_the_trial is None:
            self._watch_for_quiet()
        elif not is_on_trial(self._saved.folder):
            wake, self._after_the_trial = self._after_the_trial, None
            wake()

    def check_storage(self, thoroughly: bool = False) -> None:
        """Looks for damage to the database, and retries a disk that has been failing."""
        saved, health, damage = self._saved, self._publisher.health, self._saved.damage
        try:
            saved.watch(thoroughly)
            if not health.can_save:
                saved.commit(saved.table)
        except TablehandError as error:
            if health.can_save:
                health.note(STORAGE, str(error))
                self._publisher.refuse(Say.CANNOT_SAVE_YET())
            return
        if health.note(STORAGE, None) or damage != saved.damage:
            self._publisher.refresh()

    def change_setup(self, stage: SetUpStage) -> None:
        if stage != self._saved.table.setup.stage:
            self._dispatcher.carry_out(SetUp(stage))
        self._ask_for_cards()

    def change_readers(self, specs: tuple[str, ...], no_reader: bool) -> None:
        practice = self._publisher.practice
        had_none = practice.no_reader
        self._publisher.health.set_readers(specs)
        practice.note(no_reader, self._saved.table)
        self._publisher.refresh()
        if had_none:
            self._ask_for_cards()

    def _watch_for_quiet(self) -> None:
        """In walk-up mode, warns once that nobody has tapped for long, and then resets."""
        table, now = self._saved.table, time.monotonic()
        if table.revision != self._quiet.revision:
            self._quiet = _Quiet(table.revision, now)
        if not table.is_walk_up or is_fresh(table):
            return
        limit, quiet = table.settings.now.table.walk_up, now - self._quiet.since
        if not self._quiet.warned and quiet >= limit - min(WARNING, limit / 3):
            self._quiet = self._quiet._replace(warned=True)
            if table.game or table.enrolment:
                self._publisher.say((Say.STILL_THERE(),))
        elif quiet >= limit and self._publisher.health.can_save:
            self._dispatcher.carry_out(Reset())

    def _ask_for_cards(self) -> bool:
        """Starts enrolling if the table has a reader and no deck. Returns whether it did."""
        table = self._saved.table
        is_idle = table.phase == "menu" and table.setup.stage != "open"
        if is_needed := is_idle and not table.deck and not self._publisher.practice.no_reader:
            self._dispatcher.carry_out(Enrol("all"))
        return is_needed
