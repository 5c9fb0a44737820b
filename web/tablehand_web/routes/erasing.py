"""Erasing a person, a finished game, or all people and games: the page, and the API's route."""

from collections.abc import Sequence

import msgspec
from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.people import alphabetical
from tablehand.table.commands import Erase
from tablehand.table.records import Copy
from tablehand_web.http import stale
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import ask_on, show_errors_on
from tablehand_web.http.screen_language import gettext, shown_language
from tablehand_web.services import services

routes = Blueprint("erasing", __name__)
routes.before_request(only_in_control)

_PAGE = "/people/erase"


class _Wanted(msgspec.Struct, forbid_unknown_fields=True):
    person: str | None = None
    game: int | None = None
    everything: bool = False
    copies: bool = False


@routes.get(_PAGE)
def choices(error: str = "") -> str:
    names = sorted((one.name for one in services().controls.people() if one.name), key=alphabetical)
    return render_template("people/erase.html", names=names, error=error)


@routes.post(f"{_PAGE}/person")
def erase_person() -> ResponseReturnValue:
    """The form sends a name, because on a page left open an id could by now be someone else's."""
    show_errors_on(choices)
    name = request.form.get("who") or abort(400, gettext("choose a person first"))
    return _after_asking(
        Erase("person", services().safekeeping.person_called(name)),
        gettext("Erase {name}?").format(name=name),
        gettext("The name goes from this box. The games stay, under the animal's name."),
        services().safekeeping.mentions(name),
    )


@routes.post(f"{_PAGE}/game")
def erase_game() -> ResponseReturnValue:
    show_errors_on(choices)
    number = request.form.get("game", type=int)
    if number is None:
        abort(400, gettext("type the game's number first"))
    game = services().history.in_language(shown_language()).game(number)
    scores = ", ".join(f"{player.name} {player.score}" for player in game.players)
    return _after_asking(
        Erase("game", game.id),
        gettext("Erase game {number}?").format(number=game.id),
        f"{game.title}: {scores}." if game.readable else "",
    )


@routes.post(f"{_PAGE}/everything")
def erase_everything() -> ResponseReturnValue:
    show_errors_on(choices)
    return _after_asking(
        Erase("everything"),
        gettext("Erase all people and games?"),
        gettext("Every name and every finished game goes. The cards and the settings stay."),
    )


@routes.post("/api/erase")
def erase_for_a_program() -> Response:
    try:
        wanted = msgspec.json.decode(request.get_data(), type=_Wanted)
    except (ValueError, RecursionError):
        wanted = _Wanted()
    safekeeping, notes = services().safekeeping, list[str]()
    match wanted:
        case _Wanted(str(name), None, False):
            command = Erase("person", safekeeping.person_called(name))
            notes += safekeeping.mentions(name)
        case _Wanted(None, int(number), False):
            command = Erase("game", services().history.game(number).id)
        case _Wanted(None, None, True):
            command = Erase("everything")
        case _:
            abort(400, gettext('the body needs one of "person", "game" and "everything"'))

    def may_delete(copies: Sequence[Copy]) -> None:
        if (kept := _holding_more(copies)) and not wanted.copies:
            message = gettext(
                "erasing also deletes {copies}, which may hold games that the table no longer has. "
                'Add "copies": true to agree'
            )
            abort(409, message.format(copies=", ".join(kept)))

    safekeeping.erase(command, may_delete)
    return jsonify(erased=True, **({"notes": notes} if notes else {}))


def _after_asking(
    command: Erase, question: str, effect: str, notes: Sequence[str] = ()
) -> ResponseReturnValue:
    safekeeping = services().safekeeping
    copies = safekeeping.copies()
    shown = {stale.FIELD: stale.encoded({"copies": _holding_more(copies)[-1:]})}
    ask_on(
        "people/erase-question.html",
        shown,
        question=question,
        effect=effect,
        notes=notes,
        copies=copies,
    )

    def may_delete(copies: Sequence[Copy]) -> None:
        changes = stale.compare({}, {"copies": _holding_more(copies)[-1:]}, relies_on=["copies"])
        changes.refuse_clashes(lambda _: gettext("The copies are not those that you were shown"))

    safekeeping.erase(command, may_delete)
    return redirect(f"{_PAGE}?erased", 303)


def _holding_more(copies: Sequence[Copy]) -> list[str]:
    """The files that nobody may delete unasked, oldest first."""
    return sorted(copy.file for copy in copies if copy.may_hold_more)
