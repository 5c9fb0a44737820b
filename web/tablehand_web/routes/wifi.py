"""The Wi-Fi pages: the networks, joining one and forgetting one. All of them need control."""

from contextlib import suppress
from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.errors import TablehandError, Unavailable
from tablehand.system.network import HOTSPOT_ADDRESS, PLAIN_PORT, local_name, url
from tablehand.system.network_manager import Network, typed
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import ask_first, show_errors_on
from tablehand_web.http.screen_language import gettext
from tablehand_web.services import services

routes = Blueprint("wifi", __name__)
routes.before_request(only_in_control)


@routes.get("/wifi")
def networks(error: str = "") -> str:
    wifi = services().wifi
    if wifi.change and not wifi.change.is_over:
        return change(error)
    try:
        saved, in_reach = wifi.saved(), wifi.in_reach()
    except Unavailable as problem:
        return render_template("box/wifi.html", problem=str(problem))
    if saved.hotspot:  # while it is open, the box hears itself
        in_reach = [network for network in in_reach if network.name != saved.hotspot.name]
    return render_template(
        "box/wifi.html", saved=saved, in_reach=in_reach, change=wifi.change, error=error
    )


@routes.get("/wifi/change")
def change(error: str = "") -> str:
    """Where to look while the box changes network, and then how it went. It runs no program, so
    that it reaches the phone in time.
    """
    latest = services().wifi.change
    if not latest:
        return networks()
    return render_template("box/wifi-change.html", change=latest, error=error, **_way_back())


@routes.get("/wifi/join")
def ask_to_join(error: str = "") -> str:
    """Asks for the password of the network in `ssid`, or with `uuid` only for a yes, or with
    neither for a name too.
    """
    try:
        saved = services().wifi.saved()
    except Unavailable as problem:
        return render_template("box/wifi.html", problem=str(problem))
    known = next((one for one in saved.networks if one.uuid == request.values.get("uuid")), None)
    return render_template(
        "box/wifi-join.html",
        saved=saved,
        known=known,
        listed=_listed_network(),
        error=error,
        **_way_back(),
    )


@routes.post("/wifi/join")
def join() -> ResponseReturnValue:
    form, wifi, listed = request.form, services().wifi, _listed_network()
    show_errors_on(ask_to_join)
    if "uuid" in form:
        wifi.join_saved(form["uuid"])
    else:
        name, password = form.get("name", "").encode(), form.get("password", "")
        wifi.join_new(listed or typed(name, password), password)
    return redirect("/wifi/change", 303)


@routes.post("/wifi/forget")
def forget() -> ResponseReturnValue:
    show_errors_on(networks)
    wifi = services().wifi
    network, _ = wifi.forgettable(request.form.get("uuid", ""))
    if network.in_use:
        effect = gettext(
            "The table is on this network now, so this phone will lose the page. The table then "
            "joins another network that it knows, or opens its hotspot."
        )
    else:
        effect = gettext("To join it again, you will need its password.")
    question = gettext("Forget the network {name}?").format(name=network.name)
    ask_first(question, effect, gettext("Yes, forget it"), "/wifi")
    wifi.forget(network.uuid)
    return redirect("/wifi/change", 303)


def _listed_network() -> Network | None:
    """The network that was picked from the list. Its name travels as hex, to keep every byte."""
    if "ssid" not in request.values:
        return None
    with suppress(ValueError):
        match request.values.get("security"):
            case "open" | "wpa-psk" | "sae" as security:
                return Network(bytes.fromhex(request.values["ssid"]), security)
    raise TablehandError(gettext("Choose a network from the list."))


def _way_back() -> dict[str, str]:
    """What a phone needs to find the page again. At another address, it has to pair again."""
    port = urlsplit(services().viewing.address()).port or PLAIN_PORT
    return {
        "address": url(local_name(), port),
        "hotspot_address": url(HOTSPOT_ADDRESS, port),
        "code": services().pairing.code,
    }
