import pytest

from tablehand import TablehandError
from tablehand.model.text import decode

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
TEXTS = ['[mqtt]\nusername = "Zoë"', "# José\nHORSES FOX GO 7H", "card,note\r\nGO,Müller\n", "GO"]
SUITS = ["K♥", "HORSES FOX OWL GO K♠\n", "7♠,04:A1:B2:C3", "9♠ 5♣ " * 300]


@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
def test_a_file_with_a_byte_order_mark_reads_the_same_in_every_encoding(encoding):
    texts = TEXTS + SUITS
    assert [decode(f"\ufeff{text}".encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize(
    ("encoding", "texts"), [("utf-8", ["", *TEXTS, *SUITS]), ("cp1252", TEXTS)]
)
def test_these_need_no_mark(encoding, texts):
    assert [decode(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("encoding", WIDE)
def test_a_wide_encoding_without_its_mark_is_refused_with_the_cure(encoding):
    with pytest.raises(TablehandError, match="Save it as UTF-8"):
        decode("HORSES FOX".encode(encoding))
