"""Where the server sends a browser whose form was too large to be read."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from tablehand_web.http.answers import gettext
from tablehand_web.http.guard import only_in_control
from tablehand_web.routes import deck, settings

routes = Blueprint("oversized", __name__)
routes.before_request(only_in_control)


@routes.get("/too-large")
def explain() -> ResponseReturnValue:
    message = gettext("that file is too large, so nothing was changed")
    if request.args.get("path") == "/deck/import":
        return deck.deck(file=message), 413
    if request.args.get("path") != "/settings/restore":
        abort(413, gettext("that was too much to send at once, so nothing was changed"))
    return settings.ask_to_restore(message), 413
