"""A paired phone that knows no page by heart: it reads each form, and fills it in at random."""

from html.parser import HTMLParser
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from tests.web.reading import PAGE

# No page, card or file holds one of these by chance, so a search for it finds only that person.
RARE_NAMES = ("Avalina", "Benedikt", "Cyrille", "Dorothée", "Émilienne", "Zoëlla")
NAMES = (*RARE_NAMES, "Rana", "benedikt", "Fox", "<b>Bo", "=Al", "")
# These search the machine's own devices, or shuffle in a way that no seed repeats.
NEVER_PRESSED = ("/reader", "/speaker", "deal")
ALWAYS_CHOSEN = ("card", "keep", "drop")  # their forms do little without them


class Field(NamedTuple):
    name: str
    value: str | None  # None for a box that is not ticked
    others: list[str | None]  # what a person could make of it


class Form(NamedTuple):
    method: str
    action: str
    fields: list[Field]
    buttons: list[dict[str, str]]

    @property
    def is_question(self):
        return len(self.buttons) == 1 and not any(field.others for field in self.fields)


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.links, self._forms, self._inside = [], {}, None
        self._controls = []  # each with the id of its form, which may come later on the page
        self.feed(markup)
        for form_id, tag, has in self._controls:
            if form := self._forms.get(form_id):
                _add_control(form, tag, has)
        self.forms = [form for form in self._forms.values() if form.buttons]

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "a":
            self.links.append(has["href"])
        elif tag == "form":
            self._inside = has.get("id", f"#{len(self._forms)}")
            self._forms[self._inside] = Form(has.get("method", "get"), has["action"], [], [])
        elif tag in ("input", "textarea", "select", "option", "button") and "disabled" not in has:
            self._controls.append((has.get("form", self._inside), tag, has))

    def handle_endtag(self, tag):
        if tag == "form":
            self._inside = None


def _add_control(form, tag, has):
    name, value, kind = has.get("name"), has.get("value", ""), has.get("type", tag)
    fields = form.fields
    if tag == "button":
        uses = (has.get("formaction", form.action), name or "")
        if has.get("type") != "button" and not any(use.startswith(NEVER_PRESSED) for use in uses):
            form.buttons.append(has)
    elif kind == "option" or (kind == "radio" and fields and fields[-1].name == name):
        fields[-1].others.append(value)
        if fields[-1].value is None or has.keys() & {"selected", "checked"}:
            fields[-1] = fields[-1]._replace(value=value)
    elif name is None or kind == "file":
        return
    elif kind == "select":
        fields.append(Field(name, None, []))
    elif kind == "radio":
        fields.append(Field(name, value, [value]))
    elif kind == "checkbox":
        fields.append(Field(name, value if "checked" in has else None, [value, None]))
    elif kind == "range":
        fields.append(Field(name, value, [has["min"], has["max"]]))
    else:
        # A scene is written for everyone to hear, so it gets no name that the checks look for.
        texts = ("Once upon a time.", "<b>Bo", "") if name.startswith("scene-") else NAMES
        fields.append(Field(name, value, [] if kind == "hidden" else list(texts)))


class Phone:
    def __init__(self, site, chance, note):
        self._site, self._chance, self._note = site, chance, note
        self._cookies = SimpleCookie()
        self.typed = set()  # in lower case

    def request(self, path, body=None, **headers):
        """Follows redirects. No answer may be a server error."""
        cookies = "; ".join(f"{one.key}={one.value}" for one in self._cookies.values() if one.value)
        answer = self._site.request(path, body, headers={**PAGE, "Cookie": cookies, **headers})
        assert answer.status < 500, f"{path} gave {answer.status}: {answer.text}"
        self._cookies.load(answer.headers.get("Set-Cookie", ""))
        return self.request(answer.headers["Location"]) if "Location" in answer.headers else answer

    def open(self, path):
        return Page(self.request(path).text)

    def fill_in(self, form):
        """Changes up to three fields, and presses one of the buttons. Gives what it would send."""
        chance, values = self._chance, [field.value for field in form.fields]
        names = [field.name for field in form.fields]
        open_places = [place for place, field in enumerate(form.fields) if field.others]
        changed = chance.sample(open_places, min(len(open_places), chance.randint(1, 3)))
        changed += [place for place in open_places if names[place] in ALWAYS_CHOSEN]
        for place in changed:
            values[place] = chance.choice(form.fields[place].others)
            self.typed.add(str(values[place]).lower())
        button = chance.choice(form.buttons)
        pressed = [(button["name"], button.get("value", ""))] if "name" in button else []
        action = button.get("formaction", form.action)
        edits = {f"{names[place]} (field {place})": values[place] for place in sorted(changed)}
        self._note(f"{form.method} {action} {pressed} with {edits}")
        filled = [pair for pair in zip(names, values, strict=True) if pair[1] is not None]
        return action, filled + pressed

    def send(self, method, action, fields):
        if method == "get":
            return self.request(f"{action}?{urlencode(fields)}")
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request(action, urlencode(fields), **kind)

    def upload(self, action, content):
        head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
        kind = {"Content-Type": "multipart/form-data; boundary=x"}
        return self.request(action, head + content + b"\r\n--x--\r\n", **kind)
