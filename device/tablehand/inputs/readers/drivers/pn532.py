"""A PN532 in UART mode."""

import time
from contextlib import closing

from tablehand.inputs.readers.driver import (
    Clock,
    Connection,
    Detection,
    Driver,
    FoundOptions,
    ReaderError,
    ReaderSpec,
    Sighting,
)
from tablehand.inputs.readers.port import Port
from tablehand.model.uids import format_uid
from tablehand.model.wording import worded

BAUD = 115200
PAUSE = 0.02  # seconds between polls
TIMEOUT = 0.4  # seconds to wait for one answer

_START = b"\x00\xff"
_WAKE = b"\x55\x55" + bytes(15)
_ABORT = bytes.fromhex("00 00 FF 00 FF 00")
_NORMAL_MODE = bytes.fromhex("14 01 14 01")
_FIRMWARE = bytes.fromhex("02")
_TWO_RETRIES = bytes.fromhex("32 05 FF 01 02")  # by default a poll waits for a card for ever
_FIELD_OFF = bytes.fromhex("32 01 00")  # the next poll switches it on again
_LIST_TWO_CARDS = bytes.fromhex("4A 02 00")
_HAS_ATS = 0x20


def split_frames(data: bytes) -> tuple[list[bytes], bytes]:
    """Gives the content of each valid frame, and the bytes that may yet become one."""
    frames, unfinished, at = [], None, 0
    while (start := data.find(_START, at)) >= 0:
        at = start + len(_START)
        header = data[at : at + 2]
        if len(header) == 2 and sum(header) != 256:  # an ACK, or noise
            continue
        end = at + 2 + (header[0] if header else 0) + 1
        if end > len(data):
            # Keep looking: noise can look like the start of a long frame, and hide a real one.
            unfinished = start if unfinished is None else unfinished
        elif sum(data[at + 2 : end]) % 256 == 0:
            frames.append(data[at + 2 : end - 1])
            unfinished, at = None, end
    return frames, data[at:][-1:] if unfinished is None else data[unfinished:]


def cards_in(answer: bytes) -> Sighting | None:
    """The UIDs in an answer to InListPassiveTarget, or None if it is malformed."""
    if not answer or answer[0] > 2:
        return None
    uids, rest = [], answer[1:]
    for number in range(1, answer[0] + 1):
        if len(rest) < 5 or rest[0] != number:
            return None
        sak, length, rest = rest[3], rest[4], rest[5:]
        if length not in (4, 7, 10) or len(rest) < length:
            return None
        uids.append(format_uid(rest[:length]))
        rest = rest[length:]
        if sak & _HAS_ATS and rest:
            rest = rest[rest[0] :]  # its length byte counts itself
    return tuple(dict.fromkeys(uids))


class Pn532(Connection):
    polled = True

    def __init__(self, spec: ReaderSpec, clock: Clock) -> None:
        self._spec, self._clock = spec, clock
        self._saw_cards = False
        self._port = Port(spec.target, spec.baud)
        try:
            self._wake()
        except BaseException:
            self.close()
            raise

    def read(self) -> list[Sighting]:
        if self._saw_cards:  # a tag that stays selected would ignore the next poll
            self._ask(_FIELD_OFF)
        self._clock.sleep(PAUSE)
        for _ in range(3):
            if (cards := cards_in(self._ask(_LIST_TWO_CARDS) or b"")) is not None:
                self._saw_cards = bool(cards)
                return [cards]
            self._wake()  # after a loss of power it sleeps, and has forgotten its settings
        raise self._no_answer()

    def close(self) -> None:
        self._port.close()

    def _wake(self) -> None:
        for _ in range(2):
            self._port.write(_ABORT)
            self._clock.sleep(PAUSE)
            if self._ask(_NORMAL_MODE, preamble=_WAKE) is None:
                continue
            firmware = self._ask(_FIRMWARE) or b""
            if len(firmware) == 4 and self._ask(_TWO_RETRIES) is not None:
                version = f"{firmware[1]}.{firmware[2]}"
                self.description = worded(
                    "a PN532 with firmware {version} on {path}",
                    version=version,
                    path=self._spec.target,
                )
                return
        raise self._no_answer()

    def _ask(self, command: bytes, preamble: bytes = b"") -> bytes | None:
        body = b"\xd4" + command
        length = bytes([len(body), -len(body) % 256])
        self._port.write(preamble + b"\0" + _START + length + body + bytes([-sum(body) % 256, 0]))
        expected, rest = bytes([0xD5, command[0] + 1]), b""
        deadline = self._clock.monotonic() + TIMEOUT
        while self._clock.monotonic() < deadline:
            frames, rest = split_frames(rest + self._port.read())
            for frame in reversed(frames):
                if frame.startswith(expected):
                    return frame[len(expected) :]
        return None

    def _no_answer(self) -> ReaderError:
        return ReaderError(
            worded(
                "no PN532 answers on {target}: set its switches to UART (HSU), and check its "
                "power and that TX and RX cross over",
                target=self._spec.target,
            )
        )


def detect(detection: Detection) -> FoundOptions:
    """A PN532 speaks only when asked, so it is found only on a device that may be written to."""
    if not detection.named:
        return None
    try:
        chip = Pn532(ReaderSpec("", "pn532", detection.path, baud=BAUD), time)
    except ReaderError:
        return None
    with closing(chip):
        detection.on_hint("pn532-answers")
        detection.on_listening()
        while not detection.is_over():
            if any(chip.read()):
                return []
    return None


DRIVER = Driver(
    "pn532",
    lambda spec, host: Pn532(spec, host.clock),
    defaults={"baud": BAUD},
    title="PN532",
    detect=detect,
)
