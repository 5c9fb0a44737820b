import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.formats.taplist import parse_taps
from tablehand.model.cards import CARDS
from tablehand.model.errors import TablehandError
from tablehand.model.text import decode
from tablehand.table.commands import AddRule, SetStarter, Tap
from tests.rounds import GAMES

CLEAN = [AddRule("horse-again"), SetStarter("QS"), *map(Tap, ["HORSES", "KS", "QS", "GO", "10H"])]
TEXT = "# Friday, café\nrule:horse-again starter:owl\nHORSES FOX QS GO\n10H  # out\n"
LONG = 16_384


def entries(data):
    return list(parse_taps(decode(data), GAMES))


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n \n")),
        *(TEXT.replace(" ", gap).encode() for gap in (",", ", ", ";", "\t", "\u00a0", "|")),
        TEXT.upper().encode(),
        TEXT.lower().encode(),
        TEXT.replace("10H", '"10♥"').encode(),
        b"Friday's game\n" + TEXT.encode(),
        b"sep=;\ncard\n" + TEXT.encode(),
    ],
)
def test_a_list_as_people_save_it_reads_like_the_clean_one(data):
    assert entries(data) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("HORSES\r\n\r\nFOX 11H", "line 3: unknown card '11H'"),
        ("HORSES FOXX OWL\nGO", "line 1: unknown card 'FOXX'"),
        ("HORSE\nFOX OWL GO", "line 1: unknown card 'HORSE'"),
        ("nonsense", "line 1: unknown card 'nonsense'"),
        ("ZZ\nHORSES", "line 1: unknown card 'ZZ'"),
        ("rule:horse-agin", "line 1: .*did you mean horse-again"),
        ("starter:7H", "line 1: .*names no player"),
    ],
)
def test_a_mistake_is_reported_with_its_line(text, message):
    with pytest.raises(TablehandError, match=message):
        entries(text.encode())


@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from([*CARDS, "rule:", "#", "\n", "\0"]) | st.text(max_size=3))
    .map(" ".join)
    .map(str.encode)
)
def test_any_bytes_give_cards_or_a_message(data):
    try:
        found = entries(data)
    except TablehandError as error:
        assert str(error).startswith(("line ", "this is no text"))
    else:
        assert all(not isinstance(entry, Tap) or entry.card in CARDS for entry in found)


def test_a_word_far_along_a_line_stays_whole():
    text = " " * LONG + "rule:horse-again 10H"
    assert entries(text.encode()) == [AddRule("horse-again"), Tap("10H")]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_long_comment_ends_with_its_line(end):
    text = " " * LONG + "GO# " + "2H nonsense " * 3000 + f"{end}10H{end}"
    assert entries(text.encode()) == [Tap("GO"), Tap("10H")]
    with pytest.raises(TablehandError, match="line 3: unknown card 'ZZ'"):
        entries(f"{text}ZZ".encode())


def test_a_last_word_of_a_long_line_is_not_lost():
    assert entries(b" " * (LONG - 3) + b"10H") == [Tap("10H")]


def test_a_very_long_word_is_refused_in_a_short_message():
    with pytest.raises(TablehandError, match=r"^line 1: unknown card 'x{40}…'"):
        entries(b"GO " + b"x" * 3 * LONG)


def test_a_mistake_at_the_end_is_raised_before_the_first_tap():
    with pytest.raises(TablehandError, match="line 5001"):
        parse_taps("HORSES FOX\n" * 5000 + "11H", GAMES)


def test_a_list_on_one_line_is_not_kept_in_memory_as_taps():
    text = "10H GOODNIGHT " * 10_000
    tracemalloc.start()
    first = next(parse_taps(text, GAMES))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert first == Tap("10H")
    assert peak < 4 * len(text)
