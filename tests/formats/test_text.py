import subprocess
import sys

import pytest

from tablehand.model.errors import TablehandError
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("gap", [" ", ", ", "\r\n"])
@pytest.mark.parametrize("rounds", [2, 7, 300])
def test_a_list_of_suit_symbols_is_not_taken_for_another_encoding(rounds, gap, encoding):
    text = gap.join(["K♥", "9♠", "10♦", "5♣"] * rounds)
    assert decode(text.encode(encoding)) == text


def test_what_is_not_text_is_refused():
    with pytest.raises(TablehandError, match="save it as UTF-8"):
        decode(bytes(range(255)))


def test_starting_without_a_file_does_not_load_the_detector():
    code = "import sys, tablehand.cli.run; print('charset_normalizer' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == "False\n"
