"""Turns each request into a command, applies it, stores the result, and then publishes it."""

import logging
import math
import time
from collections.abc import Callable
from functools import partial

from tablehand.access.without_code import TapApproval
from tablehand.model.cards import GO
from tablehand.model.errors import GameFailed, Stale, TablehandError, Unavailable
from tablehand.model.uids import Tag
from tablehand.model.wording import worded
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import JobQueue
from tablehand.runtime.requests import ButtonPress, Request, command_for
from tablehand.storage.database import CannotSave
from tablehand.storage.folder import is_on_trial
from tablehand.storage.live.saved_table import SavedTable
from tablehand.table.apply import apply
from tablehand.table.commands import QUIET, Announce, Command, Repeat, Tap
from tablehand.table.messages import Say
from tablehand.table.public import STORAGE, Update
from tablehand.table.state import Table

BETWEEN_TWO_GOS = 2.0  # seconds; sooner than this, a GO after a GO that was a move is a slip

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(
        self, queue: JobQueue, saved: SavedTable, publisher: Publisher, approval: TapApproval
    ) -> None:
        self._queue, self._saved, self._publisher = queue, saved, publisher
        self._approval = approval
        self._go_moved_at = -math.inf  # when a GO was the last step, by `time.monotonic`

    def post(self, request: Request) -> None:
        """Queues a request from any thread, and does not wait for it."""
        self._queue.post(self._job(request, None))

    def send(self, request: Request, revision: int | None = None) -> Update:
        """Queues a request and waits. With a `revision`, it acts only on that revision."""
        return self._queue.call(self._job(request, revision))

    def carry_out(self, command: Command) -> Update:
        """Applies, stores and publishes a command. Call it only on the queue's thread."""
        try:
            after = apply(self._saved.table, command)
            # Worded before it is stored, so that a table that cannot be shown is never saved.
            answer = self._publisher.answer_for(after, is_quiet=isinstance(command, QUIET))
        except Exception as error:
            raise self._explained(error) from None
        self.save(after, command)
        self._publisher.publish(answer)
        return self._publisher.newest.update

    def save(self, table: Table, command: Command | None = None) -> None:
        """Stores the table, and tells the players if the disk will not take it."""
        if command and is_on_trial(self._saved.folder):
            self._publisher.refuse(Say.UPDATING())
        try:
            self._saved.commit(table, command)
        except CannotSave as error:
            self._publisher.health.note(STORAGE, str(error))
            self._publisher.refuse(Say.CANNOT_SAVE() if command else Say.CANNOT_SAVE_YET())
            raise
        self._publisher.health.note(STORAGE, None)

    def _job(self, request: Request, revision: int | None) -> Callable[[], Update]:
        return partial(self._dispatch, request, revision, self._saved.restores, time.monotonic())

    def _dispatch(self, request: Request, revision: int | None, restores: int, at: float) -> Update:
        table = self._saved.table
        if restores != self._saved.restores:
            raise Stale(worded("a backup was restored meanwhile, so that did not count"))
        if revision not in (None, table.revision):
            raise Stale(worded("play has moved on, so nothing was changed. Check whose turn it is"))
        command = command_for(request, table, self._publisher.practice.seed(table))
        is_by_hand = isinstance(request, Tag | ButtonPress)
        if self._approval.lets_phone_in(table, command, is_by_hand):
            command = Announce("paired")
        if is_by_hand and command == Tap(GO) and at - self._go_moved_at < BETWEEN_TWO_GOS:
            return self.carry_out(Repeat())
        update, before, after = self.carry_out(command), table.match, self._saved.table.match
        if before is not after:
            moved = before and after and after.now.moves > before.now.moves
            self._go_moved_at = at if moved and after and after.now.taps == GO else -math.inf
        return update

    def _explained(self, error: Exception) -> TablehandError:
        """A bug is logged and said aloud. A player's mistake only goes back to whoever asked."""
        if isinstance(error, TablehandError) and not isinstance(error, GameFailed):
            return error
        log.exception("A bug in Tablehand or in a game; the table is as it was before")
        self._publisher.refuse(Say.FAILED())
        if isinstance(error, GameFailed):
            return error
        return Unavailable(worded("the table met a fault of its own; nothing was changed"))
