"""The pages that set up and test the box's parts: readers, speaker, lights and doctor."""

import re
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from tablehand.table.commands import Choose
from tablehand_web.board import lights as drawn
from tablehand_web.http.guard import in_control, only_in_control, require_control
from tablehand_web.http.responses import ask_first, show_errors_on
from tablehand_web.http.screen_language import gettext
from tablehand_web.http.stale import compare, is_now
from tablehand_web.services import services

_NUMBERS = ("count", "brightness", "first")
_SECOND_BUS = "1.0"

routes = Blueprint("box", __name__)


@routes.before_request
def guard_changes() -> None:
    """Anyone may look at these pages, but a change needs control."""
    if request.method == "POST":
        require_control()
        pages = {"reader": reader, "speaker": speaker, "lights": lights}
        show_errors_on(pages[request.path.split("/")[1]])


@routes.get("/reader")
def reader(error: str = "") -> str:
    readers = services().readers
    return render_template(
        "box/reader.html",
        search=readers.search_status(),
        devices=readers.devices(),
        switched_off=readers.switched_off,
        control=in_control(),
        error=error,
    )


@routes.post("/reader/search")
def search_for_reader() -> ResponseReturnValue:
    services().readers.search(request.form.get("device"))
    return redirect("/reader", 303)


@routes.post("/reader/cancel")
def cancel_search() -> ResponseReturnValue:
    services().readers.cancel_search()
    return redirect("/reader", 303)


@routes.post("/reader/forget")
def forget_reader() -> ResponseReturnValue:
    effect = gettext("The table stops using it, until a search finds it again.")
    ask_first(gettext("Forget this reader?"), effect, gettext("Yes, forget it"), "/reader")
    services().readers.forget(request.form.get("spec", ""))
    return redirect("/reader", 303)


@routes.post("/reader/gain")
def set_gain() -> ResponseReturnValue:
    if (gain := request.form.get("gain", type=int)) is None:
        abort(400, gettext("the gain is a number, such as 48"))
    services().readers.set_gain(gain)
    from_set_up = request.form.get("page") == "/setup/sticker"
    return redirect("/setup/sticker" if from_set_up else "/reader", 303)


@routes.get("/speaker")
def speaker(error: str = "") -> str:
    update, speakers = services().viewing.now(), services().speakers
    health = update.state.device.parts.get("speaker")
    return render_template(
        "box/speaker.html",
        speakers=speakers.listing(),
        in_settings=speakers.in_settings,
        voice=update.settings.voice,
        speaker_problem=health.problem if health else None,
        control=in_control(),
        error=error,
    )


@routes.post("/speaker/test")
def test_speaker() -> ResponseReturnValue:
    services().speakers.test(request.form.get("speaker", ""))
    return redirect("/speaker?tested", 303)


@routes.post("/speaker")
def choose_speaker() -> ResponseReturnValue:
    """An empty name, or the one in the settings file, leaves the choice to that file again."""
    speakers, name = services().speakers, request.form.get("speaker", "")
    choice = None if name in ("", speakers.in_settings) else speakers.plugged_in(name)
    now = services().viewing.now().settings.voice.device
    changes = compare({"speaker": choice}, {"speaker": now}, relies_on=["speaker"])
    changes.refuse_clashes(lambda _: is_now(gettext("Speaker"), now or ""))
    in_force = services().controls.send(Choose({"voice.device": choice})).settings.voice.device
    if choice and in_force != choice:
        message = gettext(
            "the table was started with --audio-device, so this choice counts only once it "
            "is started without"
        )
        abort(400, message)
    speakers.wait_for_switch(in_force)
    return redirect("/speaker?saved", 303)


@routes.get("/lights")
def lights(error: str = "") -> str:
    update = services().viewing.now()
    stills = {shape: frames[-1][0] for shape, frames in drawn.films(update).items()}
    return render_template(
        "box/lights.html",
        pictures={
            shape: zip(drawn.places(update, shape), still, strict=True)
            for shape, still in stills.items()
        },
        chosen=(chosen := _colour_settings()),
        typed=chosen | request.form.to_dict() if error and "shape" in request.form else chosen,
        lights=services().wiring.lights(),
        trial=services().wiring.button_trial(),
        health=services().viewing.now().state.device.parts,
        control=in_control(),
        error=error,
    )


@routes.post("/lights")
def test_light() -> ResponseReturnValue:
    pin = request.form.get("pin", -1, type=int)
    services().wiring.test_light(pin)
    return redirect(f"/lights?lit={pin}#light-{pin}", 303)


@routes.post("/lights/colour")
def choose_colour_lights() -> ResponseReturnValue:
    form, now = request.form, _colour_settings()
    sent: dict[str, Any] = {name: form.get(name, now[name], type=int) for name in _NUMBERS}
    sent |= {name: name in form for name in ("reversed", "zigzag")}
    # People copy WLED's address from their browser.
    sent["wled"] = re.sub("^https?://|/.*", "", form.get("wled", "").strip()) or None
    sent["apa102"] = (now["apa102"] or _SECOND_BUS) if "apa102" in form else None
    sent["shape"] = form.get("shape", now["shape"])
    changes = compare(sent, now)
    changes.refuse_clashes(
        lambda name: is_now(f"{gettext('Colour lights')} ({name})", str(now[name] or ""))
    )
    # An address that is cleared stays off, even if the settings file has one.
    chosen = {f"lights.{name}": "" if one is None else one for name, one in changes.mine.items()}
    services().controls.send(Choose(chosen))
    services().wiring.test_colour_lights()
    return redirect("/lights?tried#colour", 303)


def _colour_settings() -> dict[str, Any]:
    chosen = asdict(services().viewing.now().settings.lights)
    return chosen | {name: chosen[name] or None for name in ("wled", "apa102")}


@routes.post("/lights/buttons")
def test_buttons() -> ResponseReturnValue:
    if "stop" in request.form:
        services().wiring.stop_button_trial()
    else:
        services().wiring.start_button_trial()
    return redirect("/lights?buttons", 303)


@routes.get("/doctor")
def doctor() -> ResponseReturnValue:
    if refusal := only_in_control():
        return refusal
    findings = services().checkup.examine()
    # Doctor reports the table's faults as English text. Swap in the originals, which translate.
    device = services().viewing.now().state.device
    faults = {part.problem: part.problem for part in (*device.readers, *device.parts.values())}
    findings = [one._replace(detail=faults.get(one.detail) or one.detail) for one in findings]
    return render_template("box/doctor.html", findings=findings)
