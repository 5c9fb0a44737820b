"""Starts each browser, and gives a `send(command, argument)` function that controls it.

The commands are "open" (a page), "run" (a script) and "picture" (a screenshot).
"""

import json
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.installed import REPOSITORY
from tests.ports import free_port
from tests.running import wait_for

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@contextmanager
def chromium_69():
    command = [
        REPOSITORY / ".venv/chromium-69/bin/python",
        Path(__file__).with_name("chromium_69.py"),
    ]
    with _running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as browser:

        def send(*message):
            print(json.dumps(message), file=browser.stdin, flush=True)
            return json.loads(browser.stdout.readline())

        yield send


@contextmanager
def firefox():
    """Controls Firefox through Marionette, in which a message is its length, a colon and JSON."""
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # Marionette switches off Firefox's own updates and reports.
        Path(profile, "user.js").write_text(f'user_pref("marionette.port", {port});')
        command = ["firefox-esr", "--headless", "--marionette", "--profile", profile]
        with _running(command, **QUIET), _connected(port) as link, link.makefile("rb") as answers:

            def receive():
                length = b"".join(iter(lambda: answers.read(1), b":"))
                return json.loads(answers.read(int(length)))

            def call(name, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            call("NewSession")
            yield lambda command, argument: {
                "open": lambda: call("Navigate", url=argument),
                "run": lambda: call("ExecuteScript", script=f"return {argument}", args=[]),
                "picture": lambda: call("TakeScreenshot", full=False),
            }[command]()


@contextmanager
def webkit():
    port = free_port()

    def call(method, path, **body):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request(method, path, json.dumps(body) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with _running(["WebKitWebDriver", f"--port={port}"], **QUIET):
        _connected(port).close()
        session = "/session/" + call("POST", "/session", capabilities={})["sessionId"]
        try:
            yield lambda command, argument: {
                "open": lambda: call("POST", f"{session}/url", url=argument),
                "run": lambda: call(
                    "POST", f"{session}/execute/sync", script=f"return {argument}", args=[]
                ),
                "picture": lambda: call("GET", f"{session}/screenshot"),
            }[command]()
        finally:
            call("DELETE", session)


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _connected(port):
    def connect():
        with suppress(OSError):
            return socket.create_connection(("127.0.0.1", port), 60)

    return wait_for(connect, 60, 0.2)
