"""Reads the UID of every card near the antenna (ISO 14443-3 type A), but no card's memory."""

from collections.abc import Callable
from functools import reduce
from operator import xor
from typing import NamedTuple

from tablehand.model.uids import Uid, format_uid

Bits = list[int]  # in the order sent: each byte's lowest bit first

TRIES = 5  # for one card, when frames get lost
MOST_TRIES = 60  # for one scan
LEVEL = 40  # bits in a cascade level: four bytes and their XOR

_WAKE_UP = 0x52  # unlike a request, it wakes halted cards too
_SELECT = (0x93, 0x95, 0x97)
_CASCADE_TAG = 0x88
_MORE_LEVELS = 0x04


class Reply(NamedTuple):
    bits: Bits
    damaged: bool = False
    agreed: int | None = None  # after a collision: so many bits, at least, came before it


class Scan(NamedTuple):
    uids: tuple[Uid, ...]
    doubtful: bool  # several cards answered and something went wrong, so one may be missing


def to_bits(data: bytes) -> Bits:
    return [byte >> place & 1 for byte in data for place in range(8)]


def to_bytes(bits: Bits) -> bytes:
    return sum(bit << place for place, bit in enumerate(bits)).to_bytes(
        -(-len(bits) // 8), "little"
    )


def with_crc(data: bytes) -> bytes:
    crc = 0x6363
    for bit in to_bits(data):
        crc = crc >> 1 ^ (0x8408 if (crc ^ bit) & 1 else 0)
    return data + crc.to_bytes(2, "little")


_HALT_FRAME = to_bits(with_crc(b"\x50\x00"))
_WAKE_FRAME = to_bits(bytes([_WAKE_UP]))[:7]


class Field:
    """The cards near the antenna, told apart by walking the binary tree of their UIDs.

    A path is the bits known so far. It grows in place, so a retry goes on where the last try
    failed. `exchange` sends a frame and waits for so many bits in reply. `call` is for a frame that
    often gets no reply, and only says whether one came.
    """

    def __init__(
        self, exchange: Callable[[Bits, int], Reply | None], call: Callable[[Bits, int], bool]
    ) -> None:
        self._exchange, self._call = exchange, call
        self._awake = False

    def scan(self) -> Scan:
        if not self._wake(expected=False):
            return Scan((), doubtful=False)
        paths: list[Bits] = [[]]
        uids: list[Uid] = []
        tries = 0
        for path in paths:  # each collision adds one
            for _ in range(min(TRIES, MOST_TRIES - tries)):
                tries += 1
                if (tries == 1 or self._wake(expected=True)) and (uid := self._follow(path, paths)):
                    uids.append(uid)
                    break
        return Scan(tuple(dict.fromkeys(uids)), doubtful=len(paths) > 1 and tries > len(uids))

    def _wake(self, expected: bool) -> bool:
        if self._awake:  # a card that is already awake would ignore the wake-up
            self._call(_HALT_FRAME, 0)
        self._awake = bool((self._exchange if expected else self._call)(_WAKE_FRAME, 16))
        return self._awake

    def _follow(self, path: Bits, paths: list[Bits]) -> Uid | None:
        uid = b""
        for number, command in enumerate(_SELECT):
            start = number * LEVEL
            while len(path) < start + LEVEL:
                if not self._learn(command, start, path, paths):
                    return None
            level = to_bytes(path[start : start + LEVEL])
            sak = self._select(command, level)
            if sak is None:
                return None
            if not sak & _MORE_LEVELS:
                return format_uid(uid + level[:4])
            if level[0] != _CASCADE_TAG:
                return None
            uid += level[1:4]
        return None

    def _learn(self, command: int, start: int, path: Bits, paths: list[Bits]) -> bool:
        """Ask for the rest of a level. Where cards differ, take 1 now and leave 0 for later."""
        known = path[start:]
        size = (2 + len(known) // 8) << 4 | len(known) % 8
        answer = self._exchange(to_bits(bytes([command, size])) + known, LEVEL - len(known))
        if answer is None:
            return False
        if answer.agreed is not None:
            if answer.agreed > len(answer.bits) or len(known) + answer.agreed >= 32:
                return False
            path += answer.bits[: answer.agreed]
            paths.append([*path, 0])
            path.append(1)
            return True
        level = known + answer.bits
        if answer.damaged or len(level) != LEVEL or reduce(xor, to_bytes(level)):
            return False
        path += answer.bits
        return True

    def _select(self, command: int, level: bytes) -> int | None:
        """Selects the card with exactly these bytes, which proves them. Gives its SAK byte."""
        answer = self._exchange(to_bits(with_crc(bytes([command, 0x70]) + level)), 24)
        if answer is None or answer.damaged:
            return None
        data = to_bytes(answer.bits)
        return data[0] if len(data) == 3 and data == with_crc(data[:1]) else None
