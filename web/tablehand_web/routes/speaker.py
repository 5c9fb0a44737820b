"""The page that names the speaker in use, and tests and chooses one."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand_web.http.answers import show_errors_on
from tablehand_web.http.guard import in_control, require_control
from tablehand_web.services import services

routes = Blueprint("speaker", __name__)


def speaker_values() -> dict[str, object]:
    """What `box/speaker.html` needs."""
    update, speakers = services().viewing.now(), services().speakers
    health = update.state.device.parts.get("speaker")
    return {
        "speakers": speakers.listing(),
        "in_settings": speakers.in_settings,
        "voice": update.settings.voice,
        "speaker_problem": health.problem if health else None,
        "control": in_control(),
    }


@routes.get("/speaker")
def speaker(error: str = "") -> str:
    return render_template("speaker.html", **speaker_values(), error=error)


@routes.post("/speaker/test")
def test() -> ResponseReturnValue:
    require_control()
    show_errors_on(speaker)
    services().speakers.test(request.form.get("speaker", ""))
    return redirect("/speaker?tested", 303)


@routes.post("/speaker")
def choose() -> ResponseReturnValue:
    """An empty name takes the choice back."""
    require_control()
    show_errors_on(speaker)
    services().speakers.choose(request.form.get("speaker") or None)
    return redirect("/speaker?saved", 303)
