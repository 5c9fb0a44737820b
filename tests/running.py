"""Runs the real `tablehand` command in a process of its own, and talks to it over HTTP."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from tablehand.access.pairing import stored_token
from tablehand.formats.deckfile import format_deck
from tests.rounds import DECK, UIDS, cards_of

COMMAND = (sys.executable, "-m", "tablehand")


def wait_for(condition, seconds=20, pause=0.01):
    """Calls `condition` until its result is true, and returns that result."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return result


def tablehand(*arguments, command=COMMAND, **options):
    """Runs one command to its end, and returns its exit status and output."""
    options = {"capture_output": True, "text": True, "timeout": 60, **options}
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run([*command, *map(str, arguments)], **options)


def assert_refused(result, *words):
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    for word in words:
        assert word in result.stderr


def import_deck(data, deck=DECK, command=COMMAND):
    done = tablehand(
        "deck", "import", "-", "--data", data, input=format_deck(deck), command=command
    )
    assert done.returncode == 0, done.stderr


def serial_spec(line):
    """The `--reader` value for a fake serial line, on which each tap counts at once."""
    return f"serial:{line.path}?settle=0&gone_after=0"


def uid_line(card):
    return UIDS[card].replace(":", "").encode() + b"\r\n"


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()


class Client:
    """Sends requests to a table on loopback. With `control`, they carry its control token."""

    port: int
    token: str

    def request(self, path, body=None, control=True, headers=None, method=None):
        if isinstance(body, dict):
            body = json.dumps(body)
        headers = {
            **({"Authorization": f"Bearer {self.token}"} if control else {}),
            **(headers or {}),
        }
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, dict(response.headers), response.read())
        finally:
            connection.close()

    def form(self, path, control=True, headers=None, **fields):
        """Posts a form. Write `__` for a hyphen in a field's name."""
        headers = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        fields = {name.replace("__", "-"): value for name, value in fields.items()}
        return self.request(path, urlencode(fields, doseq=True), control, headers)

    def state(self):
        return self.request("/api/state", control=False).json

    def tap(self, taps):
        """Taps cards through the API, and returns the state after the last."""
        for card in cards_of(taps):
            answer = self.request("/api/taps", {"card": card})
            assert answer.status == 200, answer.body
        return answer.json

    def stream(self, query=""):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request("GET", "/api/events" + query)
        return connection.getresponse()

    def wait_for_reader(self, ok=True):
        return wait_for(lambda: all(r["ok"] == ok for r in self.state()["device"]["readers"]))

    def send(self, line, taps):
        """Tap cards on the serial reader, each once the last has been answered."""
        for card in cards_of(taps):
            state = self.after(partial(line.send, uid_line(card)))
        return state

    def after(self, action):
        """Does the action, waits until the table has answered it, and returns the new state."""
        revision = self.state()["revision"]
        action()
        return wait_for(lambda: (state := self.state())["revision"] > revision and state)


class Table(Client):
    """A running `tablehand run`. By default it has no reader and no voice.

    Leaving its `with` block stops it, and fails if it has logged a traceback.
    """

    def __init__(self, data, *options, command=COMMAND, port=0, env=None, reader="none", **popen):
        self.data, self._command, self._popen = Path(data), command, popen
        self._options = [*map(str, options)]
        for flag, value in (("--reader", reader), ("--voice", "off")):
            if value and flag not in self._options:
                self._options += [flag, value]
        self._env = {**os.environ, **(env or {})}
        self.port = port
        self.start()

    @property
    def command_line(self):
        """The command that starts the table. A restart uses the same port as before."""
        where = ["--data", str(self.data), "--host", "127.0.0.1", "--port", str(self.port)]
        return [*self._command, "run", *where, *self._options]

    def start(self):
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            self.command_line,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            env=self._env,
            **self._popen,
        )
        self.output = ""
        with self.process.stdout as lines:
            for line in lines:
                self.output += line
                if "is ready" in line:
                    break
        link = re.search(r"http://127.0.0.1:(\d+)/\?code=(\d+)", self.output)
        assert link, self.errors
        self.link, self.port, self.code = link[0], int(link[1]), link[2]
        self.token = stored_token(self.data)

    @property
    def errors(self):
        return os.pread(self._errors.fileno(), 1_000_000, 0).decode()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()

    def restart(self, how=signal.SIGKILL):
        self.stop(how)
        self._errors.close()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        with self._errors:
            assert "Traceback" not in self.errors, self.errors


def as_sent(state):
    """A state as it arrives over HTTP, where a tuple has become a list."""
    return json.loads(json.dumps(state))
