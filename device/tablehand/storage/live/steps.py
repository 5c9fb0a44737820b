"""A match's steps, a page to a row. A tap writes one page, however long the game has been."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from tablehand.games.match import Match, Moment
from tablehand.model.events import Player
from tablehand.storage import stored
from tablehand.storage.rows import CHECKPOINTS, STEPS

_PAGE_BITS = 24
_LAST_PAGE = 2**_PAGE_BITS - 1


def write_steps(connection: sqlite3.Connection, match: Match, saved: Match | None) -> None:
    """`saved` is the same match as the database holds it, if that is known."""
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
    """It ends early where a page is missing."""
    first = key << _PAGE_BITS
    pages = STEPS.between(connection, first + from_page, first + _LAST_PAGE)
    for expected, (found, text) in enumerate(pages, start=first + from_page):
        if found != expected:
            return
        yield from text.split()


def at_page(connection: sqlite3.Connection, begun: Match, key: int, page: int) -> Match | None:
    """The match that has just `begun`, moved on to the start of that page, if that was stored."""
    if found := CHECKPOINTS.get(connection, (key << _PAGE_BITS) + page):
        with suppress(msgspec.ValidationError, TypeError):
            state = _revived(found.state, type(begun.now.state))
            seats, away = tuple(map(Player, found.seats)), frozenset(map(Player, found.away))
            return begun.at(Moment(state, seats, away, found.steps, found.frames, found.moves))
    return None


def last_key(connection: sqlite3.Connection) -> int:
    return STEPS.last_key(connection) >> _PAGE_BITS


def _checkpoint(start: Moment) -> stored.Checkpoint | None:
    """None for a game whose state does not come back from JSON as it went in."""
    with suppress(msgspec.MsgspecError, TypeError, NameError):
        plain = msgspec.json.decode(msgspec.json.encode(start.state, enc_hook=str))
        if _revived(plain, type(start.state)) == start.state:
            away = tuple(sorted(start.away))
            return stored.Checkpoint(
                plain, start.seats, away, start.steps, start.frames, start.moves
            )
    return None


def _revived(plain: object, shape: Any) -> Any:
    return msgspec.convert(plain, shape, str_keys=True, dec_hook=_marked_text)


def _marked_text(kind: type, text: object) -> object:
    if not issubclass(kind, str):
        raise TypeError(f"{kind.__name__} is not plain data")
    return kind(text)
