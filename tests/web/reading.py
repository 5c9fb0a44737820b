"""Reads pages and fills in their forms as a browser would, without one."""

import html
import json
import re
from contextlib import contextmanager
from html.parser import HTMLParser
from urllib.parse import urlencode

from tablehand.formats.deckfile import format_deck
from tablehand.model.cards import parse_card
from tests.rounds import DECK
from tests.running import serial_spec
from tests.serving import Site

PAGE = {"Accept": "text/html"}
TWO = "HORSES FOX OWL GO "


@contextmanager
def with_reader(data, line):
    """A table with a serial reader and every card enrolled."""
    with Site(data, flags={"table.readers": [serial_spec(line)]}) as site:
        site.request("/api/deck", format_deck(DECK))
        if site.state()["phase"] == "enrolling":
            site.form("/play", stop__enrolling="now")
        site.wait_for_reader()
        yield site


def next_event(stream):
    message = next(stream.response)
    assert (message[:6], message[-2:], message.count(b"\n")) == (b"data: ", b"\n\n", 2)
    return json.loads(message[6:])


def texts(markup, pattern=r"<main>(.*)</main>"):
    """The words within each match."""
    found = re.findall(pattern, markup, re.DOTALL)
    spaced = (re.sub(r"<[^>]*>", " ", re.sub(r"</?(b|bdi)>", "", one)) for one in found)
    return [" ".join(html.unescape(one).split()) for one in spaced]


def words(site, path="/", control=True):
    (main,) = texts(site.request(path, control=control, headers=PAGE).text)
    return main


def banner(site, path="/"):
    """The headline, and what has just happened."""
    page = site.request(path).text
    return (*texts(page, r"<h1[^>]*>(.*?)</h1>"), *texts(page, r'<span id="said">(.*?)</span>'))


def press(site, label):
    """Presses the board's one button whose words or label start like this."""
    buttons = re.findall(
        r'(?s)(<button[^>]*form="play"[^>]*>)(.*?)</button>', site.request("/").text
    )
    (tag,) = [
        tag
        for tag, inside in buttons
        if texts(inside, "(.+)")[0].startswith(label) or f'aria-label="{label}' in tag
    ]
    name, value = re.search(r' name="(.*?)" value="(.*?)"', tag).groups()
    answer = site.form("/play", **{name: value})
    assert answer.status == 200, answer.body
    return site.state()


class Form(HTMLParser):
    """The first form on a page that has this action. `fields` holds what it would send."""

    def __init__(self, site, markup, action):
        super().__init__()
        self._site, self._action, self._method = site, action, None
        self._inside, self._open = False, None
        self.fields = {}
        self.feed(markup)
        assert self._method, f"no form leads to {action}"

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form":
            self._inside = has["action"] == self._action and not self._method
            if self._inside:
                self._method = has.get("method", "get")
        elif not self._inside:
            return
        elif tag in ("select", "textarea"):
            self._open = self.fields.setdefault(has["name"], [])
            self._open.append("")
        elif tag == "option" and "selected" in has:
            self._open[-1] = has["value"]
        elif tag == "input" and ("checked" in has or has.get("type") not in ("checkbox", "radio")):
            self.fields.setdefault(has["name"], []).append(has.get("value", ""))

    def handle_endtag(self, tag):
        self._inside = self._inside and tag != "form"

    def send(self, **changes):
        fields = {**self.fields, **changes}
        if self._method == "post":
            return self._site.form(self._action, headers=PAGE, **fields)
        return self._site.request(f"{self._action}?{urlencode(fields, True)}", headers=PAGE)


def form_on(site, path, action=None):
    return Form(site, site.request(path).text, action or path.partition("?")[0])


def save_settings(site, **changes):
    """Changes these fields of the Settings page. An empty list unticks a box."""
    return form_on(site, "/settings").send(**changes)


def rename(site, token, name, say_as=None):
    """Types a name into an animal's row on the People page."""
    form = form_on(site, "/people")
    row = form.fields["animal"].index(parse_card(token))
    form.fields["name"][row] = name
    if say_as is not None:
        form.fields["say_as"][row] = say_as
    return form.send()


def restore_copy(site, kind):
    """Restores the newest copy of this kind from the Copies page, and says yes to its question."""
    copy = re.search(rf'name="copy" value="(\d+-{kind}-[^"]+)"', site.request("/copies").text)[1]
    question = site.form("/copies/restore", headers=PAGE, copy=copy).text
    assert Form(site, question, "/copies/restore").send(sure="yes").status == 303
