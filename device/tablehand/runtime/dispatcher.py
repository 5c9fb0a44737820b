"""Turns each request into a command, applies it, stores the result, and then publishes it."""

import logging
from functools import partial

from tablehand.access.without_code import TapApproval
from tablehand.model.errors import GameFailed, Stale, TablehandError, Unavailable
from tablehand.model.uids import Tag
from tablehand.model.wording import worded
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import JobQueue
from tablehand.runtime.requests import ButtonPress, Request, command_for
from tablehand.runtime.saving import Saving
from tablehand.table.apply import apply, resolved
from tablehand.table.commands import QUIET, Announce, Command
from tablehand.table.messages import Say
from tablehand.table.public import Update

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(
        self, queue: JobQueue, saving: Saving, publisher: Publisher, approval: TapApproval
    ) -> None:
        self._queue, self._saving, self._publisher = queue, saving, publisher
        self._approval = approval

    def post(self, request: Request) -> None:
        """Queues a request from any thread, and does not wait for it."""
        self._queue.post(partial(self._dispatch, request, None, self._saving.restores))

    def send(self, request: Request, revision: int | None = None) -> Update:
        """Queues a request and waits. With a `revision`, it acts only on that revision."""
        return self._queue.call(partial(self._dispatch, request, revision, self._saving.restores))

    def carry_out(self, command: Command) -> Update:
        """Applies, stores and publishes a command. Call it only on the queue's thread."""
        command = resolved(self._saving.table, command)
        try:
            after = apply(self._saving.table, command)
            # Worded before it is stored, so that a table that cannot be shown is never saved.
            answer = self._publisher.answer_for(after, is_quiet=isinstance(command, QUIET))
        except Exception as error:
            raise self._explained(error) from None
        self._saving.save(after, command)
        self._publisher.publish(answer)
        return self._publisher.newest.update

    def _dispatch(self, request: Request, revision: int | None, restores: int) -> Update:
        table = self._saving.table
        if restores != self._saving.restores:
            raise Stale(worded("a backup was restored meanwhile, so that did not count"))
        if revision not in (None, table.revision):
            raise Stale(worded("play has moved on, so nothing was changed. Check whose turn it is"))
        command = command_for(request, table, self._publisher.practice.seed(table))
        if self._approval.lets_phone_in(table, command, isinstance(request, Tag | ButtonPress)):
            command = Announce("paired")
        return self.carry_out(command)

    def _explained(self, error: Exception) -> TablehandError:
        """A bug is logged and said aloud. A player's mistake only goes back to whoever asked."""
        if isinstance(error, TablehandError) and not isinstance(error, GameFailed):
            return error
        log.exception("A bug in Tablehand or in a game; the table is as it was before")
        self._publisher.refuse(Say.FAILED())
        if isinstance(error, GameFailed):
            return error
        return Unavailable(worded("the table met a fault of its own; nothing was changed"))
