"""A running table within the test's own process, reached through Flask's test client."""

import json
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tablehand.runtime.app import App, Waits
from tablehand.settings import Layers, parse_settings
from tests.rounds import GAMES
from tests.running import Answer, Client

# With no time to claim a box, no page depends on how long this machine has been up.
SHORT_WAITS = Waits(beat=0.02, check_after=0, claim=0)


class Site(Client):
    """A whole table except the HTTP server, and so much quicker to start than a `Table`.

    `flags` stands for the command line's options, such as `{"voice.engine": "off"}`.
    """

    def __init__(self, data, settings="", flags=None, games=GAMES, waits=SHORT_WAITS):
        flags = {"table.readers": ["none"], "voice.engine": "off", **(flags or {})}
        self.data, self.games = Path(data), games
        self._options = (Layers(parse_settings(settings), flags=flags), settings, waits)
        self.start()

    def start(self):
        self.app = App(self.data, self.games, *self._options)
        with ExitStack() as closing:
            closing.enter_context(self.app.holding_data())
            self.flask = closing.enter_context(self.app.started())()
            self.flask.testing = True
            self._start_queue()
            closing.callback(self._stop_queue)
            self._closing = closing.pop_all()
        self.token, self.code = self.app.pairing.token, self.app.pairing.code

    def stop(self):
        self._closing.close()

    def restart(self):
        self.stop()
        self.start()

    @contextmanager
    def queue_held(self):
        """Makes requests wait inside the `with` block, as they do behind a slow request."""
        self._stop_queue()
        yield
        self._start_queue()

    def request(self, path, body=None, control=True, headers=None, method=None):
        with self._open(path, body, control, headers, method) as response:
            return Answer(response.status_code, dict(response.headers), response.data)

    def stream(self, query=""):
        """Opens the event stream. The result's `.response` yields each message as bytes."""
        return self._open("/api/events" + query, None, False, None, None)

    def _start_queue(self):
        self._thread = threading.Thread(target=self.app.take_requests, daemon=True)
        self._thread.start()

    def _stop_queue(self):
        self.app.queue.stop()
        self._thread.join()

    def _open(self, path, body, control, headers, method):
        authorisation = {"Authorization": f"Bearer {self.token}"} if control else {}
        return self.flask.test_client(use_cookies=False).open(
            path,
            method=method or ("GET" if body is None else "POST"),
            data=json.dumps(body) if isinstance(body, dict) else body,
            headers={**authorisation, **(headers or {})},
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
