"""The errors that people are meant to read."""

import difflib
from collections.abc import Iterable


class TablehandError(Exception):
    """A problem that a person can fix. The message names the cause, and is shown as it is."""


class GameFailed(TablehandError):
    """A game's own code raised an error, or gave back something that the table cannot use."""


class BadField(TablehandError):
    """A mistake in a form, with the field and value to show the message beside."""

    def __init__(self, message: str, field: str, value: str) -> None:
        super().__init__(message)
        self.field, self.value = field, value


def quoted(text: str, limit: int = 40) -> str:
    """Someone's input, made short and printable for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that is spelt most like this word, for suggesting a correction."""
    return difflib.get_close_matches(word[:100].lower(), list(choices), n=1, cutoff=0)[0]
