"""What a line with no UID in it means: nothing, or a card that went unread, and how to mend it."""

import re
from enum import Enum, auto
from typing import NamedTuple

from tablehand.model.wording import worded


class Meaning(Enum):
    IDLE = auto()  # a prompt, a banner or a log line
    UNKNOWN = auto()
    ABOUT_A_CARD = auto()  # harmless next to a UID that was read
    FAULT = auto()


class Chatter(NamedTuple):
    meaning: Meaning
    mend: str = ""


_PRINT_A_UID = worded(
    "make the sketch print a line like UID: 04 A1 B2 C3, or upload hardware/uid_reader"
)
_FAULTS = {
    r"card read previously": worded(
        "this sketch never reports a card twice in a row; upload hardware/uid_reader or"
        " DumpInfo instead"
    ),
    r"not of type mifare classic": worded(
        "this sketch prints no UID for a sticker; upload hardware/uid_reader or DumpInfo instead"
    ),
    r"didn't find pn53|communication failure|firmware version: 0x(?:00|ff)\b": (
        worded("the board cannot reach its RFID module; check the wires between them")
    ),
    r"^traceback \(most|^>>>": worded(
        "its program has stopped; save that as main.py, and restart it"
    ),
    r"\x02[0-9a-f]{12}": worded("that is a 125 kHz module; name it as rdm6300: instead of serial:"),
    r"uid(?: tag| value)? ?[:=](?:[ :]*(?:0x)?0+)+ *$": worded(
        "the read failed; tap the card again"
    ),
    r"(?:^|uid(?: tag| value)? ?[:=]) *(?=[a-f]*[0-9])[0-9a-f]{5,} *$"
    r"|uid(?: tag| value)? ?[:=](?:[ :-]+(?:0x)?[0-9a-f]{1,2}){2,} *$": worded(
        "a UID has 4, 5, 7 or 10 bytes; make the sketch print two hex digits for every byte"
    ),
}
_ESPHOME_SETTINGS = re.compile(r"\[C\]\[")
_LOG = re.compile(r"\[[EWIDV]+\]\[|^\d\d:\d\d:\d\d\S* [A-Z]\w\w: |^[EWIDV] \(\d+\) ")
_LOGGED_CARD = re.compile(r"\buid\b|new tag", re.IGNORECASE)
_IDLE = re.compile(
    r"\b(?:wait(?:ing)?|place|put|scan|tap|bring|hold|approximate|ready|timed? ?out|removed"
    r"|no ?(?:card|tag)s?|firmware|version|found chip|following key|this code|hello!)(?!\w)"
    r"|^\W*$",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"\b(?:0x)?(?=[a-f]*\d)[0-9a-f]{6}|(?:\b(?:0x)?[0-9a-f]{1,3}[ :,-]+){3}", re.IGNORECASE
)
_CARD_WORD = re.compile(r"card|tag|uid|picc|rfid|nfc|badge", re.IGNORECASE)


def lists_settings(line: str) -> bool:
    """ESPHome lists the tags that it knows as it starts."""
    return bool(_ESPHOME_SETTINGS.search(line))


def chatter_in(line: str) -> Chatter:
    for pattern, mend in _FAULTS.items():
        if re.search(pattern, line, re.IGNORECASE):
            return Chatter(Meaning.FAULT, mend)
    if logged := _LOG.search(line):
        line = line[logged.end() :]  # its time is no card's number
    has_number = _NUMBER.search(line) and not re.search(r"\bkey\b|removed", line, re.IGNORECASE)
    if logged and not (_LOGGED_CARD.search(line) or (has_number and _CARD_WORD.search(line))):
        return Chatter(Meaning.IDLE)
    if _IDLE.search(line) and not has_number:
        return Chatter(Meaning.IDLE)
    about_a_card = has_number or _CARD_WORD.search(line)
    return Chatter(Meaning.ABOUT_A_CARD if about_a_card else Meaning.UNKNOWN, _PRINT_A_UID)
