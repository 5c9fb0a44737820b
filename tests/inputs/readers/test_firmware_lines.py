"""What firmware prints for a card: one tap, or a fault that quotes it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.inputs.readers import parse_spec
from tablehand.inputs.readers.drivers.serial_lines import LineDecoder

NTAG, CLASSIC, FOB = "04:A1:B2:C3:D4:E5:80", "0A:5E:8C:AC", "00:8E:B2:F9"
ICODE = "E0:04:03:50:1B:7C:3D:4E"
NTAG_LIST = "['0x4', '0xa1', '0xb2', '0xc3', '0xd4', '0xe5', '0x80']"
PICO = "Card detected 0XAC8C5E0A  uid=[0x0A, 0x5E, 0x8C, 0xAC]"
TASMOTA = '19:16:10.123 RSL: SENSOR = {"Time":"2019-01-08T19:16:10",%s}'
ONE_CARD = {
    f"Found card with UID: {NTAG_LIST}": NTAG,
    "." * 3000 + f"Found card with UID: {NTAG_LIST}": NTAG,
    PICO: CLASSIC,
    f"[10, 94, 140, 172]\nCard detected AC8C5E0A\n{PICO}\n[3, 0, 254, 0]\nDone": CLASSIC,
    "CARD ID: 2894880266": CLASSIC,
    "[10, 94, 140, 172]\nCard detected AC8C5E0A": CLASSIC,
    "Card ID: 2894880266 PASS: Green Light Activated": CLASSIC,
    f"CARD ID: {0x80E5D4C3B2A104}": NTAG,
    "New card detected\n  - tag type: 0x10\n  - uid\t : 0x0a5e8cac\n": CLASSIC,
    "Card read UID: 10,94,140,172": CLASSIC,
    "Card read UID: 10,94,140,172,116": CLASSIC,
    "UID: 10 94 140 172": CLASSIC,
    r"bytearray(b'\n^\x8c\xac')": CLASSIC,
    "\x1b[0;36m[D][rc522:263]: Found new tag '0A-5E-8C-AC'\x1b[0m\n"
    "[D][rc522:281]: Tag '0A-5E-8C-AC' removed": CLASSIC,
    "[D][rdm6300:060]: Found new tag with ID 9351929": FOB,
    TASMOTA % '"PN532":{"UID":"04A1B2C3D4E580", "DATA":""}': NTAG,
    TASMOTA % '"RC522":{"UID":"12345678","Type":"MIFARE 1KB"}': "12:34:56:78",
    TASMOTA % '"Wiegand":{"UID":2894880266,"Size":34}': CLASSIC,
    "✅ Card detected! UID: 0A5E8CAC (4 bytes)\nAccès autorisé": CLASSIC,
    "Tag ID: 0a5e8cac": CLASSIC,
    "TAG:0A5E8CAC": CLASSIC,
    "Card read UID: 0xa,0x5e,0x8c,0xac": CLASSIC,
    f"I (8123456) rc522-demo: Tag scanned (sn: {0x74AC8C5E0A})": CLASSIC,
    "I (8123456) rc522-demo: Tag scanned (sn: 0A5E8CAC)": CLASSIC,
    "Card found\nCardnumber:\nDec: 10, 94, 140, 172, 116\nHex: A, 5E, 8C, AC, 74": CLASSIC,
    "10 94 140 172 116 ": CLASSIC,
    "Tarjeta detectada: 10 94 140 172 116": CLASSIC,
    "Find the card!\nThe card's number is  : 1A5E8CAC64 ": "1A:5E:8C:AC:64",
    "\n0F0184F07A": "0F:01:84:F0:7A",
    "Card UID: 0A 5E 8C AC\nCard SAK: 08\nPICC type: MIFARE 1KB\n"
    + "  15     63   00 00 00 00  00 00 FF 07  80 69 FF FF  FF FF FF FF  [ 0 0 1 ] \n"
    * 64: CLASSIC,
    "PICC type: MIFARE 1KB\nA new card has been detected.\nThe NUID tag is:\n"
    "In hex:  0A 5E 8C AC\nIn dec:  10 94 140 172": CLASSIC,
    "Found an ISO14443A card\n  UID Length: 4 bytes\n  UID Value: 0x0A 0x5E 0x8C 0xAC\n"
    "Seems to be a Mifare Classic card #173968556\nReading Block 4:\n"
    "00 00 00 00 00 00 00 00  ........": CLASSIC,
    "UID: E0 04 03 50 1B 7C 3D 4E": ICODE,
    "E00403501B7C3D4E": ICODE,
    "UID: E0 04 03 50 1B 7C 3D 4E\n03 00 FE 00 00 00 00 01": ICODE,
    f"CARD ID: {0x10E5D4C3B2A104}": "04:A1:B2:C3:D4:E5:10",  # 16 digits, but no eight bytes of hex
    "I (8123456) door: badge <0A5E8CAC>": CLASSIC,
    "2026-01-15 19:16:10,kitchen door,0a5e8cac,ok": CLASSIC,
    "1768504570;0A5E8CAC": CLASSIC,
    "2026-01-15,door,12345678": "12:34:56:78",
    "door|UID: 0A 5E 8C AC|ok": CLASSIC,
    "Card ID: 173968556\nUID tag : 0A 5E 8C AC\n173968556\nMessage : Authorized access": CLASSIC,
}
IDLE = [
    "Waiting for an ISO14443A Card ...",
    "Timed out waiting for a card",
    "Scan PICC to see UID, SAK, type, and data blocks...",
    "Firmware Version: 0x92 = v2.0",
    "Using the following key: FF FF FF FF FF FF",
    "[C][pn532:200]:   UID: 0A-5E-8C-AC",
    "[D][sensor:094]: 'Uptime': Sending state 1234567.00000 s",
    '19:25:51.011 RSL: STATE = {"Uptime":"0T00:00:11","BSSId":"E2:63:DA:71:95:C3"}',
    "....",
    "I (8123456) rfid: started",
]


def heard(text, options="", end="\r\n"):
    """The taps and the fault, with the lines coming at 9600 baud once the board has started."""
    decoder, uids, now, faults = LineDecoder(parse_spec(f"serial:/a?{options}")), [], 10, [None]
    for line in text.split("\n"):
        now += min(len(line), 80) / 960
        uids += decoder.feed((line + end).encode(errors="surrogateescape"), now)
        faults.append(decoder.trouble(now))
    for later in (0.1, 0.7, 2):
        uids += decoder.feed(b"", now + later)
        faults.append(decoder.trouble(now + later))
    assert faults[-1] or not any(faults), "a fault came and went"
    return uids, faults[-1]


@pytest.mark.parametrize("text", ONE_CARD, ids=lambda text: ascii(text[-40:]))
def test_all_that_is_printed_for_a_card_gives_that_card_and_no_fault(text):
    uids, fault = heard(text)
    assert (set(uids), fault) == ({ONE_CARD[text]}, None)


@pytest.mark.parametrize("separator", [*"|,;\t/#*=_:- ", ", ", " | ", " -> "])
@pytest.mark.parametrize("line", ["9~{}", "12~{}", "{}~12", "123456~{}~1", "door~{}~ok"])
def test_the_one_field_that_can_be_a_uid_is_a_tap(line, separator):
    for uid in (CLASSIC, NTAG, ICODE):
        assert heard(line.replace("~", separator).format(uid.replace(":", ""))) == ([uid], None)


@pytest.mark.parametrize("text", ["0A 5E 8C AC", "0a:5e:8c:ac", "0x0A5E8CAC", "12345678"])
@pytest.mark.parametrize("line", ["9|{}", "{},door", "door\t{}\t-52", "123: {}"])
def test_a_uid_among_fields_reads_as_it_does_alone(line, text):
    assert heard(line.format(text)) == heard(text)


@pytest.mark.parametrize(
    "text",
    [
        "load:0x3fff0018,len:4",
        "load 0x4010f000, len 1384, room 16",
        "entry 0x400806a8",
        "I (251) heap_init: At 3FFAE6E0 len 00001920 (6 KiB): DRAM",
        "Door controller, build 1a2b3c4d",
        "uptime 12345678",
        "2026-01-15 19:16:10,started",
        " 12   03 00 FE 00",
        "PAGE 04: 03 00 FE 00  ....",
        "IP 192.168.10.23, MAC 24:6F:28:AB:CD:EF",
    ],
)
def test_addresses_times_and_memory_are_no_taps(text):
    assert heard(text)[0] == []


@pytest.mark.parametrize("text", IDLE)
def test_prompts_and_logs_are_neither_taps_nor_faults(text):
    assert heard(text) == ([], None)


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("362441111", "digits=decimal"),
        ("UID: 362441111", "digits=decimal"),
        ("UID tag :A5E8CAC", "two hex digits"),
        ("04A1B2C3D4E5", "4, 5, 7 or 10 bytes"),
        ("UID: 04 A1 B2 C3 D4 E5", "4, 5, 7 or 10 bytes"),
        ("Card UID: 00 00 00 00", "tap the card again"),
        ("Card read previously.", "twice in a row"),
        ("Your tag is not of type MIFARE Classic.", "no UID for a sticker"),
        ("Didn't find PN53x board", "check the wires"),
        ("Traceback (most recent call last):", "has stopped"),
        ("0A5E8CAC|1C429B07", "a line like UID:"),
        ("Dec: 10, 94, 140, 172, 117", "a line like UID:"),
        ("Karte erkannt", "a line like UID:"),
        ("Badge <0A/5E/8C/AC>", "a line like UID:"),
    ],
)
def test_a_line_that_gives_no_card_is_quoted_with_its_mend(text, mend):
    uids, fault = heard(text)
    assert uids == [] and text in fault and mend in fault


@pytest.mark.parametrize(
    ("text", "mend"),
    [("0A5E8CAC", "println"), ("\x0261008EB2F9A4\x03", "rdm6300:"), ("\udcf8\0\udc9c", "baud")],
)
def test_input_with_no_line_end_is_not_waited_on_in_silence(text, mend):
    assert mend in heard(text, end="")[1]


def test_unpadded_decimals_all_count_with_the_option_that_the_fault_names():
    numbers = "1432811111\n362441111\n99361111"
    uids, fault = heard(numbers)
    assert uids == ["14:32:81:11:11", "99:36:11:11"] and "digits=decimal" in fault
    assert heard(numbers, "digits=decimal") == (["67:F6:66:55", "97:69:9A:15", "57:21:EC:05"], None)
    assert heard("362441111", "digits=decimal&order=forward")[0] == ["15:9A:69:97"]


def test_only_the_first_guessed_uid_waits_for_a_surer_line():
    decoder, line = LineDecoder(), b"CARD ID: 2894880266\r\n"
    assert [decoder.feed(*fed) for fed in [(line, 1), (b"", 1.1), (line, 5)]] == [
        [],
        [CLASSIC],
        [CLASSIC],
    ]


@given(st.lists(st.sampled_from([*"[]()',: 0x9Ab\\²٣", "uid", "card", "999", "b'"]), max_size=30))
def test_any_line_gives_at_most_one_card(parts):
    assert len(heard("".join(parts))[0]) <= 1
