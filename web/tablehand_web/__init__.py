"""The scoreboard and the HTTP API."""

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from tablehand.model import errors
from tablehand_web import routes
from tablehand_web.board.live import Live
from tablehand_web.board.rendering import BoardRenderer
from tablehand_web.board.templating import Templates
from tablehand_web.http import going_back, guard, once, screen_language, stale
from tablehand_web.http.responses import compressed, error_response
from tablehand_web.http.screen_language import gettext
from tablehand_web.services import Services

__all__ = ["Services", "create_app"]

_STATUS = {
    errors.NeedsControl: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Stale: 409,
    errors.TooManyTries: 429,
    errors.Unavailable: 503,
}


def create_app(services: Services, host_names: Sequence[str] = ()) -> Flask:
    """Builds the Flask app. It answers to `host_names` as well as the machine's own names."""
    app, viewing = Flask(__name__), services.viewing
    app.jinja_environment = Templates
    templates = app.jinja_env
    assert isinstance(templates, Templates)
    templates.set_up(lambda: viewing.games)
    app.extensions["services"] = services
    app.extensions["live"] = Live(services, BoardRenderer(templates))
    screen_language.follow_screens(app)
    guard.protect(app, host_names)
    app.after_request(compressed)  # the hooks that follow run before this one
    once.guard_forms(app)
    stale.one_form_at_a_time(app)
    going_back.keep_answers(app)
    for module in iter_modules(routes.__path__, prefix=f"{routes.__name__}."):
        app.register_blueprint(import_module(module.name).routes)

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        message = error.description or error.name
        if error.code == 404 and message == type(error).description:
            message = gettext("there is no such page")
        response = error_response(message, error.code or 500)
        response.headers.extend(h for h in error.get_headers() if h[0] != "Content-Type")
        return response

    @app.errorhandler(errors.TablehandError)
    def explain_ours(error: errors.TablehandError) -> Response:
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
        return error_response(str(error), status)

    @app.errorhandler(OverflowError)
    def refuse_absurd_number(_: OverflowError) -> Response:
        """Python reads a number of any size, but SQLite and the dates in headers have limits."""
        return error_response(gettext("a number in this request is far too large"), 400)

    return app
