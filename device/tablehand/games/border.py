"""Keeps a game's bugs inside that game.

The table calls a game only through the copy that `guarded` makes. Whatever the game's code raises
becomes `GameFailed`, and so does any result that the table could not show, say or store.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from typing import Any

import msgspec

from tablehand.games.base import Ask, Game, Refusal, Setup, Step, View
from tablehand.games.parts import Part
from tablehand.games.seats import Seats
from tablehand.model.cards import ANIMALS, CARDS
from tablehand.model.errors import GameFailed
from tablehand.model.events import Event, Player, Term
from tablehand.model.wording import worded

LARGEST_NUMBER = 2**53  # the most that JavaScript can count exactly


def guarded(game: Game[Any]) -> Game[Any]:
    """A copy of the game whose methods are all checked."""
    checked = copy(game)
    vars(checked).update({name: _guard(game, name, check) for name, check in _CHECKS.items()})
    if game.drop_in is None:
        with suppress(GameFailed):  # which is reported when the game is played
            first = checked.start(Setup(tuple(map(Player, ANIMALS))[: game.players[0]])).state
            checked.drop_in = isinstance(getattr(first, "seats", None), Seats)
    return checked


def failure(game: Game[Any], method: str, cause: str) -> GameFailed:
    title, cause = Term(game.title), f"{method}: {cause}"
    return GameFailed(worded("{game} has a bug in its own code ({cause})", game=title, cause=cause))


def describe(error: BaseException) -> str:
    """An error with all its detail, for a game's maker. It may name a hidden card."""
    if not isinstance(error, GameFailed):
        return f"{type(error).__name__}: {error}"
    cause = error.__cause__
    return str(error) if isinstance(cause, _Unusable | None) else f"{error}: {cause}"


def plain_value(value: object) -> object:
    """Turns a kind of text or mapping that JSON does not know into the kind that it does."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str):
        return str.__str__(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")


def _guard(game: Game[Any], name: str, check: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        try:
            return check(getattr(game, name)(*arguments), *arguments)
        except (Exception, SystemExit) as error:
            # Only our own checks give a reason, since a game's message may name a hidden card.
            cause = str(error) if isinstance(error, _Unusable) else type(error).__name__
            raise failure(game, name, cause) from error

    return call


class _Unusable(Exception):
    pass


def _require(holds: object, demand: str) -> None:
    if not holds:
        raise _Unusable(f"it must give {demand}")


def _require_json(value: object, demand: str) -> None:
    try:
        _encode(value)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise _Unusable(f"it must give {demand} that JSON can hold") from error


_encode = msgspec.json.Encoder(enc_hook=plain_value).encode


def _is_number(value: object) -> bool:
    return type(value) is int and abs(value) <= LARGEST_NUMBER


def _is_seat(value: object, seats: int) -> bool:
    return isinstance(value, int) and 0 <= value < seats


# Each check gets what a method gave and then the method's arguments, and gives the result to use.


def _event(event: Any, *_: object) -> Any:
    _require(isinstance(event, Event), "an Event")
    for name in event.words.fields.difference(event.fields):
        _require(name.partition(".")[0].partition("[")[0] in event.fields, f"the field {name}")
    _require_json(event.fields, "fields")
    return event


def _event_or_none(event: Any, *_: object) -> Any:
    return event and _event(event)


def _events(events: Iterable[Any] | None, *_: object) -> Any:
    return tuple(map(_event, events or ()))


def _step(step: Any, *_: object) -> Any:
    _require(isinstance(step, tuple) and len(step) == len(Step._fields), "a Step")
    return Step(step[0], _events(step[1]))


def _outcome(outcome: Any, *_: object) -> Any:
    if isinstance(outcome, Refusal):
        return Refusal(_event(outcome.why))
    if isinstance(outcome, Ask):
        _require(isinstance(outcome.question, str), "a question that is text")
        return outcome._replace(event=_event(outcome.event), yes=_step(outcome.yes))
    _require(isinstance(outcome, Step), "a Step, a Refusal or an Ask")
    return _step(outcome)


def _view(view: Any, *_: object) -> Any:
    _require(isinstance(view, View), "a View")
    _require(all(map(_is_number, view.scores)), "scores that are whole numbers")
    _require(len(view.positions or view.scores) == len(view.scores), "a position for each seat")
    if not view.over:
        waits = view.turn is None and view.waiting_for
        _require(waits or _is_seat(view.turn, len(view.scores)), "a seat's turn, or waiting_for")
    _event_or_none(view.waiting_for)
    if view.standing:
        values = view.standing.values
        _require(
            len(values) == len(view.scores) and all(map(_is_number, values)),
            "a standing for each seat",
        )
    _require_json((view.board, view.positions, view.question, view.go_label, view.rival), "a board")
    return view


def _winners(seats: Iterable[Any], view: View) -> Any:
    winners = tuple(seats)
    _require(all(_is_seat(seat, len(view.scores)) for seat in winners), "numbers of seats")
    return tuple(map(int, winners))


def _starter(seat: Any, setup: Any, *_: object) -> Any:
    _require(_is_seat(seat, len(setup.seats)), "the number of a seat")
    return int(seat)


def _number_or_none(number: Any, *_: object) -> Any:
    _require(number is None or _is_number(number), "a whole number")
    return number


def _cards(cards: Iterable[Any], *_: object) -> Any:
    listed = tuple(cards)
    _require(set(listed).issubset(CARDS), "cards")
    return listed


def _cards_or_none(cards: Iterable[Any] | None, *_: object) -> Any:
    return None if cards is None else _cards(cards)


def _parts(parts: Iterable[Any], *_: object) -> Any:
    checked = tuple(parts)
    for part in checked:
        _require(isinstance(part, Part), "stock parts")
        try:
            msgspec.json.decode(_encode(part), type=type(part))
        except (TypeError, msgspec.ValidationError) as error:
            raise _Unusable(f"it must give a {type(part).__name__} of the right types") from error
    return checked


def _anything(result: Any, *_: object) -> Any:
    return result


_CHECKS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("start", "join", "leave", "come_back"), _step),
    **dict.fromkeys(("narrate", "summary", "describe_player", "hint", "mended"), _events),
    **dict.fromkeys(("describe_solo_result", "how_to_move", "take_back"), _event_or_none),
    **dict.fromkeys(("legal", "in_play", "undealt"), _cards),
    **dict.fromkeys(("names_winners", "shuffles", "printed", "record_rules"), _anything),
    "play": _outcome,
    "view": _view,
    "parts": _parts,
    "winners": _winners,
    "next_starter": _starter,
    "solo_result": _number_or_none,
    "layout": _cards_or_none,
}
