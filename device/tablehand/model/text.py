"""Reads text files however people saved them, and refuses those that are too large."""

import codecs
import json
import tomllib
from pathlib import Path
from typing import Any, BinaryIO

from tablehand.model.errors import TablehandError
from tablehand.model.typed import plain_toml
from tablehand.model.wording import worded

DOTS_A_LINE = 200  # tomllib's memory grows with the square of the dots in a key


def _as_windows_1252(error: Any) -> tuple[str, int]:
    """Reads bytes that are not UTF-8, such as an é that an older Windows program saved."""
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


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
    """The text in UTF-8, UTF-16 or UTF-32, with or without a BOM, or in Windows-1252."""
    # A library that guesses by statistics misreads short lines such as "GO K♠". This goes by the
    # BOM, or by the zero bytes at the start.
    return data.decode(json.detect_encoding(data), errors="windows-1252")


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
