"""Streams each update to the screens. A board is rendered once, however many are watching."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import msgspec
from flask import Response, current_app, request

from tablehand.model.errors import Unavailable
from tablehand.table.public import Update
from tablehand.table.records import Pupil
from tablehand_web.board.rendering import BoardRenderer
from tablehand_web.http.guard import phone_key
from tablehand_web.http.responses import error_response
from tablehand_web.http.screen_language import as_shown, gettext, showing
from tablehand_web.services import Services, services

MOST_STREAMS = 40  # each holds one of the server's 48 threads


class Board(NamedTuple):
    """One update as HTML, in one language."""

    update: Update
    address: str
    language: str
    html: str
    said: str

    def message(self, since: "Board | None" = None) -> bytes:
        """The JSON for a screen: the whole board, or its changes `since` an earlier one."""
        content: dict[str, object] = {"html": self.html}
        if since:
            content = {"patch": patch(since.html.split("\n"), self.html.split("\n"))}
        content |= {"revision": self.update.state.revision, "spoken": self.update.number}
        return msgspec.json.encode({**content, "said": self.said, "language": self.language})


class _Stream:
    def __init__(self, address: str, environ: Mapping[str, Any]) -> None:
        self.address, self.ended = address, False
        self._disconnected = environ.get("waitress.client_disconnected", lambda: False)
        self._is_paired = partial(services().pairing.is_paired, phone_key())
        self._was_paired = self._is_paired()

    def gone(self) -> bool:
        """Whether to end the stream. An unpaired page reconnects, and gets no buttons."""
        return self.ended or bool(self._disconnected()) or self._is_paired() != self._was_paired


class Live:
    def __init__(self, table: Services, renderer: BoardRenderer) -> None:
        self._viewing, self._history, self.renderer = table.viewing, table.history, renderer
        self._streams: list[_Stream] = []
        self._counting, self._rendering = threading.Lock(), threading.Lock()
        self._boards: dict[tuple[bool, str], Board] = {}

    def board(self, update: Update, control: bool, own_code: str | None) -> Board:
        """The rendered board, cached. `own_code` is None if the screen has the table's language."""
        update = update if control else self._viewing.for_strangers(update)
        address = self._viewing.address() if update.state.phase == "menu" else ""
        code = own_code or update.state.language
        with self._rendering:
            if not self._boards:
                self.renderer.compile_templates()
            board = self._boards.get((control, code))
            if board is None or board.update is not update or board.address != address:
                with showing(self._viewing.languages[code].for_game(update.state.game)):
                    shown = as_shown(update)
                    pupils = self._class_list(update) if control else ()
                    html = self.renderer.render(shown, control, address, pupils=pupils)
                    board = Board(update, address, code, html, self.renderer.line(shown))
                self._boards[control, code] = board
            return board

    def stream_of_boards(self, control: bool, own_code: str | None) -> Response:
        """Sends the whole board first, and then only what has changed."""
        sent: Board | None = None

        def encode(update: Update) -> bytes:
            nonlocal sent
            before, sent = sent, self.board(update, control, own_code)
            return sent.message(since=before)

        return self.stream(encode)

    def stream(self, encode: Callable[[Update], bytes]) -> Response:
        stream = _Stream(request.remote_addr or "", request.environ)
        with self._counting:
            if not self._has_room_for(stream):
                message = gettext("the table has all the streams it can serve; poll /api/state")
                refusal = error_response(message, 503)
                refusal.headers["Retry-After"] = "30"
                return refusal
            self._streams.append(stream)

        def events() -> Iterator[bytes]:
            for update in self._viewing.follow(stream.gone):
                yield b"data: " + encode(update) + b"\n\n"

        def leave() -> None:
            with self._counting:
                self._streams.remove(stream)

        response = Response(events(), mimetype="text/event-stream")
        response.headers["X-Accel-Buffering"] = "no"  # or nginx holds each event back
        response.call_on_close(leave)
        return response

    def _class_list(self, update: Update) -> Sequence[Pupil]:
        with suppress(Unavailable):  # the animals can still be pressed while the disk is failing
            if update.state.phase == "seating":
                return self._history.class_list()
        return ()

    def _has_room_for(self, newcomer: _Stream) -> bool:
        """If all streams are taken, ends one of the address that holds far more."""
        held = [stream for stream in self._streams if not stream.gone()]
        if len(held) < MOST_STREAMS:
            return True
        counts = Counter(stream.address for stream in held)
        oldest_of_most = max(held, key=lambda stream: counts[stream.address])
        oldest_of_most.ended = counts[oldest_of_most.address] > counts[newcomer.address] + 1
        return oldest_of_most.ended


def live() -> Live:
    found: Live = current_app.extensions["live"]
    return found


Patch = list[str | list[int]]  # a new line, or the start and end of a run of old lines


def patch(old: Sequence[str], new: Sequence[str]) -> Patch:
    """The steps that turn the old lines into the new. difflib is too slow for every tap."""
    places = dict(zip(old, range(len(old)), strict=True))
    steps: Patch = []
    run: list[int] = []
    for line in new:
        if run and run[1] < len(old) and old[run[1]] == line:
            run[1] += 1
        elif (place := places.get(line)) is not None:
            steps.append(run := [place, place + 1])
        else:
            steps.append(line)
            run = []
    return steps
