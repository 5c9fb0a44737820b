"""Seeded requests for a table on loopback: nearly right, absurd, or not even proper HTTP."""

import html
import json
import re
import socket
from http.client import HTTPResponse
from pathlib import Path
from urllib.parse import parse_qsl, quote_plus

import tablehand_web
from tests.running import Answer

NUMBERS = [
    *(0, 1, 2, 3, 7, 39, 40, 100, -1, -41, 2**31, 2**63, -(2**63) - 1, 10**30, "9" * 4000),
    *("9" * 5000, "1.5", "1e999", "inf", "-inf", "nan", "٣", "²", "1_0", " 1 ", "0x10"),
]
WORDS = [
    *("", "GO", "OOPS", "KS", "2H", "Ada", "all", "yes", "es", "remove", "04:A1:B2:C3"),
    *(" ", "\0", "a\r\nb", "\u202e", "🐴", "ß" * 21, "İ", "x" * 3000, "%", "%s", "{0}", "{x"),
    *("<b>", '"', "'", "\\", "..", "/", "a:b", "[", "[]", "{}", "null", "[null]", "[" * 3000),
    *('{"table.rules": 1}', '["\\ud800"]', '[[1e999, "", "", null]]', '[[-1, "A", "", "GO"]]'),
]
VALUES = [str(value).encode() for value in NUMBERS + WORDS] + [b"\xff", b"\xed\xa0\x80"]
HEADERS = {
    "Accept": ["text/html", "*/*;q=x", "image/"],
    "Accept-Encoding": ["gzip", "gzip;q=nan", "gzip;q="],
    "Authorization": ["Bearer", "Basic ===", "Bearer a b"],
    "Connection": ["close", "keep-alive"],
    "Content-Type": [
        *("multipart/form-data", "multipart/form-data; boundary=", "application/json"),
        *("multipart/form-data; boundary=é", "text/plain; charset*=x''%ff"),
    ],
    "Cookie": ['a="', "tablehand=", "tablehand-language=", "tablehand-setup=on", 'a="\\777"'],
    "Host": ["localhost:", "localhost:99999", "[::1", "[::1]", "[::1%25]", "[[localhost]]"],
    "If-Match": ['"', "*"],
    "If-Modified-Since": ["Mon, 01 Jan 99999 00:00:00 GMT", "1 Jan 1 0:0:0 +99999999999999999"],
    "If-None-Match": ['W/"', "*"],
    "If-Range": ['"x"', "Mon, 01 Jan 99999999999999999999 00:00:00 GMT"],
    "Origin": ["null", "http://["],
    "Range": ["bytes=0-", "bytes=-", "bytes=5-1", "bytes=0-0,2-3", "bytes=-0", "bytes=0-"],
    "Referer": ["http://localhost/", "http://["],
    "Sec-Fetch-Dest": ["iframe", "document"],
    "Transfer-Encoding": ["gzip"],
    "Upgrade-Insecure-Requests": ["1"],
    "User-Agent": ["iPhone"],
    "X-Forwarded-For": ["", ",", ":", "[", "[]", '"', '""', "127.0.0.1:"],
}
_READS_A_FIELD = re.compile(
    r"""(?:form|args|values|files|body)(?:\.get(?:list)?\(|\[)"([\w-]+)"
      | "([\w-]+)"[ ](?:not[ ])?in[ ](?:request\.)?(?:form|args)
      | \bname="([\w-]+)\"""",
    re.VERBOSE,
)


def field_names():
    """Every name that a route or a template reads or sends, so that a new field is covered."""
    folder = Path(tablehand_web.__file__).parent
    files = [*folder.rglob("*.py"), *folder.rglob("*.html")]
    found = {"".join(name) for file in files for name in _READS_A_FIELD.findall(file.read_text())}
    return sorted(found | {"lang", "once"})


def forms_on(page, path):
    """Each form's method and action, with its named controls and a value that each offers.

    A link with a query counts as a form.
    """
    for action, query in sorted(set(re.findall(r'<a [^>]*href="([\w/.]*)\?([^"#]*)', page)))[:3]:
        pairs = parse_qsl(html.unescape(query), keep_blank_values=True)
        yield "GET", action or path, [(name, value.encode(), False) for name, value in pairs]
    for tag, inside in re.findall(r"(?s)(<form[^>]*>)(.*?)</form>", page):
        controls = re.findall(r"(?s)<(?:input|button|textarea)[^>]*>|<select.*?</select>", inside)
        if name := _attribute(tag, "id"):
            controls += re.findall(rf'<button[^>]* form="{name}"[^>]*>', page)
        fields = [
            (name, _attribute(control, "value").encode(), control.startswith("<button"))
            for control in controls
            if (name := _attribute(control, "name"))
        ]
        action = _attribute(tag, "action").partition("#")[0] or path
        yield _attribute(tag, "method").upper() or "GET", action, fields


def _attribute(markup, name):
    found = re.search(rf' {name}="([^"]*)"', markup)
    return html.unescape(found[1]) if found else ""


class OddRequests:
    """Each method gives the bytes of one request."""

    def __init__(self, chance, credentials):
        self._chance, self._credentials, self._names = chance, credentials, field_names()

    def to_route(self, method, rule):
        chance = self._chance

        def part(placeholder):
            likely = [b"1", b"1", b"2"] if "int:" in placeholder[0] else [b"dead-horses"]
            return quote_plus(chance.choice(likely if chance.random() < 0.6 else VALUES))

        count = chance.choice([0, 3, len(self._names) // 2, len(self._names) - 5])
        values = [value for value in VALUES if count < 4 or len(value) < 100]
        values = chance.choice([values, [chance.choice(values)]])
        fields = [(name, chance.choice(values)) for name in chance.sample(self._names, count)]
        return self._request(method, re.sub("<.*?>", part, rule), fields)

    def from_form(self, method, action, controls):
        """The form as the page offers it, with one field made absurd, dropped or added."""
        chance = self._chance
        fields = [(name, value) for name, value, is_button in controls if not is_button]
        buttons = [(name, value) for name, value, is_button in controls if is_button]
        fields += chance.sample(buttons, min(len(buttons), 1))
        at = chance.randrange(len(fields) + 1)
        name = fields[at][0] if fields[at:] else chance.choice(self._names)
        fields[at : at + 1] = [(name, chance.choice(VALUES))] * chance.choice([0, 1, 1, 1, 1, 2])
        return self._request(method, action, fields)

    def garbled(self, request):
        """Odd bytes anywhere in the head. Its end stays, or the server would wait for more."""
        head, _, body = request.partition(b"\r\n\r\n")
        head, length_mark, length = head.rpartition(b"\r\nContent-Length: ")
        at = self._chance.choice([0, 4, 5, self._chance.randrange(len(head))])
        odd = self._chance.choice([b"\0", b"\xff", b"\n", b"\r", b" ", b"/?\xff", b"http://["])
        return head[:at] + odd + head[at:] + length_mark + length + b"\r\n\r\n" + body

    def _request(self, method, path, fields):
        chance, body = self._chance, b""
        headers = {"Host": b"localhost", "Accept": chance.choice([b"text/html", b"*/*"])}
        headers |= chance.choice(self._credentials)
        if method == "POST":
            headers["Content-Type"], body = self._body(path, fields)
        elif fields:
            path += "?" + _encoded(fields)
        for name in chance.sample(sorted(HEADERS), chance.choice([0, 0, 1, 3])):
            usual, odd = chance.choice(HEADERS[name]).encode(), chance.choice(VALUES)
            value = chance.choice([usual, odd, usual + odd]).replace(b"\r\n", b"")
            headers[name] = value + b"; " + headers.get(name, b"") if name == "Cookie" else value
        headers["Content-Length"] = b"%d" % len(body)
        lines = [f"{method} {path} HTTP/1.1".encode()]
        lines += [name.encode() + b": " + value for name, value in headers.items()]
        return b"\r\n".join([*lines, b"", body])

    def _body(self, path, fields):
        chance = self._chance
        if path.startswith("/api/") and chance.random() < 0.8:
            values = [*NUMBERS, *WORDS, None, True, [], {}, 1.5, float("inf"), "\ud800"]
            names = chance.sample(["card", "uid", "revision"], chance.choice([1, 2]))
            body = {name: chance.choice(values) for name in names}
            return b"application/json", json.dumps(body).encode()
        if chance.random() < 0.8 and "file" not in dict(fields):
            text = _encoded(fields).encode()
            raw = text.replace(b"%FF", b"\xff")
            return b"application/x-www-form-urlencoded", chance.choice([text, raw])
        parts = [
            b'--cut\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
            % (name.encode(), b'; filename="\xff"' * (name == "file"), value)
            for name, value in fields
        ]
        ending = chance.choice([b"--cut--\r\n"] * 5 + [b""])
        return b"multipart/form-data; boundary=cut", b"".join(parts) + ending


def _encoded(fields):
    return "&".join(f"{name}={quote_plus(value)}" for name, value in fields)


def exchange(port, request):
    """The answer to these bytes. A dropped connection raises."""
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(request)
        with HTTPResponse(connection, method=request[:4].decode("latin-1")) as response:
            response.begin()
            endless = response.headers.get_content_type() == "text/event-stream"
            body = response.read1() if endless else response.read()
            return Answer(response.status, dict(response.headers), body)
