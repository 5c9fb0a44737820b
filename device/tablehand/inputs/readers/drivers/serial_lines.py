"""The `serial` reader: an Arduino, ESP or Pico that prints UIDs as lines of text."""

import math
import re

from tablehand.inputs.readers.driver import (
    NUMBER_OPTIONS,
    PORT_OPTIONS,
    Decoder,
    Detection,
    Driver,
    FoundOptions,
    ReaderSpec,
)
from tablehand.inputs.readers.parsing.faults import DECIMAL_FIX, NOISE_BYTES, Faults
from tablehand.inputs.readers.parsing.uid_lines import (
    Meaning,
    Reading,
    Trust,
    classify_line,
    lists_settings,
    read_line,
)
from tablehand.inputs.readers.port import Listener
from tablehand.model.uids import Uid
from tablehand.model.wording import worded

LINE_LIMIT = 1000
PAUSE = 0.5  # seconds; no sketch waits this long in mid-line
FOLLOW_UP_GAP = 1.5  # lines this soon after a card's last line are still about that card
LONGEST_HOLD = 0.3  # for a guessed UID, in case a sure line follows

_LINE_END = re.compile(rb"[\r\n]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NOT_TEXT = re.compile("[\x00\x01\x04-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f\ufffd]")
# These stock sketches, known by their labels, print a resting card again after a pause.
_GONE_AFTER = {"uid value": 1.5, "uid tag": 2.5}
_PLAIN = ReaderSpec("serial", "serial", settle=0)


class LineDecoder(Decoder):
    """Splits the bytes into lines, and gives one UID for a card that is printed in many ways."""

    name: str = worded("a serial reader")

    def __init__(self, spec: ReaderSpec = _PLAIN) -> None:
        self._spec, self._faults = spec, Faults(spec)
        self._latest: tuple[Reading, str] | None = None  # with its line; may be doubtful
        self._reported: str | None = None  # the fault that a search was last told of
        self._line = self._since_pause = b""
        self._last_byte, self._judged = 0.0, True
        self._last_about_card = -math.inf  # when a UID, or a line about it, last came
        self._taken: Reading | None = None  # the last to count
        self._prints_sure_lines = False
        self._held: tuple[Reading, float] | None = None
        self._guesses_stand = False  # no sure line followed the last guess, so stop waiting

    def feed(self, data: bytes, now: float) -> list[Uid]:
        uids: list[Uid] = []
        if self._held and (not data or now - self._held[1] > LONGEST_HOLD):
            uids += self._release(now)
        if now - self._last_byte > PAUSE:
            if not data and not self._judged:
                self._report_if_faulty(self._since_pause, self._last_byte, ended=False)
            self._since_pause, self._judged = b"", True
        if not data:
            return uids
        self._last_byte = now
        *endings, rest = _LINE_END.split(data)
        for ending in endings:
            self._extend(ending)
            uids += self._end_line(now)
            self._line = self._since_pause = b""
        self._extend(rest)
        self._judged = not self._since_pause
        if len(self._since_pause) >= NOISE_BYTES and _is_noise(_text(self._since_pause)):
            self._faults.noise(self._since_pause, now)
        return uids

    def trouble(self, now: float) -> str | None:
        return self._faults.shown(now)

    def detect(self, data: bytes, now: float, detection: Detection) -> FoundOptions:
        uids = self.feed(data, now)
        if self._latest and (uids or self._latest[0].trust is Trust.DOUBTFUL):
            return _options_for(*self._latest)
        # A search needs no advice to try a 125 kHz driver: it is trying that one too.
        if (fault := self.trouble(now)) and fault != self._reported and "rdm6300" not in fault:
            self._reported = fault
            detection.on_problem(fault)
        return None

    def _extend(self, part: bytes) -> None:
        # CircuitPython's example prints a dot for each empty poll, and no line end.
        self._line = (self._line + part).lstrip(b".")[: LINE_LIMIT + 1]
        self._since_pause = (self._since_pause + part).lstrip(b".")[: LINE_LIMIT + 1]

    def _end_line(self, now: float) -> list[Uid]:
        if not self._line or lists_settings(_text(self._line)):
            return []
        # What came before a pause is either the line's start or noise, so read it both ways. If
        # the UIDs differ, neither is trusted. If they agree, the reading without that part wins.
        lines = [_text(line) for line in (self._since_pause, self._line) if len(line) <= LINE_LIMIT]
        parsed = (read_line(line, self._spec) for line in dict.fromkeys(reversed(lines)))
        readings = {found.uid: found for found in parsed if found}
        if len(readings) > 1:
            self._faults.show(
                lines[-1], worded("the line broke off half way; tap the card again"), now
            )
        elif not readings:
            self._report_if_faulty(self._since_pause or self._line, now, ended=True)
        else:
            return self._weigh(readings.popitem()[1], lines[-1], now)
        return []

    def _weigh(self, reading: Reading, line: str, now: float) -> list[Uid]:
        """Takes, drops or holds a reading. A guess is held in case a sure line follows."""
        before = self._held[0] if self._held else self._follows_a_card(now) and self._taken
        if before and _adds_nothing(reading, before):
            self._last_about_card = now
            return []
        self._latest = reading, line
        if reading.trust is Trust.DOUBTFUL:
            self._faults.show(line, DECIMAL_FIX, now)
            return []
        self._prints_sure_lines |= reading.trust is Trust.SURE
        if self._held and _adds_nothing(self._held[0], reading):
            self._held = None
        uids = self._release(now)
        if reading.trust is Trust.SURE or (self._guesses_stand and not self._prints_sure_lines):
            return [*uids, self._take(reading, now)]
        self._held = reading, now
        return uids

    def _release(self, now: float) -> list[Uid]:
        held, self._held = self._held, None
        self._guesses_stand |= held is not None
        return [self._take(held[0], now)] if held else []

    def _take(self, reading: Reading, now: float) -> Uid:
        self._taken, self._last_about_card, self.knows_byte_order = reading, now, reading.ordered
        self._faults.card_read(reading.number)
        return reading.uid

    def _follows_a_card(self, now: float) -> bool:
        return now - self._last_about_card < FOLLOW_UP_GAP

    def _report_if_faulty(self, line: bytes, now: float, ended: bool) -> None:
        """Show a line that gave no UID as a fault, unless it is harmless."""
        text = _text(line)
        meaning, fix = classify_line(text)
        if meaning is Meaning.FAULT and (ended or not read_line(text, self._spec)):
            self._faults.show(text, fix, now)
        elif _is_noise(text):
            self._faults.noise(line, now)
        elif len(line) > LINE_LIMIT or (not ended and read_line(text, self._spec)):
            self._faults.suspect(
                text, worded("make the sketch end each UID's line, with println"), now
            )
        elif meaning is Meaning.IDLE:
            return
        elif self._follows_a_card(now) and not _NOT_TEXT.search(text):
            self._last_about_card = now
        elif meaning is Meaning.ABOUT_A_CARD or not self._taken:
            self._faults.suspect(text, fix, now)


def _text(line: bytes) -> str:
    return _COLOUR.sub("", line.decode(errors="replace"))


def _is_noise(text: str) -> bool:
    return len(_NOT_TEXT.findall(text)) * 10 > len(text)


def _adds_nothing(reading: Reading, other: Reading) -> bool:
    """Whether it only repeats `other` backwards or in part, or is a stray number beside it."""
    if reading.trust is Trust.SURE or reading.uid == other.uid:
        return False
    if reading.trust is Trust.FAINT and other.trust is Trust.SURE:
        return True
    one, two = (bytes.fromhex(each.uid.replace(":", "")).strip(b"\0") for each in (reading, other))
    return any(way in two or two in way for way in (one, one[::-1]))


def _options_for(reading: Reading, line: str) -> list[str]:
    """The options that suit the sketch which printed this line."""
    options = [f"gone_after={gap}" for label, gap in _GONE_AFTER.items() if label in line.lower()]
    # Few UIDs have no letter in hex. If this is one of them, the others will still read as hex.
    number = reading.number
    fits_four_bytes = len(number) <= 10 and 0 < int(number or 0) < 2**32
    looks_decimal = fits_four_bytes and (len(number) == 10 or number[0] != "0")
    if reading.trust is Trust.DOUBTFUL or (reading.trust is Trust.SURE and looks_decimal):
        options.append("digits=decimal")
    return options


DRIVER = Driver(
    "serial",
    lambda spec, host: Listener(LineDecoder(spec), spec, host),
    options=PORT_OPTIONS | NUMBER_OPTIONS,
    defaults={"settle": 3.0},  # opening the port restarts an Arduino
    decoder=LineDecoder,
)
