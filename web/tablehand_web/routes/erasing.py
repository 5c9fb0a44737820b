"""Erasing a person, a finished game, or all people and games: the page, and the API's route."""

import msgspec
from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.people import alphabetical
from tablehand.table.commands import Erase
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import ask_first, show_errors_on
from tablehand_web.http.screen_language import gettext, shown_language
from tablehand_web.services import services

routes = Blueprint("erasing", __name__)
routes.before_request(only_in_control)

_PAGE = "/people/erase"


class _Wanted(msgspec.Struct, forbid_unknown_fields=True):
    person: str | None = None
    game: int | None = None
    everything: bool = False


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
        Erase("person", services().controls.person_called(name)),
        gettext("Erase {name}?").format(name=name),
        gettext("The name goes from this box. The games stay, under the animal's name."),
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
    controls = services().controls
    match wanted:
        case _Wanted(str(name), None, False):
            controls.erase(Erase("person", controls.person_called(name)))
        case _Wanted(None, int(number), False):
            controls.erase(Erase("game", number))
        case _Wanted(None, None, True):
            controls.erase(Erase("everything"))
        case _:
            abort(400, gettext('the body needs one of "person", "game" and "everything"'))
    return jsonify(erased=True)


def _after_asking(command: Erase, question: str, effect: str) -> ResponseReturnValue:
    warning = gettext("This cannot be undone.")
    ask_first(question, f"{effect} {warning}", gettext("Yes, erase"), _PAGE)
    services().controls.erase(command)
    return redirect(f"{_PAGE}?erased", 303)
