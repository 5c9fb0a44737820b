"""Saves a match and its steps, and loads it by replaying them under today's rules.

Steps are stored in pages, one to a row, so a tap writes one row however long the game is.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from tablehand.games.base import Game, Setup, View
from tablehand.games.border import describe
from tablehand.games.flip.described import MadeGame
from tablehand.games.flip.description import Description
from tablehand.games.match import NO_REDO, IllegalStep, Match, Moment, Result, begin
from tablehand.games.registry import Games, made_game
from tablehand.model.errors import GameFailed
from tablehand.model.events import Player
from tablehand.storage import stored
from tablehand.storage.events import dump_events, load_events
from tablehand.storage.rows import CHECKPOINTS, STEPS
from tablehand.system.signs_of_life import alive

log = logging.getLogger(__name__)
_PAGE_BITS = 24
_LAST_PAGE = 2**_PAGE_BITS - 1


def dump_setup(setup: Setup) -> stored.Setup:
    return stored.Setup(setup.seats, setup.starter, sorted(setup.rules))


def load_setup(setup: stored.Setup) -> Setup:
    return Setup(tuple(map(Player, setup.seats)), setup.starter, frozenset(setup.rules))


def dump_match(match: Match) -> stored.Match:
    return stored.Match(
        game=match.game.id,
        rules_revision=match.game.revision,
        number=match.number,
        key=match.key,
        setup=dump_setup(match.setup),
        people=dict(match.people),
        steps=match.now.steps,
        scores=scores_by_token(match),
        winners=match.winners if match.over else None,
        summary=dump_events(match.summary) if match.over else (),
        taken_back=match.taken_back,
        finished_early=match.finished_early,
        unmended=match.unmended and (match.unmended[0].key, match.unmended[1]),
        made=made_from(match.game),
        way=match.game.variant.shelf_id if match.game.variant else "",
    )


def made_from(game: Game[Any]) -> Description | None:
    """A family's own game is stored with each match, since it may be changed or removed later."""
    return game.description if isinstance(game, MadeGame) else None


def game_of(kept: stored.Match | stored.Game, games: Games) -> Game[Any] | None:
    return made_game(kept.made) if kept.made else games.find(kept.way) or games.find(kept.game)


def scores_by_token(match: Match) -> dict[str, int]:
    return dict(zip(map(str, match.now.seats), match.view.scores, strict=True))


def load_match(
    connection: sqlite3.Connection,
    kept: stored.Match,
    games: Games,
    report: Callable[[str], object],
) -> Match | None:
    """Replays a stored match, or returns None if it cannot go on.

    A finished match keeps its result even if the rules have changed. If the game's own code fails,
    `report` gets the reason.
    """
    game = game_of(kept, games)
    if game is None:
        return None
    try:
        match = _replayed(game, kept, list(read_steps(connection, kept.key)))
    except (IllegalStep, GameFailed) as error:
        log.warning("A stored game of %s cannot be played again: %s", game.title, describe(error))
        match = None
        if isinstance(error, GameFailed):
            report(str(error))
    if kept.winners is None:
        # Format 1 did not mark a match as over, and its record may have been unreadable.
        return None if match and match.view.over and kept.scores else match
    result = (kept.scores, kept.winners)
    if match and match.over and (scores_by_token(match), match.winners) == result:
        return match
    return _closed(game, kept, kept.winners, match)


def rules_have_changed(kept: stored.Match, match: Match) -> bool:
    rescored = bool(kept.scores) and kept.scores != scores_by_token(match)
    return not match.over and (rescored or kept.rules_revision != match.game.revision)


def _replayed(game: Game[Any], kept: stored.Match, steps: Iterable[str]) -> Match | None:
    setup = load_setup(kept.setup)
    if len(set(setup.seats)) not in game.players or setup.starter >= len(set(setup.seats)):
        return None
    match = begin(game, setup, kept.number, kept.people)
    for taps in steps:
        match = match.play_step(taps)
        alive()
    if match.now.steps != kept.steps or not kept.people.keys() >= set(match.now.seats):
        return None
    taken_back = tuple(
        one if match.accepts(one) or ":" in one else NO_REDO for one in kept.taken_back
    )
    match = match._replace(key=kept.key, taken_back=taken_back, finished_early=kept.finished_early)
    match.check_game_code()
    return match


def _closed(
    game: Game[Any], kept: stored.Match, winners: tuple[int, ...], replayed: Match | None
) -> Match | None:
    seats, setup = tuple(map(Player, kept.scores)), load_setup(kept.setup)
    if not seats or max(winners, default=0) >= len(seats) or not kept.people.keys() >= set(seats):
        return None
    board = replayed.view.board if replayed else {}
    view = View(tuple(kept.scores.values()), None, board, frozenset(), over=True)
    result = Result(winners, load_events(kept.summary, game))
    now = Moment(None, seats, steps=kept.steps)
    early = kept.finished_early
    return Match(
        game, setup, kept.number, kept.key, kept.people, now, view, None, (), early, None, result
    )


def write_steps(connection: sqlite3.Connection, match: Match, saved: Match | None) -> None:
    """Writes the pages that differ from `saved`, the match as stored. With None, writes all."""
    first = match.key << _PAGE_BITS
    full = saved.pages if saved else None
    unchanged = (full, full.before) if full else ()
    pages_saved = (full.number + 2 if full else 1) if saved else 0
    pages = match.pages.number + 2 if match.pages else 1
    if saved is None or pages < pages_saved:
        STEPS.delete(connection, first + pages, first + _LAST_PAGE)
        CHECKPOINTS.delete(connection, first + (pages if saved else 0), first + _LAST_PAGE)
    for page in match.pages_newest_first():
        if any(page is other for other in unchanged):
            break
        STEPS.put(connection, first + page.number, page.steps)
        if page.number >= max(pages_saved, 1) and (checkpoint := _checkpoint(page.start)):
            CHECKPOINTS.put(connection, first + page.number, checkpoint)


def read_steps(connection: sqlite3.Connection, key: int, from_page: int = 0) -> Iterator[str]:
    """Yields the steps of a match, and stops early at a missing page."""
    first = key << _PAGE_BITS
    pages = STEPS.between(connection, first + from_page, first + _LAST_PAGE)
    for expected, (found, text) in enumerate(pages, start=first + from_page):
        if found != expected:
            return
        yield from text.split()


def at_page(connection: sqlite3.Connection, begun: Match, key: int, page: int) -> Match | None:
    """Moves a new match on to the start of a page. None if that page has no checkpoint."""
    if found := CHECKPOINTS.get(connection, (key << _PAGE_BITS) + page):
        with suppress(msgspec.ValidationError, TypeError):
            state = _from_json(found.state, type(begun.now.state))
            seats, away = tuple(map(Player, found.seats)), frozenset(map(Player, found.away))
            return begun.at(Moment(state, seats, away, found.steps, found.frames, found.moves))
    return None


def delete_other_steps(connection: sqlite3.Connection, kept: set[int]) -> None:
    """Deletes the steps of every match but those with these keys."""
    query = f"SELECT DISTINCT key >> {_PAGE_BITS} FROM steps"
    for key in {key for (key,) in connection.execute(query)} - kept:
        delete_steps(connection, key)


def delete_steps(connection: sqlite3.Connection, key: int) -> None:
    for rows in (STEPS, CHECKPOINTS):
        rows.delete(connection, key << _PAGE_BITS, (key << _PAGE_BITS) + _LAST_PAGE)


def last_key(connection: sqlite3.Connection) -> int:
    return STEPS.last_key(connection) >> _PAGE_BITS


def _checkpoint(start: Moment) -> stored.Checkpoint | None:
    """The moment in stored form, or None if the game's state would not survive JSON unchanged."""
    with suppress(msgspec.MsgspecError, TypeError, NameError):
        plain = msgspec.json.decode(msgspec.json.encode(start.state, enc_hook=str))
        if _from_json(plain, type(start.state)) == start.state:
            away = tuple(sorted(start.away))
            return stored.Checkpoint(
                plain, start.seats, away, start.steps, start.frames, start.moves
            )
    return None


def _from_json(plain: object, shape: Any) -> Any:
    return msgspec.convert(plain, shape, str_keys=True, dec_hook=_marked_text)


def _marked_text(kind: type, text: object) -> object:
    if not issubclass(kind, str):
        raise TypeError(f"{kind.__name__} is not plain data")
    return kind(text)
