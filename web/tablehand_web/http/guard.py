"""Access checks: host names, cross-site posts, and who is in control of the table."""

import re
import string
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING
from urllib.parse import quote
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, Response, abort, g, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.http import parse_cookie

from tablehand.system.network import HOTSPOT_ADDRESS, PORTAL_ADDRESS, is_own_name
from tablehand.table.public import Update
from tablehand_web.http.responses import wants_page
from tablehand_web.http.screen_language import gettext
from tablehand_web.services import services

if TYPE_CHECKING:
    from tablehand.access.pairing import Pairing

COOKIE = "tablehand"
COOKIE_LIFE = 400 * 24 * 3600  # the most that browsers allow; each visit renews it
# The table's cookies are all named tablehand or tablehand-…, and have plain values.
_OWN_COOKIE = re.compile(rf"(?:^|[;,]) *({COOKIE}[\w-]*=[\w.@-]*) *(?=[;,]|$)", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; media-src 'self'; manifest-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors "
)


class _ReadableRequest(Request):
    """Cleans the query and the cookies first, as Werkzeug raises on what is not UTF-8."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        query = environ.get("QUERY_STRING", "")
        environ["QUERY_STRING"] = quote(query, safe=string.punctuation, encoding="latin-1")
        environ["HTTP_COOKIE"] = _own_cookies(environ.get("HTTP_COOKIE", ""))
        super().__init__(environ)


def protect(app: Flask, host_names: Sequence[str]) -> None:
    """Refuses unknown host names and posts from other sites, and adds the security headers."""
    app.request_class = _ReadableRequest

    @app.before_request
    def refuse_other_hosts_and_sites() -> ResponseReturnValue | None:
        host = request.headers.get("Host", "localhost").lower()
        if not is_own_name(host, host_names):
            if request.environ.get("SERVER_ADDR") == PORTAL_ADDRESS:
                # A phone on the hotspot is looking for the internet, and shows what it gets.
                return redirect(f"http://{HOTSPOT_ADDRESS}/hotspot")
            message = gettext(
                "the table does not go by this host name; use its address, "
                "or add the name to web.names in the settings"
            )
            abort(403, message)
        if request.method not in ("GET", "HEAD") and _is_cross_site(host):
            message = gettext(
                "another site may not control the table. A proxy in front of it must pass the "
                "host name on; for nginx: proxy_set_header Host $http_host"
            )
            abort(403, message)
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        framers = " ".join(g.get("may_be_framed_by", ())) or "'none'"
        response.headers["Content-Security-Policy"] = _POLICY + framers
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def grants_control(pairing: "Pairing", authorization: str, cookies: str) -> bool:
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() == "bearer" and pairing.is_token(token.strip()):
        return True
    return pairing.is_paired(parse_cookie(_own_cookies(cookies)).get(COOKIE, ""))


def in_control() -> bool:
    headers = request.headers
    return grants_control(
        services().pairing, headers.get("Authorization", ""), headers.get("Cookie", "")
    )


def for_this_screen() -> Callable[[Update], Update]:
    """Leaves out the names that this screen may not see. It keeps working after the request."""
    return (lambda update: update) if in_control() else services().viewing.for_strangers


def controls_the_board() -> bool:
    return in_control() and not only_watches()


def only_watches() -> bool:
    """Whether to leave the buttons out. A framed board has none, so that the page around it cannot
    trick anyone into pressing one.
    """
    headers, framers = request.headers, services().viewing.now().settings.web.embed
    if "watch" in request.args or headers.get("Sec-Fetch-Dest") in ("iframe", "frame"):
        return True
    # Over plain HTTP, only the referrer shows that it may be in a frame.
    referrer = headers.get("Referer", "").lower()
    return any(referrer.startswith(origin.lower().rstrip("/") + "/") for origin in framers)


def require_control() -> None:
    if not in_control():
        abort(401, gettext("pair this browser with the control code, or send the API token"))


def only_in_control() -> ResponseReturnValue | None:
    """Guards a page: an unpaired browser is sent to pair, and anything else gets a 401."""
    if request.method == "GET" and wants_page() and not in_control():
        return redirect("/join", 303)
    require_control()
    return None


def phone_key() -> str:
    return request.cookies.get(COOKIE, "")


def remember_phone(response: Response, key: str) -> Response:
    # Not Secure: the table speaks plain HTTP, where a browser would drop the cookie.
    response.set_cookie(COOKIE, key, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


def _own_cookies(header: str) -> str:
    """Keeps only our cookies. Browsers also send those of other programs on this host."""
    return "; ".join(_OWN_COOKIE.findall(header))


def _is_cross_site(host: str) -> bool:
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        return True
    source = request.headers.get("Origin") or request.headers.get("Referer")
    if source is None:
        return False
    sender = source.lower().partition("://")[2].partition("/")[0]
    # nginx's $host drops the port. Cookies are shared between the ports of a host in any case.
    return host not in (sender, re.sub(r":\d+$", "", sender))
