"""Runs the HTTP server (waitress), with limits on request sizes and connections."""

import copy
import json
import logging
import re
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser, ParsingError
from waitress.server import create_server
from waitress.task import ErrorTask, WSGITask

from tablehand.formats import gamefile
from tablehand.model.people import NAME_LIMIT, PEOPLE_LIMIT, SPELLING_LIMIT
from tablehand.model.text import too_large
from tablehand_web.http.guard import grants_control
from tablehand_web.services import Services

_BODY_LIMIT = 16_000
_FORM = 2000  # what a browser wraps around a file
# In a form, a four-byte character takes 12 bytes. The rest is for the fields' names and the animal.
_PERSON = 12 * (NAME_LIMIT + SPELLING_LIMIT) + 280

_MOST_CONNECTIONS, _CLOSE_IDLE_AT = 300, 250
DISCARD_FOR = 2.0
# Waitress crashes if the address that a proxy gives for a phone is blank, or is only a port.
_NO_ADDRESS = re.compile(r'[\s"\\]*(:[^:]*)?')


def serve(app: Flask, listeners: list[socket.socket]) -> None:
    """Serve on daemon threads."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sockets: dict[int, Any] = {}
    server: Any = create_server(
        app,
        sockets,
        sockets=listeners,
        threads=48,
        connection_limit=_MOST_CONNECTIONS,
        # A proxy on this machine may name the phone, which then has its own tries at the code.
        trusted_proxy="127.0.0.1",
        trusted_proxy_headers={"x-forwarded-for"},
        asyncore_use_poll=True,
        asyncore_loop_timeout=10,
        channel_request_lookahead=1,
        outbuf_high_watermark=65_536,
        max_request_header_size=32_000,
        log_socket_errors=False,
        ident="Tablehand",
    )
    for listener in listeners:
        sockets[listener.fileno()].channel_class = _channel_class(app.extensions["services"])
    threading.Thread(target=server.run, name="http", daemon=True).start()


def _body_limit(services: Services, path: str, headers: Mapping[str, str]) -> int:
    """How large a request may be. Only someone in control may upload, which takes disk space."""
    deck, backup = services.controls.deck_limit, services.safekeeping.backup_limit
    uploads = {
        "/api/deck": deck,
        "/deck/import": deck + _FORM,
        "/api/restore": backup,
        "/settings/restore": backup + _FORM,
        "/api/games": gamefile.SIZE_LIMIT,
        # In a form a byte can take three, and a game comes as it was shown and as it was typed.
        **dict.fromkeys(
            ("/maker/import", "/maker/edit", "/maker/outline"), 6 * gamefile.SIZE_LIMIT
        ),
        "/people": 2 * PEOPLE_LIMIT * _PERSON,  # each row comes as it was shown and as it was typed
    }
    credentials = headers.get("AUTHORIZATION", ""), headers.get("COOKIE", "")
    may_upload = path in uploads and grants_control(services.pairing, *credentials)
    return uploads[path] if may_upload else _BODY_LIMIT


def _channel_class(services: Services) -> type[HTTPChannel]:
    class Parser(HTTPRequestParser):
        """Waitress has one body limit. This gives each path its own, before the body is read."""

        path: str
        headers: dict[str, str]

        def parse_header(self, header_plus: bytes) -> None:
            try:
                super().parse_header(header_plus)
            except ValueError as error:  # waitress would hang up without an answer
                raise ParsingError("the address or the Content-Length is invalid") from error
            if _NO_ADDRESS.fullmatch(self.headers.get("X_FORWARDED_FOR", "").rpartition(",")[2]):
                self.headers.pop("X_FORWARDED_FOR", None)
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = _body_limit(services, self.path, self.headers) + 1
            if self.content_length >= self.adj.max_request_body_size:
                self.expect_continue = False

    class Channel(HTTPChannel):
        parser_class = Parser
        task_class, error_task_class = _TaskWithOwnAddress, _JsonError
        refused = False

        def add_channel(self, map: Any = None) -> None:
            self.own_address = self.socket.getsockname()[0] if self.socket else ""
            _make_room(one for one in map.values() if isinstance(one, HTTPChannel))
            super().add_channel(map)

        def handle_close(self) -> None:
            if self.refused and self.socket:
                self.refused = False
                with suppress(OSError):
                    self.socket.shutdown(socket.SHUT_WR)
                    _Discard(self.socket.dup(), self._map)  # type: ignore[attr-defined]
            super().handle_close()

    return Channel


class _TaskWithOwnAddress(WSGITask):
    """Tells the app at which of this machine's addresses a request has arrived."""

    def get_environment(self) -> dict[str, Any]:
        environ = super().get_environment()
        environ["SERVER_ADDR"] = self.channel.own_address  # type: ignore[attr-defined]
        return environ


class _JsonError(ErrorTask):
    """Sends waitress's own errors as JSON, and a browser's oversized form to /too-large."""

    def execute(self) -> None:
        request: Any = self.request
        error, limit = request.error, request.adj.max_request_body_size - 1
        message = too_large("this request", limit) if error.code == 413 else error.body
        body = json.dumps({"error": str(message)}).encode()
        self.channel.refused = True  # type: ignore[attr-defined]
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        is_form = error.code == 413 and not request.path.startswith("/api/")
        if is_form and "text/html" in request.headers.get("ACCEPT", ""):
            self.status = "303 See Other"
            self.response_headers += [("Location", f"/too-large?path={quote(request.path)}")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Discard(wasyncore.dispatcher):
    """Reads and drops the rest of a refused body, or the client would miss our response."""

    def __init__(self, connection: socket.socket, channels: Any) -> None:
        super().__init__(connection, channels)
        self._until = time.monotonic() + DISCARD_FOR

    def readable(self) -> bool:
        if time.monotonic() > self._until:
            self.close()
            return False
        return True

    def writable(self) -> bool:
        return False

    def handle_read(self) -> None:
        self.recv(262_144)

    def handle_close(self) -> None:
        self.close()


def _make_room(channels: Iterable[Any]) -> None:
    """Closes an idle connection of the address that holds most. Runs on the server's thread."""
    held = [channel for channel in channels if not channel.will_close]
    if len(held) < _CLOSE_IDLE_AT:
        return
    counts = Counter(channel.addr[0] for channel in held)
    # A request that is still arriving counts as idle, or a slow sender would never be closed.
    idle = [channel for channel in held if not channel.requests and not channel.total_outbufs_len]
    if idle:
        oldest = max(idle, key=lambda channel: (counts[channel.addr[0]], -channel.last_activity))
        oldest.will_close = True
