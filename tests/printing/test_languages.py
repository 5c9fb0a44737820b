import pytest

from tablehand.model.cards import CARDS
from tablehand.printing import deck_pdf
from tests.language.english import OTHERS, english_words_in
from tests.printing.reading import read
from tests.rounds import LANGUAGES

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("code", OTHERS)
def test_the_deck_has_no_english_every_letter_and_type_that_can_be_read(code):
    pages = read(deck_pdf("letter", code))
    texts = [text for page in pages for text in page.texts]
    printed = " ".join(page.text for page in pages)
    assert english_words_in(printed, code) == set()
    # reportlab takes a letter that a font lacks from Symbol, or draws a box from ZapfDingbats.
    borrowed = {text.words for text in texts if text.font in ("Symbol", "ZapfDingbats")}
    assert borrowed == set("♠♥♦♣")
    for card in CARDS:
        assert LANGUAGES[code].card(card).replace(" ", "") in printed.replace(" ", "")
    assert min(text.size for page in pages[8:] for text in page.texts) >= 9.5
    assert min(text.size for text in texts) >= 5
