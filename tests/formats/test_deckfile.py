import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.formats.deckfile import SIZE_LIMIT, format_deck, parse_deck
from tablehand.inputs.readers import parse_spec
from tablehand.inputs.readers.drivers.keyboard import uid_typed
from tablehand.model.cards import CARDS
from tablehand.model.errors import TablehandError
from tablehand.model.uids import UID_LENGTHS, format_uid

A, B, C = "04:A1:B2:C3:D4:E5:80", "0A:5E:8C:AC", "12:34:56:78"
DECK = {A: "AS", B: "KH", C: "10H"}
ROWS = f"AS,{A}\nKH,{B}\n10H,{C}\n"
CLEAN = "card,uid\n" + ROWS

uids = st.sampled_from(UID_LENGTHS).flatmap(lambda n: st.binary(min_size=n, max_size=n))
decks = st.dictionaries(uids.map(format_uid), st.sampled_from(CARDS), max_size=8)

SAVED = {
    "clean": CLEAN,
    "no header": ROWS,
    "no last line end": CLEAN.strip(),
    "lower case": CLEAN.lower(),
    "windows": CLEAN.replace("\n", "\r\n"),
    "windows twice": CLEAN.replace("\n", "\r\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    **{f"separator {sep!r}": CLEAN.replace(",", sep) for sep in (";", "\t", "|", " ", " , ")},
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "titles": "Our deck, second try\nHorses\n\n" + CLEAN,
    "title and no header": "Saved 2026-01-15\n" + ROWS,
    "foreign header": "Karte;Kennung\n" + ROWS.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,\n \n"),
    "comments": f"# ours\ncard,uid\n# 2H,01:02:03:04\n{ROWS}",
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "total and note": f"card,uid,n\n,,(pieces)\n{ROWS}Total,,3\n",
    "two files joined": CLEAN + "\ufeff" + CLEAN,
    "swapped": f"UID,Card\n{A},AS\n{B},KH\n{C},10H",
    "swapped, no header": f"{A},AS\n{B},KH\n{C},10H",
    "extra columns": f'#,Card name,Day,Tag UID\n#1,AS,20260115,{A}\n#2,KH,"a,\nb",{B}\n3,10H,,{C}',
    "extra columns, no header": f"1,AS,{A},bent\n2,KH,{B}\n3,10H,{C},",
    "quoted": f'"card", "uid"\n"AS" ,"{A}" \n"KH","{B}"\n"10H","{C}"',
    "kept as text": f'card,uid\nAS,="04A1B2C3D4E580"\nKH,\'{B}\n10H,"=""12345678"""',
    "spellings": "Ace of Spades,0x04a1b2c3d4e580\nK♥,0A-5E-8C-AC\n10h,0x12 0x34 0x56 0x78",
    "spaces all over": "Ace of Spades 04 A1 B2 C3 D4 E5 80\nK♥  A 5E 8C AC\n10h 12345678",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("way", SAVED)
def test_a_deck_saved_any_way_reads_like_the_clean_one(way, encoding):
    cards, notes = parse_deck(SAVED[way].encode(encoding))
    assert (cards, bool(notes)) == (DECK, way == "comments")


def test_a_ten_may_be_written_as_t():
    assert parse_deck(b"04123bd2286b80,Th").cards == {"04:12:3B:D2:28:6B:80": "10H"}


def test_ten_digits_are_what_a_usb_reader_types_and_a_note_says_so():
    cards, (note,) = parse_deck(b"2H,4202511108")
    assert cards == {uid_typed("4202511108", parse_spec("keyboard"), entered=True): "2H"}
    assert "4202511108 is 04:3B:7D:FA" in note and "42:02:51:11:08" in note


@pytest.mark.parametrize("text", ["2H,42:02:51:11:08", "2H,4202511108\n3H,42025111AB"])
def test_five_bytes_with_colons_or_among_hex_stay_hex(text):
    cards, notes = parse_deck(text.encode())
    assert (cards["42:02:51:11:08"], notes) == ("2H", ())


def test_uids_that_end_in_their_check_byte_are_kept_whole_with_a_warning():
    cards, (note,) = parse_deck(b"HORSES,0A5E8CAC74\nGO,1A5E8CAC64\nFox,01:02:03:04:04")
    assert cards["0A:5E:8C:AC:74"] == "HORSES"
    assert "0A:5E:8C:AC:74 seems to end in a check byte" in note and f"({B})" in note


def test_a_125_khz_deck_gets_no_warning_for_one_uid_that_only_happens_to():
    assert parse_deck(b"HORSES,0A5E8CAC74\nGO,0F0184F07B\nFox,0F0184F07C").notes == ()


def test_an_iso_15693_uid_has_eight_bytes():
    assert parse_deck(b"GO,E00403501B7C3D4E").cards == {"E0:04:03:50:1B:7C:3D:4E": "GO"}


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (f"card,uid,card,uid\nAS,{A},KH,{B}", f"'{B}' in row 2"),
        (f"card,uid,spare\nAS,{A},0A5E8CAC", "'0A5E8CAC' in row 2"),
        (f"card,uid\nAS,{A}\n,,{B}", f"'{B}' in row 3"),
        (f"card,uid\nAS,{A}\n#KH,{B}", f"'{B}' in row 3"),
        (f"AS {A}\n# KH {B}", f"'{B}' in row 2"),
        (f"KH,04:A1\ncard,uid\nAS,{A}", "'KH,04:A1' in row 1"),
        (f'card,uid,note\nAS,{A},"{"bent " * 30}\nKH,{B},worn"', f"'{B}' in row 2"),
        (f"card,uid\nAS,{A}{',' * 60}KH,{B}", f"'{B}' in row 2"),
        (f"card,uid\nAS,{A}\n" + f"#KH,{B}\n" * 9, "in row 7, and 4 more"),
    ],
)
def test_what_is_left_out_is_named(text, left_out):
    cards, (note,) = parse_deck(text.encode())
    assert cards == {A: "AS"}
    assert left_out in note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "7H,4.1E+13\n8H,04:A1:B2:C3\n", r"row 5: '4\.1E\+13'.*spreadsheet"),
        ("card;uid\n7H;4,1E+13", "row 2.*spreadsheet"),
        ("card,uid\n7H,4123456", "row 2.*spreadsheet"),
        ("card,uid\n7H,12345678901234500000", "row 2.*spreadsheet"),
        ("card,uid\n7H,1234567890123450", "row 2.*spreadsheet"),
        ("7H,4.1E+13\n8H,04:A1:B2:C3\n", "row 1.*spreadsheet"),
        ("7X,4.1E+13\n" + ROWS, "row 1: unknown card '7X'"),
        ("7X,01:02:03:04\n" + ROWS, "row 1: unknown card '7X'"),
        ("7H;01:02:03:04\n" + ROWS, "row 1: unknown card"),
        (CLEAN + "\n\n7H,0a5e8cac", f"row 7: {B} cannot be 7H: it is KH in row 3"),
        (CLEAN + "7H,04:A1:B2", "row 5: '04:A1:B2' is not a UID"),
        ("2H,4202511108\n3H,12345678", "row 2.*12:34:56:78 or 0012345678"),
        ("card,uid\n2H,4202511108 4202511109", "row 2.*two UIDs"),
        (CLEAN + "7H,", "row 5: the UID is missing"),
        (CLEAN + ",01:02:03:04", "row 5: the card's name is missing"),
        (CLEAN + ",,7H,01:02:03:04", "row 5: the card's name is missing"),
        (CLEAN + "nonsense", "row 5: unknown card"),
        (f'card,uid,note\n7H,01020304,"bent\n{ROWS}', "row 2: a quotation mark"),
        (f"AS,20260115,{A}\nKH,20260116,{B}", "columns 2 and 3 both look like UIDs"),
        ("", "no cards found"),
        ("Dear Grandma,\nhello", "no cards found"),
        ("PK\x03\x04", "save it as CSV"),
    ],
)
def test_a_faulty_file_is_refused_with_its_row(text, message):
    with pytest.raises(TablehandError, match=message):
        parse_deck(text.encode())


def test_the_size_limit_is_exact():
    data = CLEAN.encode().ljust(SIZE_LIMIT, b"\n")
    assert parse_deck(data).cards == DECK
    with pytest.raises(TablehandError, match="at most 1 MB"):
        parse_deck(data + b"\n")


@pytest.mark.parametrize("piece", [b",", b'"', b'" ', b"1", b"a ", b"\r", b"\0"])
def test_a_full_size_file_of_one_thing_is_refused(piece):
    with pytest.raises(TablehandError):
        parse_deck(piece * (SIZE_LIMIT // len(piece)))


def test_export_lists_cards_in_deck_order_one_row_a_uid():
    assert format_deck({C: "AS", B: "GO", A: "AS"}) == f"card,uid\nGO,{B}\nAS,{A}\nAS,{C}\n"


@given(decks, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
def test_an_export_survives_a_spreadsheet(deck, separator, quoting):
    def retyped(cell):
        with suppress(ValueError):
            return f"{float(cell):G}"
        return cell

    saved = io.StringIO()
    rows = csv.reader(io.StringIO(format_deck(deck)))
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(map(retyped, r) for r in rows)
    assert parse_deck(saved.getvalue().encode("utf-8-sig")).cards == deck


@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_junk_gives_no_cards(data):
    with suppress(TablehandError):
        assert parse_deck(data).cards == {}


@given(st.sampled_from([CLEAN, ROWS]), st.data())
def test_stray_punctuation_never_makes_a_wrong_card(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.sampled_from("\"';\t |=\0xé")) + text[at:]
    with suppress(TablehandError):
        assert parse_deck(text.encode()).cards.items() <= DECK.items()
