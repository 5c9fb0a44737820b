"""Makes a form that is sent twice act once. The repeat gets the first response again.

Every form that posts must hold `once_field()`. Programs send no token, and may repeat a request.
"""

import hashlib
import secrets
import threading
from collections import OrderedDict
from typing import Any

from flask import Flask, Response, g, request
from markupsafe import Markup

from tablehand_web.http import going_back

FIELD = "once"
REMEMBERED = 200
TIMEOUT = 120  # seconds that a repeat waits for the first answer; a restore can be slow


class _Submission:
    def __init__(self) -> None:
        self.ended = threading.Event()
        self.redirect: list[tuple[str, str]] | None = None  # its headers, if it succeeded


def once_field() -> Markup:
    """The hidden field with this page's token."""
    token = g.setdefault("once", secrets.token_hex(12))
    return Markup('<input type="hidden" name="{}" value="{}">').format(FIELD, token)


def guard_forms(app: Flask) -> None:
    submissions: OrderedDict[bytes, _Submission] = OrderedDict()
    lock = threading.Lock()

    @app.before_request
    def answer_a_repeat() -> Response | None:
        is_api = request.path.startswith("/api/")  # those read their body themselves
        if request.method != "POST" or is_api or not request.form.get(FIELD):
            return None
        mine = _Submission()
        with lock:
            first = submissions.setdefault(_fingerprint(), mine)
            if len(submissions) > REMEMBERED:
                submissions.popitem(last=False)
        if first is not mine and first.ended.wait(TIMEOUT) and first.redirect:
            return Response("", 303, first.redirect)  # the empty body resets Content-Length
        g.submission = first
        return None

    @app.after_request
    def remember_redirect(response: Response) -> Response:
        is_a_page = going_back.ARGUMENT + "=" in (response.location or "")  # so it may have failed
        if "submission" in g and response.status_code == 303 and not is_a_page:
            g.submission.redirect = list(response.headers)
        return response

    @app.teardown_request
    def wake_repeats(_: BaseException | None) -> None:
        if "submission" in g:
            g.submission.ended.set()


def _fingerprint() -> bytes:
    """Identifies a submission. It includes files, as after Back a page may send another."""
    files = [_digest(file.stream) for file in request.files.values()]
    sent = request.path, list(request.form.items(multi=True)), files
    return hashlib.sha256(ascii(sent).encode()).digest()


def _digest(upload: Any) -> bytes:
    digest = hashlib.file_digest(upload, "sha256").digest()
    upload.seek(0)
    return digest
