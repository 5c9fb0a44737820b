"""Fills in what an older format did not record of a finished game, by playing the game again."""

import sqlite3
from contextlib import suppress

from msgspec.structs import replace

from tablehand.formats.taplist import parse_taps, play_taps
from tablehand.games.match import Match, begin
from tablehand.games.registry import Games
from tablehand.model.errors import TablehandError
from tablehand.storage import stored
from tablehand.storage.database import Damaged
from tablehand.storage.history.recording import how_it_went, with_standings
from tablehand.storage.history.replays import has_result, tap_list
from tablehand.storage.live.matches import game_of, load_setup, write_steps
from tablehand.storage.rows import GAMES
from tablehand.system.signs_of_life import alive
from tablehand.table.apply import new_table


def complete_records(connection: sqlite3.Connection, games: Games) -> None:
    """A game that today's rules do not play to the same result stays as it was stored."""
    for row in connection.execute("SELECT * FROM games").fetchall():
        with suppress(Damaged):  # whoever asked for the upgrade checks the rows afterwards
            if (record := GAMES.read(row)) and (play := record.play):
                GAMES.put(connection, row[0], _completed(connection, record, play, games))


def _completed(
    connection: sqlite3.Connection,
    record: stored.Game,
    play: stored.Play,
    games: Games,
) -> stored.Game:
    game, match = game_of(record, games), None
    with suppress(TablehandError):
        if game and game.revision == record.rules_revision:
            has_standing = begin(game, load_setup(play.setup), 0, {}).view.standing
            if not play.frames or record.solo is not None or has_standing:
                match = _played(tap_list(connection, record, games) or "", games)
        if match and has_result(match, record):
            match = match._replace(key=play.key)
            players = with_standings(record.players, match)
            record = replace(record, players=players, **how_it_went(match))
            write_steps(connection, match, None)
            return record
    if not play.frames:  # a game that is installed again later most likely has a frame for each tap
        record = replace(record, play=replace(play, frames=play.steps))
    return replace(
        record, together=bool(game and game.together), solo_rules=tuple(play.setup.rules)
    )


def _played(taps: str, games: Games) -> Match | None:
    match = None
    for table in play_taps(new_table(games), parse_taps(taps, games)):
        match = table.match
        alive()
    return match
