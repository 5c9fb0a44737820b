"""Makes Back and reloading work after a form that answers with a page, such as a question.

A browser cannot show such a page again without sending the form again. So the page is kept here
for a while, and the browser is sent to fetch it.
"""

import gzip
import secrets
from collections import deque
from typing import NamedTuple

from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from tablehand_web.http.guard import in_control, phone_key
from tablehand_web.http.responses import is_browsing
from tablehand_web.services import services

ARGUMENT = "answer"
KEPT = 20  # pages for paired phones, and as many for the others, who so cannot push those out


class _Page(NamedTuple):
    key: str
    reader: object
    status: int
    zipped: bytes


def keep_answers(app: Flask) -> None:
    kept = {paired: deque[_Page](maxlen=KEPT) for paired in (False, True)}

    @app.before_request
    def show_again() -> ResponseReturnValue | None:
        if request.method != "GET" or ARGUMENT not in request.args:
            return None
        for page in list(kept[in_control()]):
            if (page.key, page.reader) == (request.args[ARGUMENT], _reader()):
                return Response(gzip.decompress(page.zipped), page.status)
        return redirect(_nearest_page(app, request.path), 303)

    @app.after_request
    def send_to_fetch_it(response: Response) -> Response:
        is_page = response.mimetype == "text/html" and not response.location
        if not (request.method == "POST" and request.url_rule and is_page and is_browsing()):
            return response
        key, zipped = secrets.token_urlsafe(12), gzip.compress(response.get_data(), 1)
        kept[in_control()].append(_Page(key, _reader(), response.status_code, zipped))
        return Response("", 303, {"Location": f"{request.path}?{ARGUMENT}={key}"})


def _reader() -> object:
    """A page is only for the phone that asked, and only until a name is erased."""
    return phone_key(), services().viewing.now().details.erased_at


def _nearest_page(app: Flask, path: str) -> str:
    """The page that holds the form for this path, such as /people/erase for /people/erase/game."""
    while path:
        try:
            app.url_map.bind("").match(path)
        except HTTPException:
            path = path.rpartition("/")[0]
        else:
            return path
    return "/"
