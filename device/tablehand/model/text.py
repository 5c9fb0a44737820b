"""Reads text files however people saved them, and refuses those that are too large."""

from pathlib import Path
from typing import BinaryIO

from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded

# Latin-1 takes the five bytes that Windows-1252 leaves undefined.
_ENCODINGS = ["utf_8", "cp1252", "latin_1"]
_ENCODINGS += ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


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
    from charset_normalizer import from_bytes  # here, so that only a start with a file waits for it

    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise TablehandError(worded("this file cannot be read as text: save it as UTF-8"))
    return str(match)
