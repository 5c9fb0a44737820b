"""Makes each public update, and hands it to the outputs and the page's streams."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tablehand.inputs import practice
from tablehand.language.languages import Languages
from tablehand.model.events import Event, Events
from tablehand.outputs.installed import Outputs
from tablehand.runtime import foresight
from tablehand.runtime.daily_copy import DailyCopier
from tablehand.runtime.feed import Feed
from tablehand.runtime.health import Health
from tablehand.runtime.pairing import Pairing
from tablehand.runtime.practice_offer import PracticeOffer
from tablehand.storage.copies import day_of
from tablehand.storage.saved_table import SavedTable
from tablehand.table.practice_words import for_practice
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
        self._saved, self._languages, self._health = saved, languages, health
        self._pairing, self._offer, self._outputs = pairing, offer, outputs
        self._copier = copier
        self._refusal: Events | None = None  # why the last tap did not count
        self.feed = Feed(self._published(saved.table, 0, Answer(())))

    @property
    def newest(self) -> Published:
        return self.feed.newest

    def answer_for(self, table: Table, is_quiet: bool = False) -> Published:
        """A quiet change keeps the last answer and its number, so nothing is said again."""
        if is_quiet:
            return self._published(table, self.newest.update.number, self.newest.update.answer)
        return self._published(table, self.newest.update.number + 1)

    def publish(self, published: Published, refusal: Events | None = None) -> None:
        self._refusal = refusal
        self.feed.publish(published)
        self._outputs.post(published.update)
        self._copier.notice(published.table)

    def say(self, events: Events) -> None:
        """Speech that changes no state."""
        self.publish(
            self._published(self._saved.table, self.newest.update.number + 1, Answer(events))
        )

    def refuse(self, why: Event) -> None:
        number = self.newest.update.number + 1
        self.publish(self._published(self._saved.table, number, refusal=(why,)), (why,))

    def refresh(self) -> None:
        """After a change in `device`. A refusal stays in `said` while the table cannot save."""
        last, refusal = self.newest.update, None if self._health.can_save else self._refusal
        self.publish(self._published(self._saved.table, last.number, last.answer, refusal), refusal)

    def foreseen(self) -> Iterator[Answer]:
        """What the next tap may make the table say. Safe from any thread."""
        return foresight.next_answers(self.newest.table, lambda one: bool(self._offer.seed(one)))

    def check_outputs(self) -> None:
        self._outputs.check()

    def _published(
        self, table: Table, number: int, answer: Answer | None = None, refusal: Events | None = None
    ) -> Published:
        device = self._health.device(self._pairing.awaits_approval(), self._saved.damage)
        language = self._languages.chosen_in(table.settings.now)
        update = public_update(table, language, number, device, refusal)
        match, seed, good_copy = table.match, self._offer.seed(table), self._saved.good_copy
        details = update.details._replace(
            practice=seed is not None,
            faces=practice.faces(match, seed) if seed and match and not match.closed else (),
            good_copy=day_of(good_copy) if good_copy else None,
        )
        answer = answer or update.answer
        if details.practice and not answer.practice:
            answer = for_practice(answer, table.game)
        return Published(table, replace(update, answer=answer, details=details))
