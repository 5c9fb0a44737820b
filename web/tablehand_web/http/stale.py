"""Keeps a page that was left open from undoing what another phone has changed meanwhile.

A form carries the values that it showed, in `shown_field()`. Its route compares three sets of
values: those, what the phone sent, and what the table has now.
"""

import threading
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import msgspec
from flask import Flask, abort, g, request
from markupsafe import Markup

from tablehand.model.errors import Stale
from tablehand_web.http.screen_language import gettext

FIELD = "shown"
Value = str | int | bool | list[str] | None  # a list is a set of ticks
Values = Mapping[str, Value]


class Comparison(NamedTuple):
    shown: Values
    now: Values
    mine: dict[str, Value]  # what this phone changed; a list has the other phone's ticks too
    clashes: list[str]

    def refuse_clashes(self, describe: Callable[[str], str]) -> None:
        """`describe` says what one value is now, given its key."""
        if self.clashes:
            changes = "; ".join(dict.fromkeys(map(describe, self.clashes)))
            message = gettext(
                "Another phone has changed this meanwhile, so nothing was changed now. {changes}."
            )
            raise Stale(message.format(changes=changes))


def shown_field(values: Values) -> Markup:
    return Markup('<input type="hidden" name="{}" value="{}">').format(FIELD, encoded(values))


def encoded(values: Values) -> str:
    return msgspec.json.encode(values).decode()


def shown_or(now: Values) -> Values:
    """What the form showed. A program sends nothing of the kind, and is never out of date."""
    if FIELD not in request.form:
        return now
    try:
        return msgspec.json.decode(request.form[FIELD], type=dict[str, Value])
    except msgspec.DecodeError:
        abort(400, gettext("this form is not whole. Open the page again"))


def compare(sent: Values, now: Values, relies_on: Collection[str] = ()) -> Comparison:
    """A value clashes if another phone changed it, and this one changed it too or relies on it."""
    shown = shown_or(now)
    mine = {key: one for key, one in sent.items() if one != shown.get(key)}
    clashes = [
        key
        for key in dict.fromkeys((*mine, *relies_on))
        if now.get(key) != shown.get(key) and (key not in sent or now.get(key) != sent[key])
    ]
    for key in clashes:
        match shown.get(key), now.get(key), mine.get(key):
            case list(before), list(theirs), list(ours):
                mine[key] = sorted({*theirs, *ours} - (set(before) - (set(theirs) & set(ours))))
    return Comparison(shown, now, mine, clashes)


def is_now(what: str, value: str) -> str:
    """Describes a clash."""
    return gettext("{what} is now: {value}").format(what=what, value=value or gettext("None"))


def one_form_at_a_time(app: Flask) -> None:
    """Makes comparing and saving one step, even if two phones press Save together."""
    lock = threading.Lock()

    @app.before_request
    def wait_for_the_other() -> None:
        if not request.path.startswith("/api/") and FIELD in request.form:
            g.holds_the_forms = lock.acquire()

    @app.teardown_request
    def let_the_next_go(_: BaseException | None) -> None:
        if g.pop("holds_the_forms", False):
            lock.release()
