"""One press, one act: a form that is sent twice gets the first answer again.

Every form that posts is given a token as its page leaves. Programs send none, and may repeat.
"""

import hashlib
import re
import secrets
import threading
from collections import OrderedDict
from typing import Any

from flask import Flask, Response, g, request

FIELD = "once"
REMEMBERED = 200
PATIENCE = 120  # seconds that a repeat waits for the first answer; a restore can be slow
_POSTING_FORM = re.compile(rb'<form [^>]*method="post"[^>]*>')


class _Press:
    def __init__(self) -> None:
        self.ended = threading.Event()
        self.redirect: list[tuple[str, str]] | None = None  # its headers, if it succeeded


def guard_forms(app: Flask) -> None:
    presses: OrderedDict[bytes, _Press] = OrderedDict()
    lock = threading.Lock()

    @app.before_request
    def answer_a_repeat() -> Response | None:
        is_api = request.path.startswith("/api/")  # those read their body themselves
        if request.method != "POST" or is_api or not request.form.get(FIELD):
            return None
        mine = _Press()
        with lock:
            first = presses.setdefault(_fingerprint(), mine)
            if len(presses) > REMEMBERED:
                presses.popitem(last=False)
        if first is not mine and first.ended.wait(PATIENCE) and first.redirect:
            return Response(status=303, headers=first.redirect)
        g.press = first
        return None

    @app.after_request
    def remember_and_mark(response: Response) -> Response:
        if "press" in g and response.status_code == 303:
            g.press.redirect = list(response.headers)
        if response.mimetype == "text/html" and not response.is_streamed:
            token = f'<input type="hidden" name="{FIELD}" value="{secrets.token_hex(12)}">'
            response.set_data(_POSTING_FORM.sub(rb"\g<0>" + token.encode(), response.get_data()))
        return response

    @app.teardown_request
    def let_repeats_on(_: BaseException | None) -> None:
        if "press" in g:
            g.press.ended.set()


def _fingerprint() -> bytes:
    """Files count too: after Back, the same page may send another one."""
    files = [_digest(file.stream) for file in request.files.values()]
    sent = request.path, list(request.form.items(multi=True)), files
    return hashlib.sha256(ascii(sent).encode()).digest()


def _digest(upload: Any) -> bytes:
    digest = hashlib.file_digest(upload, "sha256").digest()
    upload.seek(0)
    return digest
