"""The page that chooses what the table speaks, and what this screen shows."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.language.catalogue import checked_code
from tablehand.table.commands import Choose
from tablehand_web.http.answers import show_errors_on
from tablehand_web.http.guard import in_control, require_control
from tablehand_web.http.screen_language import own_code
from tablehand_web.services import services

routes = Blueprint("language", __name__)


@routes.get("/language")
def languages(error: str = "") -> str:
    viewing = services().viewing
    return render_template(
        "language.html",
        own_names={code: viewing.languages[code].own_name for code in viewing.languages.codes},
        spoken=viewing.now().state.language,
        on_screen=own_code(),
        control=in_control(),
        error=error,
    )


@routes.post("/language")
def choose() -> ResponseReturnValue:
    require_control()
    show_errors_on(languages)
    code = checked_code(request.form.get("language", ""))
    services().controls.send(Choose({"table.language": code}))
    # A screen that had chosen this language for itself follows the table again.
    return redirect("/language?saved&lang=" if own_code() == code else "/language?saved", 303)
