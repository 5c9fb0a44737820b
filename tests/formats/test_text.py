import pytest

from tablehand.model.text import decode

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252"]
ENCODINGS += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["", "\n"])  # an even number of bytes could also be UTF-16
@pytest.mark.parametrize(
    "text",
    [
        "",
        "HORSES FOX",
        '[mqtt]\nusername = "Zoë"',
        "# José\nHORSES FOX OWL GO 7H",
        "card,uid,note\r\nGO,04:A1:B2:C3,Müller",
    ],
)
def test_a_file_reads_the_same_in_every_encoding(text, end, encoding):
    text = text and text + end
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [one for one in ENCODINGS if one != "cp1252"])
@pytest.mark.parametrize("text", ["K♥", "HORSES FOX OWL GO K♠\n", "7♠,04:A1:B2:C3", "9♠ 5♣ " * 300])
def test_suit_symbols_are_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_line_from_an_older_program_can_be_pasted_into_a_utf_8_file():
    assert decode("K♥ ".encode() + "René".encode("cp1252")) == "K♥ René"
