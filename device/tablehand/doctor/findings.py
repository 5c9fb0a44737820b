"""Makes findings. Their texts are `Worded`, so that the page can show them in its own language."""

from tablehand.model.devices import Finding
from tablehand.model.wording import Worded, joined

__all__ = ["Finding", "broken", "note", "ok", "passed_on"]


def ok(part: Worded, detail: Worded) -> Finding:
    return Finding(part, "ok", detail)


def note(part: Worded, detail: Worded) -> Finding:
    return Finding(part, "note", detail)


def broken(part: Worded, detail: Worded) -> Finding:
    return Finding(part, "broken", detail)


def passed_on(text: object) -> Worded:
    """Wraps a name, a path or another part's message, which needs no translation here."""
    return joined("", [text])
