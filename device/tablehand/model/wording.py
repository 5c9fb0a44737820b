"""Messages about mistakes and faults, which a page shows in its own language."""

from collections.abc import Iterable
from typing import Self


class Worded(str):
    """English text for logs and programs, which keeps its template and fields for translation."""

    template: str
    fields: dict[str, object]

    def __str__(self) -> Self:
        return self  # so that it survives `str(error)`


def worded(template: str, /, **fields: object) -> Worded:
    """A field that is a `Term`, a `Worded` or an error with one is translated too."""
    text = Worded(template.format(**fields))
    text.template = template
    text.fields = {
        name: str(value) if isinstance(value, Exception) else value
        for name, value in fields.items()
    }
    return text


def joined(separator: str, texts: Iterable[object]) -> Worded:
    """Like `str.join`, but each text that can be translated stays so."""
    fields = {f"text{number}": text for number, text in enumerate(texts)}
    template = separator.join(f"{{{name}}}" for name in fields)
    return worded(template, **fields)
