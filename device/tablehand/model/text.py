"""Reads text files however people saved them, and refuses those that are too large."""

import tomllib
from pathlib import Path
from typing import Any, BinaryIO

from tablehand.model.errors import TablehandError
from tablehand.model.typed import plain_toml
from tablehand.model.wording import worded

DOTS_A_LINE = 200  # tomllib's memory grows with the square of the dots in a key


def too_large(what: str, limit: int) -> TablehandError:
    unit, name = next(
        pair for pair in ((10**9, "GB"), (10**6, "MB"), (1000, "kB")) if limit >= pair[0]
    )
    size = f"{limit // unit} {name}"
    return TablehandError(worded("too large: {what} may have at most {size}", what=what, size=size))


def read_stream(stream: BinaryIO, limit: int, what: str) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise too_large(what, limit)
    return data


def read_limited(path: Path, limit: int, what: str) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, limit, what)
    except OSError as error:
        raise TablehandError(f"cannot read {path}: {error.strerror}") from None
    except TablehandError as error:
        raise TablehandError(f"{path}: {error}") from None


def decode(data: bytes) -> str:
    """The text in UTF-8 or Windows-1252, or in UTF-16 or UTF-32 with a byte order mark."""
    from bs4.dammit import UnicodeDammit  # late, since a table that reads no file can do without

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise TablehandError(
            worded("this is no text, or UTF-16 without a byte order mark. Save it as UTF-8")
        )
    return text


def parse_toml(text: str) -> dict[str, Any]:
    text = plain_toml(text)
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > DOTS_A_LINE and not line.lstrip().startswith("#"):
            raise TablehandError(
                worded("line {line} has more than {limit} dots", line=number, limit=DOTS_A_LINE)
            )
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise TablehandError(worded("this is not valid TOML: {error}", error=error)) from None
