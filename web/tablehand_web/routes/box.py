"""The pages that set up and test the box's parts: readers, speaker, lights and doctor."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.table.commands import Choose
from tablehand_web.http.guard import in_control, only_in_control, require_control
from tablehand_web.http.responses import ask_first, show_errors_on
from tablehand_web.http.screen_language import gettext
from tablehand_web.http.stale import compare, is_now
from tablehand_web.services import services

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
    return render_template(
        "box/lights.html",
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
