"""The page of readers: what is plugged in, and “tap a card now”."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand_web.http.answers import ask_first, gettext, show_errors_on
from tablehand_web.http.guard import in_control, require_control
from tablehand_web.services import services

routes = Blueprint("reader", __name__)


@routes.before_request
def guard_changes() -> None:
    if request.method == "POST":
        require_control()
        show_errors_on(reader)


@routes.get("/reader")
def reader(error: str = "") -> str:
    readers = services().readers
    return render_template(
        "reader.html",
        search=readers.search_status(),
        devices=readers.devices(),
        switched_off=readers.switched_off,
        control=in_control(),
        error=error,
    )


@routes.post("/reader/search")
def search() -> ResponseReturnValue:
    services().readers.search(request.form.get("device"))
    return redirect("/reader", 303)


@routes.post("/reader/cancel")
def cancel() -> ResponseReturnValue:
    services().readers.cancel_search()
    return redirect("/reader", 303)


@routes.post("/reader/forget")
def forget() -> ResponseReturnValue:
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
