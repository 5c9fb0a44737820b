"""Stores events by name and fields, not as text, so that they can be shown in any language."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

import msgspec

from tablehand.games.base import Game
from tablehand.model.cards import ALL_CARDS, ANIMALS
from tablehand.model.events import CardName, Event, Events, Field, OwnText, Player, Term, Unit
from tablehand.storage import stored
from tablehand.table.messages import Say

_MARKS: dict[type, str] = {Player: "player", CardName: "card", Term: "term", OwnText: "own"}


def dump_events(events: Iterable[Event]) -> tuple[stored.Event, ...]:
    return tuple(map(_dump_event, events))


def load_events(events: Iterable[stored.Event], game: Game[Any] | None) -> Events:
    """Loads stored events, and skips any for which there is no longer a matching message."""
    loaded = []
    for event in events:
        with suppress(LookupError, ValueError, RecursionError, msgspec.ValidationError):
            loaded.append(_load_event(event, game))
    return tuple(loaded)


def _dump_event(event: Event) -> stored.Event:
    fields = {name: _dump_field(value) for name, value in event.fields.items()}
    source: Literal["table", "game"] = "table" if isinstance(event.words, Say) else "game"
    manner = bool(event.again), bool(event.unsaid), int(event.wording or 0), event.is_undoing
    return stored.Event(source, event.words.name, fields, *manner)


def _dump_field(value: Field) -> object:
    if isinstance(value, Event):
        return {"event": _dump_event(value)}
    if isinstance(value, Unit):
        return {"unit": list(value)}
    if isinstance(value, tuple | list):
        return [_dump_field(item) for item in value]
    if mark := _MARKS.get(type(value)):
        return {mark: str(value)}
    return str(value) if isinstance(value, str) else value


def _load_event(event: stored.Event, game: Game[Any] | None) -> Event:
    words = (game.words if game and event.source == "game" else Say)[event.name]
    if (event.source == "game" and game is None) or not words.fields <= event.fields.keys():
        raise LookupError(event.name)
    fields = {name: _load_field(value, game) for name, value in event.fields.items()}
    return Event(words, fields, event.again, event.unsaid, event.wording, event.is_undoing)


def _load_field(value: Any, game: Game[Any] | None) -> Field:
    match value:
        case {"player": str(token)} if token in ANIMALS:
            return Player(token)
        case {"card": str(card)} if card in ALL_CARDS:
            return CardName(card)
        case {"term": str(term)}:
            return Term(term)
        case {"own": str(text)}:
            return OwnText(text)
        case {"unit": [str(singular), str(plural), int(amount)]}:
            return Unit(singular, plural, amount)
        case {"event": event}:
            return _load_event(msgspec.convert(event, stored.Event), game)
        case list():
            return tuple(_load_field(item, game) for item in value)
        case str() | int():
            return value
    raise ValueError("not a field")
