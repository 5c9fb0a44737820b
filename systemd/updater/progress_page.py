"""Shows how the first install is going, at the address where the table's page will be."""

import threading
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from . import system

# The script outlasts the restart at the end, which a plain refresh would not. The table answers for
# a moment before that restart, so the script waits for four answers in a row.
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Installing Tablehand</title>
<body style="font: 1.2rem/1.5 sans-serif; max-width: 34rem; margin: 2rem auto; padding: 0 1rem">
<h1>Tablehand</h1>
<p id="news" role="status" style="white-space: pre-line">NEWS</p>
<noscript><meta http-equiv="refresh" content="10"></noscript>
<script>
let answers = 0;
setInterval(async () => {
  const answer = await fetch("/healthz").catch(() => null);
  answers = answer && answer.ok ? answers + 1 : 0;
  if (answers >= 4) location.replace("/setup");
  if (!answer || answer.ok) return;
  const fetched = new DOMParser().parseFromString(await answer.text(), "text/html");
  const news = fetched.querySelector("#news");
  if (news) document.querySelector("#news").textContent = news.textContent;
}, 3000);
</script>
"""


class _Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True


class ProgressPage:
    def __init__(self) -> None:
        self._news = ""
        self._server: _Server | None = None

    def show(self, news: str) -> None:
        self._news = news
        if self._server is None:
            with suppress(OSError):  # the install goes on even if the port is taken
                self._server = _Server(("", system.port()), self._handler())
                threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self) -> None:
        """Frees the port for the table."""
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        page = self

        class Handler(BaseHTTPRequestHandler):
            timeout = 30

            def do_GET(self) -> None:
                self.send_response(503)  # so that nothing takes this for a working table
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.send_header("Cache-Control", "no-store")
                self.end_headers()
                self.wfile.write(PAGE.replace("NEWS", escape(page._news)).encode())

            def log_message(self, format: str, *args: object) -> None:
                """A phone asks every few seconds, which would flood the journal."""

        return Handler
