"""Reads finished games, on a separate connection so that no tap has to wait."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from tablehand.games.registry import Games
from tablehand.language.catalogue import ENGLISH
from tablehand.language.text import Language
from tablehand.model.cards import ANIMALS
from tablehand.model.errors import NotFound
from tablehand.model.events import Player
from tablehand.model.people import Person, PersonId, Roster, alphabetical
from tablehand.model.wording import worded
from tablehand.storage import clock, stored
from tablehand.storage.database import Damaged, is_there, reading
from tablehand.storage.events import load_events
from tablehand.storage.history import replays
from tablehand.storage.live.matches import game_of
from tablehand.storage.live.snapshot import read_roster, read_totals
from tablehand.storage.rows import GAMES, LAST_KEY, RawRow
from tablehand.table.messages import Say
from tablehand.table.public import Names
from tablehand.table.records import Fame, GameRecord, RecordedPlayer

_AT_A_TIME = 200


class History:
    """The finished games, in one language. The file must be in today's format, or not exist yet."""

    def __init__(self, path: Path, games: Games, language: Language) -> None:
        self._path, self._games, self._language = path, games, language

    def older_than(self, before: int | None, limit: int, today: bool = False) -> list[GameRecord]:
        """Newest first. Paging by id costs the same however many games there are.

        With `today`, the list ends at the first game that was finished on another day.
        """
        bound = LAST_KEY if before is None else max(0, min(before, LAST_KEY))
        rows = self._select("key < ? ORDER BY key DESC LIMIT ?", bound, limit)
        roster = self._roster() if rows else Roster()
        records = (self._public(row, roster) for row in rows)
        return list(takewhile(_is_from_today, records) if today else records)

    def every_game(self, today: bool = False) -> Iterator[GameRecord]:
        before = None
        while records := self.older_than(before, _AT_A_TIME, today):
            yield from records
            before = records[-1].id

    def played_today(self) -> set[PersonId]:
        """Everyone who has finished a game today, by the id that they have after any merge."""
        return {one.person - 1 for game in self.every_game(today=True) for one in game.players}

    def game(self, number: int) -> GameRecord:
        return self._public(self._row(number), self._roster())

    def match_number(self, number: int) -> int | None:
        record = _readable(self._row(number))
        return record.number if record else None

    def tap_list(self, number: int) -> str:
        if record := _readable(self._row(number)):
            with suppress(Damaged), reading(self._path) as connection:
                if taps := replays.tap_list(connection, record):
                    return taps
        raise NotFound(worded("the moves of game {number} cannot be read any more", number=number))

    def frame(self, number: int, step: int | None) -> replays.Frame | None:
        if record := _readable(self._row(number)):
            with suppress(Damaged), reading(self._path) as connection:
                return replays.frame_of(connection, record, step, self._games)
        return None

    def hall_of_fame(self) -> list[Fame]:
        if not is_there(self._path):
            return []
        with reading(self._path) as connection:
            return _hall_of_fame(connection, self._language)

    def _row(self, number: int) -> RawRow:
        for row in self._select("key = ?", max(0, min(number, LAST_KEY))):
            return row
        raise NotFound(worded("there is no finished game number {number}", number=number))

    def _select(self, clause: str, *values: int) -> list[RawRow]:
        if not is_there(self._path):
            return []
        with reading(self._path) as connection:
            return connection.execute(f"SELECT * FROM games WHERE {clause}", values).fetchall()

    def _roster(self) -> Roster:
        """The people, or nobody if their rows are damaged, so that games can still be listed."""
        with suppress(Damaged), reading(self._path) as connection:
            return read_roster(connection)
        return Roster(people=(), holders={})

    def _public(self, row: RawRow, roster: Roster) -> GameRecord:
        if (record := _readable(row)) is None:
            return GameRecord(row[0])
        game, together = game_of(record, self._games), len(record.players) > 1
        names = self._names(record)
        players = [_recorded(one, names[one.token], together, roster) for one in record.players]
        wording = self._language.for_game(record.game)
        if record.format_1_result:
            result = self._format_1_result(record.format_1_result, players, names)
        else:
            result = wording.line(load_events(record.result, game), names)
        title = wording.translate(game.title) if game else record.title
        is_made = bool(record.made)
        return GameRecord(row[0], record.game, title, record.finished, players, result, is_made)

    def _names(self, record: stored.Game) -> Names:
        """The names in this language. A guest is stored under the animal's English name."""
        named = {one.token: one.name for one in record.players if one.name != ANIMALS[one.token]}
        seated = {token: Person(named.get(token, ""), guest_of=token) for token in ANIMALS}
        return self._language.names(seated)

    def _format_1_result(self, english: str, players: list[RecordedPlayer], names: Names) -> str:
        """Format 1 stored the result in English, so other languages only name the winners."""
        if self._language.code == ENGLISH:
            return english
        winners = tuple(Player(one.token) for one in players if one.won)
        won = Say.WINNERS(winners=winners, count=len(winners))
        return self._language.sentence(won, names) if winners else ""


def _recorded(player: stored.Player, name: str, together: bool, roster: Roster) -> RecordedPlayer:
    person, name_now = player.person, name
    if person < len(roster.people):
        person = roster.resolve(person)
        name_now = roster.people[person].name or name
    won = player.won and together
    return RecordedPlayer(name, player.token, player.score, won, person + 1, name_now)


def _is_from_today(record: GameRecord) -> bool:
    """A lost game has no date, and must not hide today's games before it."""
    return not record.readable or record.finished.startswith(clock.today())


def _readable(row: RawRow) -> stored.Game | None:
    try:
        return GAMES.read(row)
    except Damaged:
        return None


def _hall_of_fame(connection: sqlite3.Connection, language: Language) -> list[Fame]:
    """Everyone who has a name or a record."""
    roster, tallies = read_roster(connection), defaultdict(list)
    for key, tally in read_totals(connection).people.items():
        tallies[roster.resolve(key)].append(tally)
    hall = []
    for key, person in roster.current().items():
        best: dict[str, int] = {}
        for game, results in (pair for tally in tallies[key] for pair in tally.solo.items()):
            for result in results:
                best[game] = min(result, best.get(game, result))
        played, won = sum(one.played for one in tallies[key]), sum(one.won for one in tallies[key])
        if person.name or played or best:
            name, animal = language.name(person), roster.animal_of(key)
            hall.append(Fame(name, animal, played, won, best, guest=not person.name))
    return sorted(
        hall, key=lambda one: (-one.won, not one.played, one.played, alphabetical(one.name))
    )
