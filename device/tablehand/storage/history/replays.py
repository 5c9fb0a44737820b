"""Replays finished games. Showing a step takes the same time however long the game was."""

import sqlite3
from contextlib import suppress
from typing import NamedTuple

from tablehand.formats.taplist import GAME, format_taps, with_repeats_marked
from tablehand.games.match import PAGE, IllegalStep, Match, begin
from tablehand.games.registry import Games
from tablehand.storage import stored
from tablehand.storage.live.matches import (
    at_page,
    game_of,
    load_setup,
    read_steps,
    scores_by_token,
)


class Frame(NamedTuple):
    step: int
    last: int
    match: Match


def tap_list(connection: sqlite3.Connection, record: stored.Game, games: Games) -> str | None:
    """The game as a tap list, or None if some of its steps were lost."""
    play, game = record.play, game_of(record, games)
    if play is None or len(steps := list(read_steps(connection, play.key))) != play.steps:
        return None
    marked = with_repeats_marked(steps, go_means_yes=bool(game and not game.takes_go))
    start = play.start_card or GAME + record.game
    return format_taps(record.title, start, load_setup(play.setup), marked, play.finished_early)


def frame_of(
    connection: sqlite3.Connection, record: stored.Game, step: int | None, games: Games
) -> Frame | None:
    """One step of a game, by default the last. None if today's rules do not give that game."""
    game, play = game_of(record, games), record.play
    if game is None or play is None or game.revision != record.rules_revision:
        return None
    last = play.frames + play.finished_early
    step = last if step is None else min(max(step, 0), last)
    wanted = min(step, play.frames)
    match, page = begin(game, load_setup(play.setup), record.number, {}), max(wanted - 1, 0) // PAGE
    if page and (nearer := at_page(connection, match, play.key, page)):
        match, steps = nearer, read_steps(connection, play.key, page)
    else:
        steps = read_steps(connection, play.key)
    with suppress(IllegalStep):
        for taps in steps:
            if match.now.frames == wanted:
                break
            match = match.play_step(taps)
    match = match.finish() if step > play.frames else match
    if match.now.frames != wanted or (step == last and not has_result(match, record)):
        return None
    return Frame(step, last, match)


def has_result(match: Match, record: stored.Game) -> bool:
    return match.over and scores_by_token(match) == {one.token: one.score for one in record.players}
