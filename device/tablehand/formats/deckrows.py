"""The rows of a deck file, and which of its columns hold the cards and the UIDs."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from tablehand.model.cards import find_card
from tablehand.model.errors import TablehandError
from tablehand.model.uids import find_uid
from tablehand.model.wording import worded

_SEPARATORS = ",;\t| "
_SAMPLE_ROWS = 500  # the layout is told from these
_LONGEST_CELL = 100
_MOST_COLUMNS = 50
_CARD_HEADINGS = ("card", "cards", "cardname", "name")  # the likeliest first
_UID_HEADINGS = ("uid", "uids", "carduid", "taguid", "uidhex", "tag", "tagid", "rfid", "id")
_EXPONENT = re.compile(r"[0-9][eE]\+[0-9]")


class Row(NamedTuple):
    number: int
    cells: list[str]  # none for a comment
    whole: list[str]  # as they stand in the file

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Layout(NamedTuple):
    card: int
    uid: int
    first_row: int


def rows_of(text: str) -> tuple[Layout, Iterator[Row]]:
    """Finds the separator and the columns that make most sense, and gives the rows."""
    separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
    sample = [row for row in _rows(text, separator, _SAMPLE_ROWS) if row.cells]
    return _layout(sample), _rows(text, separator)


def is_skipped(row: Row, layout: Layout) -> bool:
    """Whether to skip this row: a note in a spare column, a total, or the header again."""
    if _holds_a_pair(row):
        return False
    card, uid = row.cell(layout.card), row.cell(layout.uid)
    return not (card or uid) or card.lower().rstrip(":") in ("total", "sum") or bool(_header(row))


def _holds_a_pair(row: Row) -> bool:
    """Whether the row has a card and a UID, in any columns and with any separator."""
    parts = [part for cell in row.cells for part in re.split(r"[,;\t|]", cell)]
    return any(map(find_card, parts)) and any(map(find_uid, parts))


def _rows(text: str, separator: str, most: int | None = None) -> Iterator[Row]:
    """The rows that are not empty."""
    if separator == " ":
        lines: Iterable[list[str]] = map(_split_at_spaces, io.StringIO(text))
    else:
        text = re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text)
        lines = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        )
    number = 0
    try:
        for number, line in enumerate(islice(lines, most), start=1):
            cells = [_bare(cell) for cell in line[:_MOST_COLUMNS]] if any(line) else []
            if any(map(str.strip, line)):
                yield Row(number, cells if any(cells) and not _is_comment(cells) else [], line)
    except csv.Error:
        raise TablehandError(
            worded(
                "row {row}: a quotation mark is out of place, or a cell is far too long",
                row=number + 1,
            )
        ) from None


def _bare(cell: str) -> str:
    """Strips the wrapping that keeps text as text in a spreadsheet: 'x or ="x"."""
    cell = cell.strip().strip("\x1a").removeprefix("=").strip("\"'").strip()
    return cell if len(cell) <= _LONGEST_CELL else cell[:_LONGEST_CELL] + "…"


def _is_comment(cells: list[str]) -> bool:
    numbered = re.fullmatch("#[0-9]*", cells[0]) and any(cells[1:])  # as in a list: #1, #2
    return cells[0].startswith(("#", "```")) and not numbered


def _split_at_spaces(line: str) -> list[str]:
    """Splits where both halves make sense, since names and UIDs may hold spaces too."""
    words = line.split()
    if 2 < len(words) <= 13 and not line.startswith("#"):
        for cut in range(1, len(words)):
            left, right = " ".join(words[:cut]), " ".join(words[cut:])
            if (find_card(left) and find_uid(right)) or (find_card(right) and find_uid(left)):
                return [left, right]
    return [line] if line.startswith("#") else words


def _fit(text: str, separator: str) -> int:
    """How much sense the first rows make with this separator."""
    fit = 0
    with suppress(TablehandError):
        for row in _rows(text, separator, _SAMPLE_ROWS):
            cells = [cell for cell in row.cells if cell]
            if len(cells) > 1:
                fit += any(map(find_card, cells)) + any(map(find_uid, cells))
                fit += 2 * _SAMPLE_ROWS * bool(_header(row))
    return fit


def _header(row: Row) -> Layout | None:
    names = [re.sub(r"[\W_]", "", cell).lower() for cell in row.cells]
    card = next((names.index(name) for name in _CARD_HEADINGS if name in names), None)
    uid = next((names.index(name) for name in _UID_HEADINGS if name in names), None)
    return None if card is None or uid is None else Layout(card, uid, row.number + 1)


def _layout(rows: list[Row]) -> Layout:
    for row in rows:
        if layout := _header(row):
            return layout
        if _holds_a_pair(row):
            break
    card = _column(rows, find_card, worded("card names"))
    uid = _column(rows, find_uid, worded("UIDs"))
    if card is None and uid is None:
        raise TablehandError(worded("no cards found: a deck file has rows like 7H,04:A1:B2:C3"))
    card = int(uid == 0) if card is None else card
    uid = int(card == 0) if uid is None else uid
    titles = takewhile(lambda row: _is_title(row, card, uid), rows)
    return Layout(card, uid, max((row.number for row in titles), default=0) + 1)


def _is_title(row: Row, card: int, uid: int) -> bool:
    """Whether a leading row is a title. A faulty card row must be refused, not skipped."""
    has_uid = find_uid(row.cell(uid)) or _EXPONENT.search(row.cell(uid))
    return not (has_uid or find_card(row.cell(card)) or _holds_a_pair(row))


def _column(rows: list[Row], find: Callable[[str], str | None], what: str) -> int | None:
    votes = Counter(at for row in rows for at, cell in enumerate(row.cells) if find(cell))
    best = votes.most_common(2)
    if len(best) == 2 and 2 * best[1][1] > best[0][1]:
        first, second = sorted(column + 1 for column, _ in best)
        raise TablehandError(
            worded(
                "columns {first} and {second} both look like {what}: add a first row that heads"
                " the right columns with card and uid",
                first=first,
                second=second,
                what=what,
            )
        )
    return best[0][0] if best else None
