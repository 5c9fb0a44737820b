"""The errors that people are meant to read."""

import difflib
from collections.abc import Iterable


class TablehandError(Exception):
    """A problem that a person can fix. The message names the cause, and is shown as it is."""


class NeedsControl(TablehandError):
    """Only a paired phone, or a program with the token, may ask for this."""


class Forbidden(TablehandError):
    """A phone tried to pair, and did not prove that it is at the table."""


class TooManyTries(TablehandError):
    """A phone must wait before it tries to pair again."""


class NotFound(TablehandError):
    """What was asked for does not exist."""


class Stale(TablehandError):
    """The table has moved on since the request was made, so it was not carried out."""


class Unavailable(TablehandError):
    """The fault lies with the table, and not with the request."""


class GameFailed(Unavailable):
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
