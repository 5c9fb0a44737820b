"""The routes that programs rely on."""

import json
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, send_file

from tablehand.model.cards import parse_card
from tablehand.model.uids import parse_uid
from tablehand.table.commands import ChooseGame, Command, Tap, TapTag
from tablehand_web.board import lights
from tablehand_web.board.live import live
from tablehand_web.http.guard import controls_the_board, for_this_screen, require_control
from tablehand_web.http.responses import download, json_bytes, wav
from tablehand_web.http.screen_language import gettext, own_code
from tablehand_web.services import services

routes = Blueprint("api", __name__)

_TAPS: dict[str, Callable[[str], Command]] = {
    "card": lambda text: Tap(parse_card(text)),
    "uid": lambda text: TapTag(parse_uid(text)),
    "game": ChooseGame,
}


@routes.get("/api/state")
def state() -> Response:
    return json_bytes(for_this_screen()(services().viewing.now()).json)


@routes.get("/api/events")
def events() -> Response:
    if "board" in request.args:
        return live().stream_of_boards(controls_the_board(), own_code())
    if "lights" in request.args:
        return live().stream(lights.message)
    shown = for_this_screen()
    return live().stream(lambda update: shown(update).json)


@routes.get("/healthz")
def health() -> Response:
    if not services().viewing.healthy():
        abort(503, gettext("the table cannot take and store taps"))
    return jsonify(ok=True)


@routes.post("/api/taps")
def tap() -> Response:
    require_control()
    body = _json_object()
    revision = body.get("revision")
    if revision is not None and type(revision) is not int:
        abort(400, gettext('"revision" must be a whole number'))
    given = [key for key in _TAPS if key in body]
    if len(given) != 1:
        abort(400, gettext('the body needs one of "card", "uid" and "game"'))
    if not isinstance(text := body[given[0]], str):
        abort(400, gettext('"{field}" must be text').format(field=given[0]))
    command = _TAPS[given[0]](text)
    return json_bytes(services().controls.send(command, revision).json)


@routes.get("/api/audio")
def audio() -> Response:
    viewing = services().viewing
    return wav(viewing.audio(for_this_screen()(viewing.now())))


@routes.get("/api/deck")
def export_deck() -> Response:
    require_control()
    return download(services().controls.export_deck(), "tablehand-deck.csv", "text/csv")


@routes.post("/api/deck")
def import_deck() -> Response:
    require_control()
    stickers, notes = services().controls.import_deck(request.get_data())
    return jsonify(imported=stickers, **({"notes": notes} if notes else {}))


@routes.get("/api/backup")
def backup() -> Response:
    require_control()
    file = services().safekeeping.backup()
    return send_file(
        file, as_attachment=True, download_name=f"tablehand-{services().safekeeping.today()}.backup"
    )


@routes.post("/api/restore")
def restore() -> Response:
    require_control()
    notes: list[str] = []
    replaced = services().safekeeping.restore(request.stream, notes.append)
    return jsonify(replaced=replaced, **({"notes": notes} if notes else {}))


def _json_object() -> dict[str, Any]:
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        abort(400, gettext('the body must be a JSON object, like {"card": "7H"}'))
    return body
