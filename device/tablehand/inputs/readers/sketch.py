"""An Arduino, ESP or Pico that prints UIDs: its bytes as lines, and each card only once."""

import math
import re

from tablehand.inputs.readers.chatter import Meaning, chatter_in, lists_settings
from tablehand.inputs.readers.faults import DECIMAL_MEND, NOISE_BYTES, Faults
from tablehand.inputs.readers.spec import ReaderSpec
from tablehand.inputs.readers.uid_lines import Reading, Trust, read_line
from tablehand.model.uids import Uid
from tablehand.model.wording import worded

LINE_LIMIT = 1000
PAUSE = 0.5  # seconds; no sketch waits this long in mid-line
CHATTER_GAP = 1.5  # lines this soon after a card's last line are still about that card
LONGEST_HOLD = 0.3  # for a guessed UID, in case a sure line follows

_LINE_END = re.compile(rb"[\r\n]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NOT_TEXT = re.compile("[\x00\x01\x04-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f\ufffd]")
_PLAIN = ReaderSpec("serial", "serial", settle=0)


class LineDecoder:
    name: str = worded("a serial reader")

    def __init__(self, spec: ReaderSpec = _PLAIN) -> None:
        self._spec, self.faults = spec, Faults(spec)
        self.knows_byte_order = True
        self.last_reading: Reading | None = None  # also a doubtful one
        self.last_line = ""  # in which that stood
        self._line = self._since_pause = b""
        self._last_byte, self._judged = 0.0, True
        self._card_talk = -math.inf  # when a UID, or the chatter after it, was last heard
        self._taken: Reading | None = None  # the last to count
        self._prints_sure_lines = False
        self._held: tuple[Reading, float] | None = None
        self._guesses_stand = False  # no sure line came with the last guess, so hold no more

    def feed(self, data: bytes, now: float) -> list[Uid]:
        uids: list[Uid] = []
        if self._held and (not data or now - self._held[1] > LONGEST_HOLD):
            uids += self._release(now)
        if now - self._last_byte > PAUSE:
            if not data and not self._judged:
                self._judge(self._since_pause, self._last_byte, ended=False)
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
            self.faults.noise(self._since_pause, now)
        return uids

    def _extend(self, part: bytes) -> None:
        # CircuitPython's example prints a dot for each empty poll, and no line end.
        self._line = (self._line + part).lstrip(b".")[: LINE_LIMIT + 1]
        self._since_pause = (self._since_pause + part).lstrip(b".")[: LINE_LIMIT + 1]

    def _end_line(self, now: float) -> list[Uid]:
        if not self._line or lists_settings(_text(self._line)):
            return []
        # What came before a pause is the line's start, or else litter. If both readings
        # give a UID and they differ, neither can be trusted.
        lines = [_text(line) for line in (self._since_pause, self._line) if len(line) <= LINE_LIMIT]
        readings = {found.uid: found for line in {*lines} if (found := read_line(line, self._spec))}
        if len(readings) > 1:
            self.faults.show(
                lines[-1], worded("the line broke off half way; tap the card again"), now
            )
        elif not readings:
            self._judge(self._since_pause or self._line, now, ended=True)
        else:
            return self._weigh(readings.popitem()[1], lines[-1], now)
        return []

    def _weigh(self, reading: Reading, line: str, now: float) -> list[Uid]:
        before = self._held[0] if self._held else self._follows_a_card(now) and self._taken
        if before and _adds_nothing(reading, before):
            self._card_talk = now
            return []
        self.last_reading, self.last_line = reading, line
        if reading.trust is Trust.DOUBTFUL:
            self.faults.show(line, DECIMAL_MEND, now)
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
        self._taken, self._card_talk, self.knows_byte_order = reading, now, reading.ordered
        self.faults.card_read(reading.number)
        return reading.uid

    def _follows_a_card(self, now: float) -> bool:
        return now - self._card_talk < CHATTER_GAP

    def _judge(self, line: bytes, now: float, ended: bool) -> None:
        """Show a line that gave no UID as a fault, unless it is harmless."""
        text = _text(line)
        meaning, mend = chatter_in(text)
        if meaning is Meaning.FAULT and (ended or not read_line(text, self._spec)):
            self.faults.show(text, mend, now)
        elif _is_noise(text):
            self.faults.noise(line, now)
        elif len(line) > LINE_LIMIT or (not ended and read_line(text, self._spec)):
            self.faults.suspect(
                text, worded("make the sketch end each UID's line, with println"), now
            )
        elif meaning is Meaning.IDLE:
            return
        elif self._follows_a_card(now) and not _NOT_TEXT.search(text):
            self._card_talk = now
        elif meaning is Meaning.ABOUT_A_CARD or not self._taken:
            self.faults.suspect(text, mend, now)


def _text(line: bytes) -> str:
    return _COLOUR.sub("", line.decode(errors="replace"))


def _is_noise(text: str) -> bool:
    return len(_NOT_TEXT.findall(text)) * 10 > len(text)


def _adds_nothing(reading: Reading, other: Reading) -> bool:
    """It is the other's tag backwards or in part, or just some number beside a sure line."""
    if reading.trust is Trust.SURE or reading.uid == other.uid:
        return False
    if reading.trust is Trust.FAINT and other.trust is Trust.SURE:
        return True
    one, two = (bytes.fromhex(each.uid.replace(":", "")).strip(b"\0") for each in (reading, other))
    return any(way in two or two in way for way in (one, one[::-1]))
