"""The page that tests each light and each button."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand_web.http.answers import show_errors_on
from tablehand_web.http.guard import in_control, require_control
from tablehand_web.services import services

routes = Blueprint("lights", __name__)


def lights_values() -> dict[str, object]:
    """What `box/lights.html` and `box/buttons.html` need."""
    wiring = services().wiring
    return {
        "lights": wiring.lights(),
        "trial": wiring.button_trial(),
        "health": services().viewing.now().state.device.parts,
        "control": in_control(),
    }


@routes.get("/lights")
def lights(error: str = "") -> str:
    return render_template("lights.html", **lights_values(), error=error)


@routes.post("/lights")
def test_light() -> ResponseReturnValue:
    require_control()
    show_errors_on(lights)
    pin = request.form.get("pin", -1, type=int)
    services().wiring.test_light(pin)
    return redirect(f"/lights?lit={pin}#light-{pin}", 303)


@routes.post("/lights/buttons")
def test_buttons() -> ResponseReturnValue:
    require_control()
    if "stop" in request.form:
        services().wiring.stop_button_trial()
    else:
        services().wiring.start_button_trial()
    return redirect("/lights?buttons", 303)
