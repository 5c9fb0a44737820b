"""Understands one line of an Arduino's, ESP's or Pico's output: its UID, or else its meaning."""

import ast
import re
import warnings
from enum import Enum, auto
from typing import NamedTuple

from tablehand.inputs.readers.driver import ReaderSpec
from tablehand.model.uids import (
    SHORTEST_NUMBER,
    Uid,
    ends_in_check_byte,
    find_uid,
    format_uid,
    uid_of_bytes,
    uid_of_number,
)
from tablehand.model.wording import worded


class Trust(Enum):
    """How sure it is that a reading is a card's UID."""

    SURE = auto()
    GUESSED = auto()  # may be a sure line's tag once more, in another byte order
    FAINT = auto()  # may be anything, if the firmware also prints sure lines
    DOUBTFUL = auto()  # a decimal number, where the reader's other numbers would pass for hex


class Reading(NamedTuple):
    uid: Uid
    trust: Trust = Trust.SURE
    number: str = ""  # as printed, if that was one run of decimal digits
    ordered: bool = True  # whether the first byte is known to be the tag's first


_HEX_LABEL = re.compile(r"(?:uid(?: tag| value)?|in hex) ?[:=]([ -~\t]*)\Z", re.IGNORECASE)
# Memory dumps look like spaced UIDs, but each has a wider gap somewhere: " 12   03 00 FE 00".
_BARE = re.compile(r"\s*[!-~]+\s*| ?(?:0[xX])?\w\w?(?: (?:0[xX])?\w\w?)+ ?", re.ASCII)
_VALUE = r"""(?P<value>
    (?:bytearray\()? b (?P<quote>['"]) (?:\\.|[^\\])*? (?P=quote)
  | [\[(] [^\])]* [\])]
  | (?:0x)?[0-9a-f]{1,2} (?: (?:[,:-][ ]?|[ ]) (?:0x)?[0-9a-f]{1,3}\b ){3,}
  | [0-9]{3} (?: ,?[ ]? \b[0-9]{1,3}\b ){3,}
  | (?:0x)?[0-9a-f]{5,}
) (?= [ ]*$ | ['",;}.!)] | [ ]+[-|(] | [ ]+[a-z]*[g-z][a-z]*\b )"""
_LEAD = r"""(?:[ ]is|[ ]value|[ ]tag|[ ]?\(?hex\)?)? (?P<lead>[\s:=#'"]*)"""
_FLAGS = re.IGNORECASE | re.VERBOSE
_UID = re.compile(rf"(?:uid|found[ ]new[ ]tag|\bcsn) {_LEAD} {_VALUE}", _FLAGS)
_OTHER = re.compile(
    rf"""\b(?: (?:card(?:'s)?|tag|rfid|nfc)[ _]?
               (?:id|number|no\.?|code|detected|found|read|scanned(?:[ ]\(sn)?)?
             | serial[ ]number | id ) {_LEAD} {_VALUE}""",
    _FLAGS,
)
_UNLABELLED = re.compile(rf"(?P<lead>) (?=[\[(b]) {_VALUE} \)? $", _FLAGS)
# ESPHome's 125 kHz readers and Adafruit's readMifareClassicIrq put the first byte first.
_FORWARD = re.compile(r"tag with id|classic card #", re.IGNORECASE)
_SERIAL_NUMBER = re.compile(r"\(sn: ([0-9]{1,13})\)")  # ESP-IDF's rc522 component
_FIVE_BYTES = re.compile(r"(?:^|[:=] *)((?:[0-9a-f]{1,3}(?:, ?| )){4}[0-9a-f]{1,3}) *$", re.I)
_NO_ARRIVAL = re.compile(r"\b(?:removed|lost|left|chip id|flash id)\b", re.IGNORECASE)

# A line of several fields, such as 9|1C429B07.
_FIELD_END = re.compile(r"[^\w :=.-]")
_HEX_RUN = re.compile(
    r"(?<![0-9a-z])(?:(?:0x)?[0-9a-f]{8,}|[0-9a-f]{2}([ :-])(?:[0-9a-f]{2}\1){2,}[0-9a-f]{2})"
    r"(?![0-9a-z])",
    re.IGNORECASE,
)
_BESIDE_A_NUMBER = re.compile(r"(?:\d+[:-])+\w{8,}(?:[:-]\d+)*|\w{8,}(?:[:-]\d+)+")
_DATE = re.compile(r"\b\d{4}-\d\d-\d\d")
_BANNER = re.compile(r"\b(?:firmware|version|build)\b", re.IGNORECASE)


def read_line(line: str, spec: ReaderSpec) -> Reading | None:
    reading = _plain(line, spec)
    if not reading and not _NO_ARRIVAL.search(line):
        reading = _with_check_byte(line, spec) or _embedded(line, spec) or _among_fields(line, spec)
    return reading if reading and reading.uid.strip("0:") else None  # all zeros is a failed read


def _plain(line: str, spec: ReaderSpec) -> Reading | None:
    """Reads hex that runs to the end of the line, bare or after a stock sketch's label."""
    labelled = _HEX_LABEL.search(line)
    if not labelled and (not _BARE.fullmatch(line) or _BESIDE_A_NUMBER.fullmatch(line.strip())):
        return None
    text = (labelled[1] if labelled else line).strip()
    number = text if text.isdecimal() else ""
    if number and spec.digits == "decimal":
        return _decimal(number, spec, Trust.SURE)
    if uid := find_uid(text):
        return _in_order(uid, spec, Trust.SURE, number)
    if number and spec.digits == "auto":
        return _decimal(number, spec, Trust.DOUBTFUL)
    return None


def _with_check_byte(line: str, spec: ReaderSpec) -> Reading | None:
    """Reads four bytes and their XOR, which need no label to be trusted."""
    if number := _SERIAL_NUMBER.search(line):
        ways = [list(int(number[1]).to_bytes(6, "little").rstrip(b"\0").ljust(5, b"\0"))]
    elif listed := _FIVE_BYTES.search(line):
        parts = re.findall(r"\w+", listed[1])
        ways = [[int(part, 16) for part in parts]]
        if all(map(str.isdecimal, parts)):
            ways.insert(0, [int(part) for part in parts])
    else:
        return None
    for data in ways:
        if max(data) < 256 and ends_in_check_byte(bytes(data)):
            return _in_order(format_uid(bytes(data[:4])), spec, Trust.SURE, "")
    return None


def _embedded(line: str, spec: ReaderSpec) -> Reading | None:
    """Reads a value that follows a label such as UID or Card ID, anywhere in the line."""
    patterns = (_UID, Trust.SURE), (_OTHER, Trust.GUESSED), (_UNLABELLED, Trust.FAINT)
    for pattern, trust in patterns:
        find = pattern.match if trust is Trust.FAINT else pattern.search
        if not (found := find(line.strip())):
            continue
        value = found["value"]
        if value.isdecimal() and spec.digits != "hex":
            # After "UID", digits are hex that happens to have no letter, unless JSON says not.
            as_hex = trust is Trust.SURE and not found["lead"].endswith('":')
            if not as_hex or spec.digits == "decimal":
                trust = Trust.FAINT if len(value) < 8 else Trust.GUESSED
                return _decimal(value, spec, trust, forward=bool(_FORWARD.search(line)))
            if not find_uid(value):
                return _decimal(value, spec, Trust.DOUBTFUL)
        uid = _bytes_in(value)
        return _in_order(uid, spec, trust, value if value.isdecimal() else "") if uid else None
    return None


def _among_fields(line: str, spec: ReaderSpec) -> Reading | None:
    """Reads the only field that can be a UID. Hex letters tell it from a counter or time."""
    if _BANNER.search(line) or classify_line(line).meaning is Meaning.IDLE:
        return None
    line = _DATE.sub("", line)
    runs = [run[0] for run in _HEX_RUN.finditer(line)]
    if re.search(r"[^\W\d_]|  ", _HEX_RUN.sub("#", line)):
        # Among words, digits alone may be any number, 0x… an address, and spaced bytes memory.
        runs = [run for run in runs if re.search("[a-fA-F]", run) and not re.search("[ xX]", run)]
    readings = (_plain(text.strip(), spec) for text in (*_FIELD_END.split(line), *runs))
    found = {one.uid: one for one in readings if one and one.trust is not Trust.DOUBTFUL}
    lettered = [one for one in found.values() if not one.number and re.search("[A-F]", one.uid)]
    likeliest = lettered or [*found.values()]
    return likeliest[0]._replace(trust=Trust.FAINT, ordered=False) if len(likeliest) == 1 else None


def _bytes_in(value: str) -> Uid | None:
    if literal := re.search(r"""b(['"]).*\1""", value):
        return _sized(_bytes_literal(literal[0]))
    parts = re.findall(r"\w+", value)
    listed = "," in value and "'" not in value and '"' not in value
    if len(parts) > 1 and all(map(str.isdecimal, parts)) and (listed or max(map(len, parts)) > 2):
        return _sized(bytes(map(int, parts))) if max(map(int, parts)) < 256 else None
    if len(parts) == 1 and value.lower().startswith("0x") and len(value) % 2:
        return find_uid("0" + value[2:])  # Python's hex() drops a leading zero
    return find_uid(" ".join(parts))


def _bytes_literal(text: str) -> bytes:
    try:
        with warnings.catch_warnings(action="ignore"):  # about unknown escapes
            value = ast.literal_eval(text)
    except (SyntaxError, ValueError):
        return b""
    return value if isinstance(value, bytes) else b""


def _sized(data: bytes) -> Uid | None:
    return uid_of_bytes(data[:4] if ends_in_check_byte(data) else data)


def _in_order(uid: Uid, spec: ReaderSpec, trust: Trust, number: str) -> Reading:
    if spec.order == "reversed":
        uid = ":".join(uid.split(":")[::-1])
    return Reading(uid, trust, number, ordered=trust is Trust.SURE)


def _decimal(number: str, spec: ReaderSpec, trust: Trust, forward: bool = False) -> Reading | None:
    reverse = not forward if spec.order == "auto" else spec.order == "reversed"
    uid = uid_of_number(int(number), reverse=reverse) if len(number) >= SHORTEST_NUMBER else None
    return Reading(uid, trust, number, ordered=spec.order == "reversed") if uid else None


class Meaning(Enum):
    IDLE = auto()  # a prompt, a banner or a log line
    UNKNOWN = auto()
    ABOUT_A_CARD = auto()  # harmless next to a UID that was read
    FAULT = auto()


class Remark(NamedTuple):
    """What a line without a UID means, and the advice to show if it is a fault."""

    meaning: Meaning
    fix: str = ""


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
    """Whether this is part of ESPHome's start-up listing, which names tags that it knows."""
    return bool(_ESPHOME_SETTINGS.search(line))


def classify_line(line: str) -> Remark:
    for pattern, fix in _FAULTS.items():
        if re.search(pattern, line, re.IGNORECASE):
            return Remark(Meaning.FAULT, fix)
    if logged := _LOG.search(line):
        line = line[logged.end() :]  # its time is no card's number
    has_number = _NUMBER.search(line) and not re.search(r"\bkey\b|removed", line, re.IGNORECASE)
    if logged and not (_LOGGED_CARD.search(line) or (has_number and _CARD_WORD.search(line))):
        return Remark(Meaning.IDLE)
    if _IDLE.search(line) and not has_number:
        return Remark(Meaning.IDLE)
    about_a_card = has_number or _CARD_WORD.search(line)
    return Remark(Meaning.ABOUT_A_CARD if about_a_card else Meaning.UNKNOWN, _PRINT_A_UID)
