"""Turns each request into a command, has it applied and stored, and then publishes the result."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import get_args

from tablehand.inputs import practice
from tablehand.model.cards import GOODNIGHT, OOPS, Card
from tablehand.model.errors import GameFailed, TablehandError
from tablehand.model.wording import worded
from tablehand.runtime import requests
from tablehand.runtime.first_phone import any_tap_pairs
from tablehand.runtime.health import Health
from tablehand.runtime.pairing import Pairing
from tablehand.runtime.practice_offer import PracticeOffer
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import Outcome, Ticket, Unavailable
from tablehand.runtime.setup_visits import SetUpVisits
from tablehand.storage.database import CannotSave
from tablehand.storage.saved_table import SavedTable
from tablehand.table.apply import apply, resolved
from tablehand.table.commands import (
    QUIET,
    Announce,
    Command,
    Deal,
    Enrol,
    SetUp,
    TakeBackDeal,
    Tap,
    TapTag,
)
from tablehand.table.messages import Say
from tablehand.table.playing import has_just_dealt
from tablehand.table.public import STORAGE
from tablehand.table.replies import awaited
from tablehand.table.state import Table

GOODNIGHTS = 3
_PLAYS = get_args(requests.Play)

log = logging.getLogger(__name__)


class Stale(TablehandError):
    pass


class Dispatcher:
    """Runs on the queue's thread."""

    def __init__(
        self,
        saved: SavedTable,
        publisher: Publisher,
        health: Health,
        pairing: Pairing,
        offer: PracticeOffer,
        visits: SetUpVisits,
    ) -> None:
        self._saved, self._publisher, self._health = saved, publisher, health
        self._pairing, self._offer, self._visits = pairing, offer, visits
        self._restored_at = self._goodnights = 0

    def wake(self) -> None:
        """Says where the table is, after a start."""
        table, notice = self._saved.table, self._saved.notice
        with suppress(CannotSave):
            if notice:
                self._change(Announce(notice))
            elif self._needs_cards():
                self._change(Enrol("all"))
            else:
                welcome = (Say.WELCOME(),) if table.phase == "menu" else ()
                with self._committed(table, None):
                    self._publisher.say((*welcome, *awaited(table)))

    def handle(self, ticket: Ticket) -> Outcome:
        request, revision, text = ticket.request, self._saved.table.revision, None
        if isinstance(request, _PLAYS) and ticket.posted < self._restored_at:
            raise Stale(worded("a backup was restored meanwhile, so that did not count"))
        if ticket.revision not in (None, revision):
            raise Stale(worded("play has moved on, so nothing was changed. Check whose turn it is"))
        match request:
            case requests.PartReport(part, problem):
                self._note(part, problem)
            case requests.ReadersChanged(specs, no_reader):
                self._change_readers(specs, no_reader)
            case requests.AskToPair(address, label):
                text = self._invite_approval(address, label)
            case requests.SayCode():
                self._publisher.say((Say.CODE_ALOUD(),))
            case requests.Claimed():
                self._publisher.say((Say.PAIRED(),))
            case requests.Restore(backup):
                replaced = self._saved.restore(backup)
                self._restored_at, text = time.monotonic_ns(), str(replaced) if replaced else None
                self._publisher.say(awaited(self._saved.table))
            case requests.DismissDamage():
                self._saved.dismiss_damage()
                self._publisher.refresh()
            case requests.CheckStorage():
                self._watch_storage(thoroughly=True)
            case SetUp():
                self._change_setup(request)
            case _:
                self._change(self._command_for(request))
        return Outcome(self._publisher.newest.update, text)

    def on_beat(self) -> None:
        self._publisher.check_outputs()
        if (
            self._publisher.newest.update.state.device.pairing
            and not self._pairing.awaits_approval()
        ):
            self._publisher.refresh()
        self._watch_storage(thoroughly=False)
        is_open = self._saved.table.setup.stage == "open"
        if is_open and self._visits.have_stopped and self._health.can_save:
            self._change_setup(SetUp("unfinished"))

    def _command_for(self, request: requests.Play) -> Command:
        table = self._saved.table
        match request:
            case requests.ButtonPress(card):
                return Announce("paired") if self._lets_phone_in(card) else Tap(card)
            case requests.ReaderTap(uid, may_be_phone):
                if self._lets_phone_in(table.deck.get(uid)):
                    return Announce("paired")
                has_a_use = table.deck or table.enrolment or table.setup.stage == "open"
                return TapTag(uid, may_be_phone) if has_a_use else Enrol("all")
            case requests.PracticeFlip(slot):
                return Tap(practice.card_in(slot, table.match, self._seed()))
            case requests.PracticeDeal():
                self._seed()
                return Deal(tuple(practice.shuffled_deal(table.match)))
            case requests.PageUndo():
                practising = self._offer.seed(table) and not (table.question or table.enrolment)
                whole_deal = practising and table.match and has_just_dealt(table.match)
                return TakeBackDeal() if whole_deal else Tap(OOPS)
        return request

    def _change(self, command: Command) -> None:
        before = self._saved.table
        command, is_quiet = resolved(before, command), isinstance(command, QUIET)
        card = before.deck.get(command.uid) if isinstance(command, TapTag) else None
        if command != Tap(GOODNIGHT) and card != GOODNIGHT:
            self._pairing.settle_approval(approved=False)
        try:
            after = apply(before, command)
            answer = self._publisher.answer_for(after, is_quiet)
        except GameFailed:
            log.exception("A bug in a game; the table is as it was before")
            self._publisher.refuse(Say.FAILED())
            raise
        except TablehandError:
            raise
        except Exception:
            log.exception("A bug in Tablehand or in a game's words; the table is as it was before")
            self._publisher.refuse(Say.FAILED())
            raise Unavailable(
                worded("the table met a fault of its own; nothing was changed")
            ) from None
        damage, could_save = self._saved.damage, self._health.can_save
        with self._committed(after, command, partial(self._publisher.feed.expect, answer)):
            if (damage, could_save) != (self._saved.damage, True):
                answer = self._publisher.answer_for(after, is_quiet)
            self._publisher.publish(answer)

    @contextmanager
    def _committed(
        self, table: Table, command: Command | None, before_sync: Callable[[], None] | None = None
    ) -> Iterator[None]:
        try:
            with self._saved.committed(table, command, before_sync):
                self._health.note(STORAGE, None)
                yield
        except CannotSave as error:
            self._health.note(STORAGE, str(error))
            self._publisher.refuse(Say.CANNOT_SAVE() if command else Say.CANNOT_SAVE_YET())
            raise

    def _watch_storage(self, thoroughly: bool) -> None:
        damage = self._saved.damage
        try:
            self._saved.watch(thoroughly)
            if not self._health.can_save:
                self._saved.commit(self._saved.table)
        except TablehandError as error:
            if self._health.can_save:
                self._health.note(STORAGE, str(error))
                self._publisher.refuse(Say.CANNOT_SAVE_YET())
            return
        if self._health.note(STORAGE, None) or damage != self._saved.damage:
            self._publisher.refresh()

    def _note(self, part: str, problem: str | None) -> None:
        if self._health.note(part, problem):
            self._publisher.refresh()

    def _change_readers(self, specs: tuple[str, ...], no_reader: bool) -> None:
        had_none = self._offer.no_reader
        self._health.set_readers(specs)
        self._offer.note(no_reader, self._saved.table)
        self._publisher.refresh()
        if had_none and self._needs_cards():
            self._change(Enrol("all"))

    def _change_setup(self, command: SetUp) -> None:
        if command.stage != self._saved.table.setup.stage:
            self._change(command)
        if self._needs_cards():
            self._change(Enrol("all"))

    def _needs_cards(self) -> bool:
        table = self._saved.table
        is_ready = not self._offer.no_reader and table.setup.stage != "open"
        return is_ready and not table.deck and table.phase == "menu"

    def _invite_approval(self, address: str, label: str) -> str:
        if self._saved.table.asking:
            raise TablehandError(worded("the table is asking a question; answer that first"))
        key = self._pairing.request_approval(address, label)
        self._goodnights, is_new = 0, any_tap_pairs(self._saved.table, self._pairing)
        # The gesture is not said aloud, since children do what the table tells them.
        self._publisher.say((Say.PAIR_BY_ANY() if is_new else Say.PAIR_REQUEST(),))
        return key

    def _lets_phone_in(self, card: Card | None) -> bool:
        """No game calls for GOODNIGHT three times, so no player lets a stranger in by playing."""
        if not self._pairing.awaits_approval():
            return False
        self._goodnights = self._goodnights + 1 if card == GOODNIGHT else 0
        approved = self._goodnights == GOODNIGHTS or any_tap_pairs(self._saved.table, self._pairing)
        if approved:
            self._pairing.settle_approval(approved=True)
        return approved

    def _seed(self) -> str:
        if (seed := self._offer.seed(self._saved.table)) is None:
            raise TablehandError(worded("this table has a reader, so it plays with real cards"))
        return seed
