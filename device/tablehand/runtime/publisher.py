"""Builds each public update, and hands it to the outputs and the page's streams."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import msgspec

from tablehand.access.pairing import Pairing
from tablehand.inputs import practice
from tablehand.inputs.practice import PracticeOffer
from tablehand.language.languages import Languages
from tablehand.model.cards import ALL_CARDS, GO, OOPS, Card
from tablehand.model.events import Event, Events
from tablehand.outputs.installed import Outputs
from tablehand.runtime.feed import Feed
from tablehand.runtime.health import Health
from tablehand.storage.live.saved_table import SavedTable
from tablehand.storage.safety.copies import day_of
from tablehand.storage.safety.daily_copy import DailyCopier
from tablehand.table.apply import apply
from tablehand.table.commands import Tap
from tablehand.table.public import Answer, Update
from tablehand.table.publish import public_update
from tablehand.table.state import Table


class Published(NamedTuple):
    table: Table  # private: it stays within the runtime
    update: Update


class Publisher:
    def __init__(
        self,
        saved: SavedTable,
        languages: Languages,
        health: Health,
        pairing: Pairing,
        offer: PracticeOffer,
        outputs: Outputs,
        copier: DailyCopier,
    ) -> None:
        self._saved, self._languages, self.health = saved, languages, health
        self._pairing, self.practice, self._outputs = pairing, offer, outputs
        self._copier = copier
        self._refusal: Events | None = None  # why the last tap did not count
        self.feed = Feed(self._with_health(self._published(saved.table, 0, Answer(()))))

    @property
    def newest(self) -> Published:
        return self.feed.newest

    def answer_for(self, table: Table, is_quiet: bool = False) -> Published:
        """Builds the update for a changed table, without publishing it yet.

        A quiet change keeps the last answer and its number, so nothing is said again.
        """
        if is_quiet:
            return self._published(table, self.newest.update.number, self.newest.update.answer)
        return self._published(table, self.newest.update.number + 1)

    def publish(self, published: Published, refusal: Events | None = None) -> None:
        self._refusal, published = refusal, self._with_health(published)
        self.feed.publish(published)
        self._outputs.post(published.update)
        self._copier.notice(published.table)

    def say(self, events: Events) -> None:
        """Makes the table say something, without changing its state."""
        self.publish(
            self._published(self._saved.table, self.newest.update.number + 1, Answer(events))
        )

    def refuse(self, why: Event) -> None:
        """Makes the table say why the last tap did not count."""
        number = self.newest.update.number + 1
        self.publish(self._published(self._saved.table, number, refusal=(why,)), (why,))

    def refresh(self) -> None:
        """Publishes again after a part's health has changed. Nothing is said again.

        While the table cannot save, the state's `said` goes on explaining that.
        """
        last, refusal = self.newest.update, None if self.health.can_save else self._refusal
        self.publish(self._published(self._saved.table, last.number, last.answer, refusal), refusal)

    def possible_answers(self) -> Iterator[Answer]:
        """What the next tap may make the table say. Safe from any thread."""
        return next_answers(self.newest.table, lambda one: bool(self.practice.seed(one)))

    def note(self, part: str, problem: str | None) -> None:
        """Records a part's problem, or that it works, and publishes that if it is news."""
        if self.health.note(part, problem):
            self.refresh()

    def check(self) -> None:
        """Notices an output that hangs, and a phone that has stopped waiting to be paired."""
        self._outputs.check()
        if self.newest.update.state.device.pairing and not self._pairing.awaits_approval():
            self.refresh()

    def _with_health(self, published: Published) -> Published:
        """Adds the parts' health at the last moment, since saving the table may have changed it."""
        table, update = published
        device = self.health.device(self._pairing.awaits_approval(), self._saved.damage)
        state, good_copy = (
            msgspec.structs.replace(update.state, device=device),
            self._saved.good_copy,
        )
        details = update.details._replace(good_copy=day_of(good_copy) if good_copy else None)
        return Published(table, replace(update, state=state, details=details))

    def _published(
        self, table: Table, number: int, answer: Answer | None = None, refusal: Events | None = None
    ) -> Published:
        language = self._languages.chosen_in(table.settings.now)
        match, seed = table.match, self.practice.seed(table)
        update = public_update(table, language, number, events=refusal, practice=seed is not None)
        details = update.details
        if seed and match and not (match.closed or match.game.needs_real_cards):
            faces, playable = practice.faces(match, seed), practice.playable(match)
            details = details._replace(faces=faces, playable=playable)
        answer = answer.on_screen() if answer and details.practice else answer
        return Published(table, replace(update, answer=answer or update.answer, details=details))


def next_answers(table: Table, is_practice: Callable[[Table], bool]) -> Iterator[Answer]:
    """What each card would make the table say, so that a slow voice can prepare it. Moves first.

    A move that a game would question is also tried with a yes. So a card gives its words wherever
    it lies, and they do not tell which cards are within reach.
    """
    moves = table.match.game.cards if table.match else ()
    for card in dict.fromkeys((*moves, GO, OOPS, *ALL_CARDS)):
        for after in _outcomes(table, card):
            answer = Answer(after.events, after.stories)
            yield answer.on_screen() if is_practice(after) else answer


def _outcomes(table: Table, card: Card) -> list[Table]:
    outcomes = []
    with suppress(Exception):  # a game's fault is reported if that card is really tapped
        outcomes.append(after := apply(table, Tap(card)))
        if after.question and after.question.makes_a_move:
            outcomes.append(apply(after, Tap(GO)))
    return outcomes
