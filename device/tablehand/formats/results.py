"""Finished games as CSV for a spreadsheet, one row a player."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

_FORMULA_START = re.compile(r"(?:^|(?<=;))(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20])")
HEADER = ("id", "game", "finished", "seat", "name", "score", "won", "person", "name_now")


def csv_lines(rows: Iterable[Sequence[str | int]]) -> Iterator[str]:
    yield "\ufeff"  # without it, Excel reads the names as Windows-1252
    for row in chain([HEADER], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_as_text, row))
        yield line.getvalue()


def _as_text(cell: str | int) -> str | int:
    """Escapes what a spreadsheet would run as a formula, also after a `;`, where it may split."""
    return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell
