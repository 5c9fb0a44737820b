"""Reads finished games, on a separate connection so that no tap has to wait."""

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
from tablehand.model.people import Person, PersonId, Roster
from tablehand.model.wording import worded
from tablehand.storage import clock, stored
from tablehand.storage.database import Damaged, is_there, reading
from tablehand.storage.events import load_events
from tablehand.storage.history import replays
from tablehand.storage.history.fame import halls_of_fame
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

    def older_than(
        self, before: int | None, limit: int, today: bool = False, in_words: bool = True
    ) -> list[GameRecord]:
        """Newest first. Paging by id costs the same however many games there are.

        With `today`, the list ends at the first game that was finished on another day. Putting the
        result `in_words` is most of the work.
        """
        bound = LAST_KEY if before is None else max(0, min(before, LAST_KEY))
        rows = self._select("key < ? ORDER BY key DESC LIMIT ?", bound, limit)
        roster = self._roster() if rows else Roster()
        records = (self._public(row, roster, in_words) for row in rows)
        return list(takewhile(_is_from_today, records) if today else records)

    def every_game(self, today: bool = False, in_words: bool = True) -> Iterator[GameRecord]:
        before = None
        while records := self.older_than(before, _AT_A_TIME, today, in_words):
            yield from records
            before = records[-1].id

    def played_today(self) -> set[PersonId]:
        """Everyone who has finished a game today, by the id that they have after any merge."""
        games = self.every_game(today=True, in_words=False)
        return {one.person - 1 for game in games for one in game.players}

    def game(self, number: int) -> GameRecord:
        return self._public(self._row(number), self._roster())

    def match_number(self, number: int) -> int | None:
        record = _readable(self._row(number))
        return record.number if record else None

    def tap_list(self, number: int) -> str:
        if record := _readable(self._row(number)):
            with suppress(Damaged), reading(self._path) as connection:
                if taps := replays.tap_list(connection, record, self._games):
                    return taps
        raise NotFound(worded("the moves of game {number} cannot be read any more", number=number))

    def frame(self, number: int, step: int | None) -> replays.Frame | None:
        if record := _readable(self._row(number)):
            with suppress(Damaged), reading(self._path) as connection:
                return replays.frame_of(connection, record, step, self._games)
        return None

    def hall_of_fame(self) -> dict[str | None, list[Fame]]:
        """The hall of each game that has been played, and under None that of all games."""
        if not is_there(self._path):
            return {None: []}
        with reading(self._path) as connection:
            return halls_of_fame(read_totals(connection), read_roster(connection), self._language)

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

    def _public(self, row: RawRow, roster: Roster, in_words: bool = True) -> GameRecord:
        if (record := _readable(row)) is None:
            return GameRecord(row[0])
        game, names = game_of(record, self._games), self._names(record)
        players = [_recorded(record, one, names[one.token], roster) for one in record.players]
        wording = self._language.for_game(record.game)
        events = load_events(record.result, game) if in_words else ()
        if wording.code != ENGLISH and any(one.words is Say.AS_STORED for one in events):
            winners = tuple(Player(one.token) for one in players if one.won)
            events = (Say.WINNERS(winners=winners, count=len(winners)),) if winners else ()
        result = wording.line(events, names)
        title = wording.translate(game.title) if game else record.title
        standing = record.standing and wording.translate(record.standing)
        return GameRecord(
            row[0],
            record.game,
            title,
            record.finished,
            players,
            result,
            bool(record.made),
            standing,
        )

    def _names(self, record: stored.Game) -> Names:
        """The names in this language. A guest is stored under the animal's English name."""
        named = {one.token: one.name for one in record.players if one.name != ANIMALS[one.token]}
        seated = {token: Person(named.get(token, ""), guest_of=token) for token in ANIMALS}
        return self._language.names(seated)


def _recorded(
    game: stored.Game, player: stored.Player, name: str, roster: Roster
) -> RecordedPlayer:
    person, name_now = player.person, name
    if person < len(roster.people):
        person = roster.resolve(person)
        name_now = roster.people[person].name or name
    won = player.won and len(game.players) > 1
    shown = player.standing if game.standing or game.together else player.score
    return RecordedPlayer(name, player.token, player.score, won, person + 1, name_now, shown)


def _is_from_today(record: GameRecord) -> bool:
    """A lost game has no date, and must not hide today's games before it."""
    return not record.readable or record.finished.startswith(clock.today())


def _readable(row: RawRow) -> stored.Game | None:
    try:
        return GAMES.read(row)
    except Damaged:
        return None
