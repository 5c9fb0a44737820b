"""A UID is upper-case hex bytes with colons, in the order that the tag sends them."""

import re
from functools import reduce
from operator import xor
from typing import NamedTuple

from tablehand.model.errors import TablehandError, quoted
from tablehand.model.typed import plain
from tablehand.model.wording import worded

Uid = str

UID_LENGTHS = (4, 5, 7, 10)  # 5 is a 125 kHz tag
SHORTEST_NUMBER = 5  # a decimal number with fewer digits is not taken for a UID
_SEPARATOR = re.compile(r"[\s:\-]+")
_HEX = re.compile(r"(?:0[xX])?([0-9A-Fa-f]+)")


class Tag(NamedTuple):
    """A tapped tag.

    `may_be_phone` is False if the reader gives only a number: the first byte, which marks a phone,
    is then unknown.
    """

    uid: Uid
    may_be_phone: bool

    @property
    def is_phone(self) -> bool:
        return self.may_be_phone and is_random(self.uid)


def format_uid(data: bytes) -> Uid:
    return data.hex(":").upper()


def find_uid(text: str) -> Uid | None:
    """The UID in hex with colons, spaces, dashes, `0x` or nothing between its bytes, if any."""
    groups = [_HEX.fullmatch(group) for group in _SEPARATOR.split(plain(text).strip())]
    digits = [group[1] for group in groups if group]
    if len(digits) != len(groups):
        return None
    # A dropped leading zero can be restored only where each byte stands alone.
    if all(len(group) <= 2 for group in digits):
        digits = [group.zfill(2) for group in digits]
    if any(len(group) % 2 for group in digits):
        return None
    data = bytes.fromhex("".join(digits))
    return uid_of_bytes(data)


def uid_of_bytes(data: bytes) -> Uid | None:
    """The UID with these bytes, or None if no tag has that many.

    Eight bytes count only with E0 at either end, as on an ISO 15693 tag. Any other eight are more
    likely a row of memory, or a typing mistake.
    """
    is_iso_15693 = len(data) == 8 and 0xE0 in (data[0], data[-1])
    return format_uid(data) if is_iso_15693 or len(data) in UID_LENGTHS else None


def uid_of_number(number: int, *, reverse: bool = True) -> Uid | None:
    """The shortest UID that holds a decimal number. Most readers put its last byte first."""
    size = next((size for size in UID_LENGTHS if 0 < number < 256**size), None)
    return format_uid(number.to_bytes(size, "little" if reverse else "big")) if size else None


def parse_uid(text: str) -> Uid:
    if uid := find_uid(text):
        return uid
    raise TablehandError(
        worded("{text} is not a UID: 4, 5, 7 or 10 hex bytes, like 04:A1:B2:C3", text=quoted(text))
    )


def ends_in_check_byte(data: bytes) -> bool:
    """Whether the fifth byte is the XOR of the other four, which some drivers leave in."""
    return len(data) == 5 and not reduce(xor, data)


def is_random(uid: Uid) -> bool:
    """Whether it looks like the UID that a phone or bank card makes up at each touch."""
    return uid.startswith("08:") and uid.count(":") == 3
