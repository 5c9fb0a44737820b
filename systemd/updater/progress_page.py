"""Shows how the first install is going, at the address where the table's page will be.

A phone on the hotspot, which has had to know its password, may also choose a network here.
"""

import re
import secrets
import threading
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from string import Template
from typing import Any
from urllib.parse import parse_qsl

from tablehand.model.errors import TablehandError
from tablehand.system.network import HOTSPOT_ADDRESS, PORTAL_ADDRESS, is_own_name

from . import system
from .advice import CHOOSE_HERE, INSTALLING, OFFLINE
from .first_network import FirstNetwork, as_text, is_online
from .words import Text, languages, say, worded

BODY_LIMIT = 2000
# The script outlasts the restart at the end, which a plain refresh would not. The table answers for
# a moment before that restart, so the script waits for four answers in a row.
PAGE = Template("""<!doctype html>
<html lang="$code"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Tablehand</title>
<style>
body { font: 1.2rem/1.5 sans-serif; max-width: 34rem; margin: 2rem auto; padding: 0 1rem }
p { white-space: pre-line; overflow-wrap: anywhere }
label, select, input { display: block; width: 100%; box-sizing: border-box }
select, input, button { font: inherit; padding: .5rem; margin: .2rem 0 1rem }
[role=alert] { color: #a00; font-weight: bold }
</style>
<h1>Tablehand</h1>
<p id="news" role="status">$news</p>
$form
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
""")
FORM = Template("""<form method="post" action="/"><h2>$title</h2><p role="alert">$error</p>
<input type="hidden" name="key" value="$key">
<label>$list<select name="ssid"><option value=""></option>$options</select></label>
<label>$name<input name="name" $as_typed></label>
<label>$password<input name="password" $as_typed></label>
<button>$connect</button></form>""")
AS_TYPED = 'autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false"'
LABELS = {
    "title": worded("Wi-Fi"),
    "list": worded("Networks in reach"),
    "name": worded("Or type a network's name"),
    "password": worded("Wi-Fi password"),
    "connect": worded("Connect"),
}


class ProgressPage:
    def __init__(self, network: FirstNetwork) -> None:
        self.network, self.key = network, secrets.token_hex()  # which no other site can know
        self._news: tuple[Text, ...] = ()
        self._servers: dict[int, _Server] = {}
        self._languages = languages()

    def show(self, *news: Text) -> None:
        self._news = news
        for port in set(system.ports()) - self._servers.keys():
            with suppress(OSError):  # the install goes on even if the port is taken
                self._servers[port] = server = _Server(("", port), _Handler)
                server.page = self
                threading.Thread(target=server.serve_forever, daemon=True).start()

    def close(self) -> None:
        """Frees the ports for the table."""
        while self._servers:
            _, server = self._servers.popitem()
            server.shutdown()
            server.server_close()

    def html(self, wanted: str, may_choose: bool, error: Text | None) -> str:
        """`wanted` is the browser's list of languages, which has its favourite first."""
        codes = re.findall(r"(?:^|,)\s*([a-z]+)", wanted.lower())
        code = next((one for one in codes if one in self._languages), "en")

        def shown(*texts: Text) -> str:
            return escape("\n\n".join(say(text, self._languages[code]) for text in texts))

        form = ""
        if may_choose:
            options = "".join(
                f'<option value="{one.ssid.hex()}">{escape(one.name)}</option>'
                for one in self.network.heard.values()
            )
            labels = {name: shown(text) for name, text in LABELS.items()}
            labels["error"] = shown(error) if error else ""
            form = FORM.substitute(labels, key=self.key, options=options, as_typed=AS_TYPED)
        return PAGE.substitute(code=code, news=shown(*self._news_for(may_choose)), form=form)

    def _news_for(self, is_on_hotspot: bool) -> list[Text]:
        network, news = self.network, self._news
        if network.is_joining:
            return network.news()
        if OFFLINE in news and network.has_a_new_one():
            return [INSTALLING]
        if is_on_hotspot:
            return [*network.news(), *([CHOOSE_HERE] if OFFLINE in news else news)]
        return [*news, *(() if is_online() else network.news())]


class _Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    page: ProgressPage


class _Handler(BaseHTTPRequestHandler):
    timeout = 30
    server: _Server

    def do_GET(self) -> None:
        if self._is_for_us():
            self._show()

    def do_POST(self) -> None:
        if not self._is_for_us():
            return None
        page, length = self.server.page, self.headers.get("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > BODY_LIMIT:
            return self.send_error(413)
        form = dict(parse_qsl(self.rfile.read(int(length)).decode(errors="replace")))
        if not self._is_on_hotspot():
            return self.send_error(403)
        if not secrets.compare_digest(form.get("key", "").encode(), page.key.encode()):
            return self._show(worded("The Pi has restarted. Please fill this in again."))
        listed = {one.hex(): one for one in page.network.heard}.get(form.get("ssid", ""), b"")
        try:
            page.network.join(form.get("name", "").encode() or listed, form.get("password", ""))
        except TablehandError as error:
            # A second press of the button is no mistake.
            return self._show(None if page.network.is_joining else as_text(str(error)))
        return self._lead_to("/")

    def log_message(self, format: str, *args: Any) -> None:
        """A phone asks every few seconds, which would flood the journal."""

    def _is_for_us(self) -> bool:
        """Answers a request for any other host's name itself."""
        if is_own_name(self.headers.get("Host", "localhost")):
            return True
        if self.connection.getsockname()[0] == PORTAL_ADDRESS:  # a phone looks for the internet
            self._lead_to(f"http://{HOTSPOT_ADDRESS}/")
        else:
            self.send_error(403)
        return False

    def _is_on_hotspot(self) -> bool:
        is_near = self.client_address[0].startswith(HOTSPOT_ADDRESS.removesuffix("1"))
        return is_near and self.connection.getsockname()[0] in (HOTSPOT_ADDRESS, PORTAL_ADDRESS)

    def _show(self, error: Text | None = None) -> None:
        wanted = self.headers.get("Accept-Language", "")
        # Nothing else, and above all not /healthz, may pass for a working table's answer.
        self.send_response(200 if self.path == "/" else 503)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
        self.wfile.write(self.server.page.html(wanted, self._is_on_hotspot(), error).encode())

    def _lead_to(self, address: str) -> None:
        self.send_response(303 if self.command == "POST" else 302)
        self.send_header("Location", address)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
