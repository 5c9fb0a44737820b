"""Deck files: CSV with the header `card,uid`, read however a person or a spreadsheet saved it."""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from tablehand.formats.deckrows import Layout, Row, is_skipped, rows_of
from tablehand.model.cards import ALL_CARDS, Card, find_card, parse_card
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.text import decode, too_large
from tablehand.model.typed import plain
from tablehand.model.uids import Uid, ends_in_check_byte, find_uid, parse_uid, uid_of_number
from tablehand.model.wording import worded

SIZE_LIMIT = 1_000_000
MOST_NAMED = 5  # things left out that a note names; it counts the rest

_NUMBER = re.compile(r"[0-9][0-9.,' ]*(?:[eE][+-]?[0-9]+)?")
_ROUNDED = re.compile(r"[1-9][0-9]{14}0{5}")  # a spreadsheet keeps 15 digits
_FIVE_BYTES = re.compile(r"[0-9A-Fa-f]{10}")
_ANY_UID = re.compile(
    r"(?<![\w:.-])(?:(?:0x)?[0-9a-f]{2}(?:[:\- ](?:0x)?[0-9a-f]{2}\b){3,9}|(?:0x)?[0-9a-f]{8,20})"
    r"(?![\w:-])",
    re.IGNORECASE,
)
_DATE = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d(?:\d{6})?|\d\d-\d\d-\d\d \d\d:\d\d(?::\d\d)?")


class DeckFile(NamedTuple):
    cards: dict[Uid, Card]
    notes: tuple[str, ...]  # sentences to show: what was left out, and what was in doubt


class _Entry(NamedTuple):
    row: int
    card: Card
    uid: Uid  # read as hex
    cell: str


def format_deck(deck: Mapping[Uid, Card]) -> str:
    """The deck as CSV. The colons keep a spreadsheet from taking a UID for a number."""
    uids = sorted(deck, key=lambda uid: (ALL_CARDS.index(deck[uid]), uid))
    return "card,uid\n" + "".join(f"{deck[uid]},{uid}\n" for uid in uids)


def parse_deck(data: bytes) -> DeckFile:
    """Reads a whole deck file, or raises an error that names the faulty row."""
    if len(data) > SIZE_LIMIT:
        raise too_large(worded("a deck file"), SIZE_LIMIT)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise TablehandError(worded("this is a spreadsheet's own file: save it as CSV"))
    layout, rows = rows_of(re.sub(r"\r+\n?", "\n", plain(decode(data))))
    entries: list[_Entry] = []
    unread: list[tuple[int, str]] = []
    for row in rows:
        used = bool(row.cells) and row.number >= layout.first_row and not is_skipped(row, layout)
        if used:
            entries.append(_entry(row, layout))
        unread += ((row.number, text) for text in _unread(row, layout, used))
    typed = _typed_numbers(entries)
    deck = _deck(entries, typed)
    known = {*deck, *(entry.uid for entry in entries)}
    notes = [*_left_out([(row, text) for row, text in unread if find_uid(text) not in known])]
    if typed:
        cell, uid = next(iter(typed.items()))
        notes.append(
            worded(
                "Numbers of ten digits were read as a USB reader types them: {cell} is {uid}. "
                "If they are hex, write them with colons, like {hex}. For a reader with "
                "order=forward, enrol the cards by tapping.",
                cell=cell,
                uid=uid,
                hex=find_uid(cell),
            )
        )
    return DeckFile(deck, (*notes, *_check_bytes_kept(deck)))


def _check_bytes_kept(deck: Mapping[Uid, Card]) -> Iterator[str]:
    """Warns if most five-byte UIDs end in a check byte, as a few may do so by chance."""
    of_five = [uid for uid in deck if uid.count(":") == 4]
    checked = [uid for uid in of_five if ends_in_check_byte(bytes.fromhex(uid.replace(":", "")))]
    if 2 * len(checked) > len(of_five):
        yield worded(
            "{uid} seems to end in a check byte, which most readers leave out. If the table does "
            "not know these cards, delete the last byte of each five-byte UID ({short}) and import "
            "again, or enrol them by tapping.",
            uid=checked[0],
            short=checked[0][:-3],
        )


def _entry(row: Row, layout: Layout) -> _Entry:
    try:
        cell = row.cell(layout.uid)
        return _Entry(row.number, _card(row.cell(layout.card)), _uid(cell), cell)
    except TablehandError as error:
        raise TablehandError(worded("row {row}: {error}", row=row.number, error=error)) from None


def _deck(entries: list[_Entry], typed: Mapping[str, Uid]) -> dict[Uid, Card]:
    first: dict[Uid, _Entry] = {}
    for entry in entries:
        uid = typed.get(entry.cell, entry.uid)
        if (earlier := first.setdefault(uid, entry)).card != entry.card:
            raise TablehandError(
                worded(
                    "row {row}: {uid} cannot be {card}: it is {earlier_card} in row {earlier_row}",
                    row=entry.row,
                    uid=uid,
                    card=entry.card,
                    earlier_card=earlier.card,
                    earlier_row=earlier.row,
                )
            )
        if typed and len(entry.cell) == 8 and entry.cell.isdecimal():
            raise TablehandError(
                worded(
                    "row {row}: {cell} may be hex, or a reader's number that has lost its first "
                    "zeros. Write {uid} or 00{digits}",
                    row=entry.row,
                    cell=quoted(entry.cell),
                    uid=entry.uid,
                    digits=entry.cell,
                )
            )
    return {uid: entry.card for uid, entry in first.items()}


def _typed_numbers(entries: list[_Entry]) -> dict[str, Uid]:
    """Reads ten-digit cells as a USB reader's numbers, unless another such cell is hex."""
    cells = [entry.cell for entry in entries if _FIVE_BYTES.fullmatch(entry.cell)]
    if not all(cell.isdecimal() and int(cell) < 2**32 for cell in cells):
        return {}
    return {cell: uid for cell in cells if (uid := uid_of_number(int(cell)))}


def _unread(row: Row, layout: Layout, used: bool) -> Iterator[str]:
    """The parts of a row that were not imported, but look like a UID or a card."""
    rest = [cell for at, cell in enumerate(row.whole) if not (used and at == layout.uid)]
    found = [text for text in _ANY_UID.findall("\n".join(rest)) if not _DATE.fullmatch(text)]
    yield from filter(find_uid, found)
    cells = [cell for cell in row.cells if cell]
    if not used and not found and len(cells) > 1 and any(map(find_card, cells)):
        yield ",".join(cells)


def _left_out(things: list[tuple[int, str]]) -> Iterator[str]:
    if things:
        items = [
            worded("{text} in row {row}", text=quoted(text), row=row)
            for row, text in things[:MOST_NAMED]
        ]
        if len(things) > MOST_NAMED:
            items.append(worded("and {count} more", count=len(things) - MOST_NAMED))
        named = reduce(lambda first, last: worded("{first}, {last}", first=first, last=last), items)
        yield (
            worded(
                "Left out: {named}. Only one card and one UID are read from a row, and none "
                "from a comment or above the header.",
                named=named,
            )
        )


def _card(cell: str) -> Card:
    if not cell:
        raise TablehandError(worded("the card's name is missing"))
    return parse_card(cell)


def _uid(cell: str) -> Uid:
    if not cell:
        raise TablehandError(worded("the UID is missing; fill it in, or delete the row"))
    if _ROUNDED.fullmatch(cell) or (_NUMBER.fullmatch(cell) and not find_uid(cell)):
        raise TablehandError(
            worded(
                "{cell} is not a UID; a spreadsheet may have turned it into a number. Type it "
                "again with colons, like 04:A1:B2:C3, or with all ten digits that a USB reader "
                "types",
                cell=quoted(cell),
            )
        )
    if len(words := cell.split()) == 2 and all(map(find_uid, words)):
        raise TablehandError(
            worded("{cell} is two UIDs; give each a row of its own", cell=quoted(cell))
        )
    return parse_uid(cell)
