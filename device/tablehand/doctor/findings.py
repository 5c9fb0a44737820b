"""Makes findings. Their texts are `Worded`, so that the page can show them in its own language."""

from collections.abc import Iterable

from tablehand.model.findings import Finding
from tablehand.model.wording import Worded, worded

__all__ = ["Finding", "broken", "joined", "note", "ok", "passed_on"]


def ok(part: Worded, detail: Worded) -> Finding:
    return Finding(part, "ok", detail)


def note(part: Worded, detail: Worded) -> Finding:
    return Finding(part, "note", detail)


def broken(part: Worded, detail: Worded) -> Finding:
    return Finding(part, "broken", detail)


def joined(separator: str, texts: Iterable[object]) -> Worded:
    """Like `str.join`, but each text that can be translated stays so."""
    fields = {f"text{number}": text for number, text in enumerate(texts)}
    template = separator.join(f"{{{name}}}" for name in fields)
    return worded(template, **fields)


def passed_on(text: object) -> Worded:
    """A name, a path, or a message that another part of the table has worded."""
    return joined("", [text])
