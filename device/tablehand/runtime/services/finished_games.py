"""The history as the page shows it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from tablehand.formats.results import csv_lines
from tablehand.language.text import Language
from tablehand.model.errors import NeedsControl, Stale, TablehandError
from tablehand.model.people import Person, PersonId, Roster, alphabetical
from tablehand.model.wording import worded
from tablehand.runtime.publisher import Publisher
from tablehand.storage.database import reading
from tablehand.storage.history.reading import History
from tablehand.storage.history.recording import game_with_both
from tablehand.table.play.telling import step_events, tell
from tablehand.table.publish import public_update
from tablehand.table.records import Fame, GameRecord, Pupil, ReplayStep
from tablehand.table.state import Table


class FinishedGames:
    def __init__(self, database: Path, publisher: Publisher, language: Language) -> None:
        self._database, self._publisher, self._language = database, publisher, language
        self._history = History(database, publisher.newest.table.games, language)

    def in_language(self, language: Language) -> "FinishedGames":
        return FinishedGames(self._database, self._publisher, language)

    def games(self, before: int | None, limit: int, today: bool = False) -> Sequence[GameRecord]:
        return self._history.older_than(before, limit, today)

    def class_list(self) -> Sequence[Pupil]:
        """Everyone who has a name, with those who have not played today first."""
        played, pupils = self._history.played_today(), []
        for key, person in self._publisher.newest.table.roster.current().items():
            if person.name:
                pupils.append(Pupil(key, person.name, key in played))
        return sorted(pupils, key=lambda one: (one.has_played_today, alphabetical(one.name)))

    def game(self, number: int) -> GameRecord:
        return self._history.game(number)

    def hall_of_fame(self) -> Mapping[str | None, Sequence[Fame]]:
        return self._history.hall_of_fame()

    def results_csv(self) -> Iterator[str]:
        return csv_lines(
            (
                *(game.id, game.title, game.finished, seat),
                *(player.name, player.score, int(player.won), player.person, player.name_now),
            )
            for game in self._history.every_game(in_words=False)
            for seat, player in enumerate(game.players, start=1)
        )

    def check_merge(self, one: PersonId, other: PersonId) -> None:
        """Two people who have played each other cannot be the same person."""
        with reading(self._database) as connection:
            number = game_with_both(connection, one, other)
        if number is not None:
            raise TablehandError(
                worded(
                    "those two played each other in game {number}, so they are not one",
                    number=number,
                )
            )

    def taps(self, number: int, in_control: bool) -> str:
        if self._can_resume_its_deal(number) and not in_control:
            raise NeedsControl(
                worded("OOPS can still resume this game, so only a paired phone may see its deal")
            )
        return self._history.tap_list(number)

    def replay(self, number: int, step: int | None, in_control: bool) -> ReplayStep | None:
        """One step of a game, by default the last. None if it cannot be played again."""
        is_secret = self._can_resume_its_deal(number) and not in_control
        if (frame := self._history.frame(number, step)) is None:
            return None
        match, live, roster = frame.match, self._publisher.newest.table, Roster()
        for player in self.game(number).players:
            roster = roster.changed(roster.holders[player.token], Person(player.name))
        match = match._replace(people=roster.holders)
        table = Table(live.games, live.settings, roster, game=match.game)
        table = tell(table, match, *() if match.finished_early else step_events(table, match))
        is_open = frame.step == frame.last and not is_secret
        revealed = match.game.layout(match.now.state) if is_open else None
        return ReplayStep(frame.step, frame.last, public_update(table, self._language), revealed)

    def _can_resume_its_deal(self, number: int) -> bool:
        """A game with a deal keeps it secret while OOPS can reopen it, however the game ended.

        Once it has been reopened, its moves would give cards away, so it is shown to nobody.
        """
        wanted, table = self._history.match_number(number), self._publisher.newest.table
        resumable = [
            match
            for match in table.matches()
            if match.number == wanted
            and not match.closed
            and (
                match.view.dealing
                or match.now.frames < match.now.steps
                or match.game.needs_real_cards
            )
        ]
        if any(match is table.match and not match.over for match in resumable):
            raise Stale(worded("that game has been reopened. You can watch it once it is over"))
        return bool(resumable)
