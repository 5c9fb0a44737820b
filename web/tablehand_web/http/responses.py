"""Responses that several routes share."""

import gzip
from collections.abc import Callable, Iterator, Mapping
from typing import IO

from flask import Response, abort, g, jsonify, make_response, render_template, request

from tablehand_web.http.screen_language import gettext, shown_language

_COMPRESSED = ("text/html", "text/css", "text/javascript", "application/javascript")


def wants_page() -> bool:
    """Whether the client wants HTML rather than JSON. Some HTTP libraries accept HTML too, so under
    /api this also needs a header that only browsers send.
    """
    if request.path.startswith("/api/") and not is_browsing():
        return False
    return "text/html" in request.headers.get("Accept", "")


def is_browsing() -> bool:
    """Whether a browser is going to this address, and not a script or a program asking for it."""
    return "Upgrade-Insecure-Requests" in request.headers


def show_errors_on(page: Callable[[str], str]) -> None:
    """If this request fails, a browser gets that page with the message, not the error page."""
    g.page_for_errors = page


def error_response(message: str, status: int) -> Response:
    message = shown_language().message(message)
    if wants_page():
        if status < 500 and (page := g.pop("page_for_errors", None)):
            return make_response(page(message), status)
        return make_response(render_template("error.html", message=message, status=status), status)
    response = make_response(jsonify(error=message), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def uploaded_file() -> IO[bytes]:
    if not (file := request.files.get("file")):
        abort(400, gettext("choose a file first"))
    return file.stream


def json_bytes(body: bytes) -> Response:
    return Response(body, mimetype="application/json")


def wav(sound: bytes) -> Response:
    response = Response(sound, mimetype="audio/wav")
    # Safari plays only from a server that answers range requests.
    response.make_conditional(request, accept_ranges=True, complete_length=len(sound))
    return response


def download(content: str | bytes | Iterator[str], name: str, mimetype: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=mimetype, headers=headers)


def ask_first(question: str, effect: str, yes: str, back: str, **more_fields: str) -> None:
    """Makes a browser confirm the request: aborts with a question until the answer is yes."""
    ask_on("question.html", more_fields, question=question, effect=effect, yes=yes, back=back)


def ask_on(template: str, more_fields: Mapping[str, str], **values: object) -> None:
    """The same, on a page that extends question.html."""
    if wants_page() and "sure" not in request.form:
        fields = [
            field
            for field in request.form.items(multi=True)
            if field[0] not in ("once", *more_fields)
        ]
        abort(
            make_response(
                render_template(template, fields=[*fields, *more_fields.items()], **values)
            )
        )


def compressed(response: Response) -> Response:
    """Gzips pages, scripts and styles, to keep the first load small."""
    if response.mimetype in _COMPRESSED and response.status_code == 200:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), mtime=0))
            response.content_encoding = "gzip"
    return response
