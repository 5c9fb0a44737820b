"""Pairing a phone: with the control code, by a tap at the table, or by claiming a new box."""

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.system.network import HOTSPOT_ADDRESS
from tablehand_web.http.guard import in_control, phone_key, remember_phone
from tablehand_web.http.responses import show_errors_on
from tablehand_web.http.screen_language import gettext
from tablehand_web.routes.setup import setting_up
from tablehand_web.services import services

routes = Blueprint("joining", __name__)

_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Macintosh", "Linux")


@routes.get("/join")
def join(error: str = "") -> str:
    viewing = services().viewing
    device = viewing.now().state.device
    has_reader = any(reader.ok for reader in device.readers)
    return render_template(
        "joining/join.html",
        address=viewing.address(),
        code=services().pairing.code if in_control() else None,
        has_reader=has_reader,
        walk_up=viewing.now().settings.table.walk_up > 0,
        can_tap=has_reader or "buttons" in device.parts,
        is_first=not services().pairing.phones,
        claim=services().joining.claim_status(),
        error=error,
    )


@routes.get("/hotspot")
def signpost() -> str:
    """Only names the page's address, since a phone's window for this may forget a pairing."""
    return render_template("joining/hotspot.html", address=HOTSPOT_ADDRESS)


@routes.post("/join")
def join_with_code() -> Response:
    show_errors_on(join)
    return pair_with(request.form.get("code", ""))


@routes.post("/join/tap")
def ask_for_tap() -> ResponseReturnValue:
    show_errors_on(join)
    if in_control() or services().pairing.awaits_approval(phone_key()):
        return redirect("/join/tap", 303)
    key = services().joining.invite_approval(request.remote_addr or "", _label())
    return remember_phone(make_response(redirect("/join/tap", 303)), key)


@routes.get("/join/tap")
def wait_for_tap() -> ResponseReturnValue:
    waiting = services().pairing.awaits_approval(phone_key())
    if in_control():
        return _redirect_after_pairing()
    any_tap = services().joining.any_tap_pairs()
    return render_template("joining/waiting.html", waiting=waiting, any_tap=any_tap)


@routes.post("/join/claim")
def claim() -> Response:
    show_errors_on(join)
    if in_control():
        return _redirect_after_pairing()
    return remember_phone(_redirect_after_pairing(), services().joining.claim(_label()))


@routes.post("/join/say")
def say_code() -> ResponseReturnValue:
    show_errors_on(join)
    services().joining.say_code(request.remote_addr or "")
    return redirect("/join?said", 303)


def pair_by_link(code: str) -> Response:
    """Pairs by `/?code=`. Any site can make a browser fetch a link, so wrong codes here are counted
    apart from the form's.
    """
    wanted = request.headers.get("Sec-Fetch-Dest", "document"), request.headers.get("Accept", "")
    if wanted[0] != "document" or wanted[1].startswith(("image/", "text/css", "video/", "audio/")):
        abort(403, gettext("open this link in a browser to pair it"))
    return pair_with(code, by_link=True)


def pair_with(code: str, by_link: bool = False) -> Response:
    key = services().pairing.pair(code, request.remote_addr or "", _label(), by_link)
    return remember_phone(_redirect_after_pairing(), key)


def _redirect_after_pairing() -> Response:
    return make_response(redirect("/setup" if setting_up() else "/", 303))


def shown_label(label: str) -> str:
    """A phone's label in the screen's language. Some labels were stored in another than English."""
    device, address = label.partition(" ")[0], label.rpartition(" ")[2]
    device = device if device in _DEVICES else gettext("Browser")
    return gettext("{device} at {address}").format(device=device, address=address)


def _label() -> str:
    agent = request.headers.get("User-Agent", "")
    device = next((name for name in _DEVICES if name in agent), "Browser")
    return f"{device} at {request.remote_addr}"
