"""Replays finished games. Showing a step takes the same time however long the game was."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from tablehand.formats.taplist import GAME, format_taps, parse_taps, play_taps
from tablehand.games.match import PAGE, IllegalStep, Match, begin
from tablehand.games.registry import Games
from tablehand.model.errors import TablehandError
from tablehand.storage import stored
from tablehand.storage.database import Alive, unwatched
from tablehand.storage.history.recording import play_of, solo_result
from tablehand.storage.live.matches import (
    at_page,
    game_of,
    load_setup,
    read_steps,
    scores_by_token,
    write_steps,
)
from tablehand.storage.rows import GAMES
from tablehand.table.apply import new_table

_SHORT_TAP_LIST = 600  # characters


class Frame(NamedTuple):
    step: int
    last: int
    match: Match


def tap_list(connection: sqlite3.Connection, record: stored.Game) -> str | None:
    """The game as a tap list, or None if some of its steps were lost."""
    if (play := record.play) is None:
        return record.format_1_taps
    steps = list(read_steps(connection, play.key))
    if len(steps) != play.steps:
        return None
    setup = load_setup(play.setup)
    start = play.start_card or GAME + record.game
    return format_taps(record.title, start, setup, steps, play.finished_early)


def frame_of(
    connection: sqlite3.Connection, record: stored.Game, step: int | None, games: Games
) -> Frame | None:
    """One step of a game, by default the last. None if today's rules do not give that game."""
    game = game_of(record, games)
    if game is None or game.revision != record.rules_revision:
        return None
    whole = None if record.play else _from_tap_list(record, games)
    if not (play := play_of(whole) if whole else record.play):
        return None
    last = play.frames + play.finished_early
    step = last if step is None else min(max(step, 0), last)
    wanted = min(step, play.frames)
    match, page = begin(game, load_setup(play.setup), record.number, {}), max(wanted - 1, 0) // PAGE
    if whole:
        steps: Iterable[str] = whole.steps()
    elif page and (nearer := at_page(connection, match, play.key, page)):
        match, steps = nearer, read_steps(connection, play.key, page)
    else:
        steps = read_steps(connection, play.key)
    with suppress(IllegalStep):
        for taps in steps:
            if match.now.frames == wanted:
                break
            match = match.play_step(taps)
    match = match.finish() if step > play.frames else match
    if match.now.frames != wanted or (step == last and not _has_result(match, record)):
        return None
    return Frame(step, last, match)


def index_tap_lists(connection: sqlite3.Connection, games: Games, alive: Alive) -> None:
    """Replays games from format 1, which stored only a tap list, to fill in their missing fields.

    To keep an upgrade quick, it replays only solo games (for their result), games with no score
    (which may have had no move) and long games (which need checkpoints).
    """
    for key, record in GAMES.between(connection):
        if record is None or record.play:
            continue
        ordinary = len(record.players) > 1 and any(player.score for player in record.players)
        if ordinary and len(record.format_1_taps) < _SHORT_TAP_LIST:
            continue
        if match := _from_tap_list(record, games, alive):
            write_steps(connection, match, None)
            learnt = {"solo": solo_result(match), "counts": bool(match.now.moves)}
            indexed = msgspec.structs.replace(
                record, play=play_of(match), format_1_taps="", **learnt
            )
            GAMES.put(connection, key, indexed)


def _from_tap_list(record: stored.Game, games: Games, alive: Alive = unwatched) -> Match | None:
    match = None
    with suppress(TablehandError):
        for table in play_taps(new_table(games), parse_taps(record.format_1_taps, games)):
            match = table.match
            alive()
    if match and match.game.revision == record.rules_revision and _has_result(match, record):
        return match._replace(number=record.number, key=record.number)
    return None


def _has_result(match: Match, record: stored.Game) -> bool:
    return match.over and scores_by_token(match) == {one.token: one.score for one in record.players}
