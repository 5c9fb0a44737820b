import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from tablehand import printing
from tablehand.cli import main
from tablehand.model.cards import ANIMALS
from tablehand.model.errors import TablehandError
from tablehand.model.teaching import in_force
from tablehand.printing import PAPERS, deck_pdf
from tests.printing.reading import ALL_CARDS, MM, cards, pages
from tests.rounds import GAMES

pytestmark = pytest.mark.slow

TITLES = {
    **{rank + suit: "Horse" for rank in "23456789" for suit in "HD"},
    **{rank + "S": "Death" for rank in "234567"},
    **{"A" + suit: "A lost friend!" for suit in "SHDC"},
    **{"KH": "Farmer", "QH": "Farmer's wife", "JH": "Older son", "JD": "Younger son"},
    **{"JS": "Fiddler", "JC": "Fiddler"},
    **{"KS": "Fox", "QS": "Owl", "KC": "Bear", "QC": "Frog", "KD": "Duck", "QD": "Mouse"},
    **{name: name for name in ("GO", "OOPS", "PRAIRIE", "HORSES", "GOODNIGHT", "GAMES")},
}
SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))


@pytest.fixture(scope="module")
def deck():
    return {card.name: card for card in cards(pages("a4"))}


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_eight_sheets_three_cribs_and_a_teachers_sheet_on_the_paper_asked_for(paper, size):
    assert [page.size for page in pages(paper)] == [pytest.approx(size, abs=0.01)] * 12


@pytest.mark.parametrize("paper", PAPERS)
def test_each_of_the_58_cards_is_printed_once_and_shows_what_it_stands_for(paper):
    printed = cards(pages(paper))
    assert Counter(card.name for card in printed) == Counter(ALL_CARDS)
    assert {card.name: card.title for card in printed if card.name in TITLES} == TITLES
    for card in (card for card in printed if card.name != card.title):
        assert card.text.endswith(f"{card.name[:-1]} {SIGNS[card.name[-1]]}")


def test_a_corner_mark_picks_out_just_the_cards_of_its_game(deck):
    marks = {mark for card in deck.values() for mark in card.marks}
    marked = [sorted(name for name, card in deck.items() if mark in card.marks) for mark in marks]
    wanted = {game.cards for game in GAMES if len(game.cards) < 52}  # two games may share theirs
    assert sorted(marked) == sorted(map(sorted, wanted))


def test_each_card_that_only_the_prairie_uses_has_a_picture_of_its_own(deck):
    only = set(GAMES.started_by("PRAIRIE").cards) - set(GAMES.started_by("HORSES").cards)
    assert len({deck[card].picture for card in only}) == len(only) == 18


def test_a_card_of_both_games_says_what_to_do_in_each(deck):
    assert "Discard your horses" in deck["2S"].text
    assert "Keep looking" in deck["2S"].text
    assert "Keep looking" not in deck["JS"].text


def test_the_sons_point_the_way_the_rules_do(deck):
    assert "RIGHT" in deck["JH"].text
    assert "LEFT" in deck["JD"].text


def test_no_line_runs_into_a_cards_border_or_is_too_small_to_read(deck):
    for text in (text for card in deck.values() for text in card.texts):
        widest = max(stringWidth(line, text.font, text.size) for line in text.words.splitlines())
        assert widest / MM < 56, text
        assert text.size >= (7 if text.y < 29 else 10), text


def test_each_animal_has_a_pawn_with_two_sides():
    words = pages("a4")[7].text.split()
    assert [words.count(animal) for animal in ANIMALS.values()] == [2] * 6


@pytest.mark.parametrize("paper", PAPERS)
def test_cut_marks_give_poker_cards_within_a_printers_reach(paper):
    for page in pages(paper)[:8]:
        marks = page.paths[b"S"][:30]
        xs = sorted({start[0] for start, end in marks if start[0] == end[0]})
        ys = sorted({start[1] for start, end in marks if start[1] == end[1]})
        assert [b - a for a, b in pairwise(xs)] == pytest.approx([63.5] * 4, abs=0.02)
        assert [b - a for a, b in pairwise(ys)] == pytest.approx([88.9] * 2, abs=0.02)
        for x, y in [*(point for mark in marks for point in mark), *(t[-2:] for t in page.texts)]:
            assert 6 < x < page.size[0] - 6
            assert 6 < y < page.size[1] - 6


def test_every_card_has_a_mark_for_a_25_mm_sticker():
    sizes = Counter(
        tuple(round(max(axis) - min(axis), 1) for axis in zip(*path, strict=True))
        for page in pages("a4")
        for path in page.paths[b"B*"]
    )
    assert sizes[25, 25] == 58


def test_the_pictures_are_vectors():
    assert [page.kinds for page in pages("a4")] == [{"/Form"}] * 12


def test_the_crib_covers_every_game_and_gives_credit():
    crib = " ".join(page.text for page in pages("letter")[8:-1])
    for words in (
        *("Dead Horses", "Prairie Rescue", "Allison Harrell, Texian Time Machine", "OOPS"),
        *("28 cards", "a sun in the corner", "5 rows of 8", "ten rounds"),
        *("no horses at all, nobody wins", "no rescue, nobody wins", "on spare cards"),
        *(rule.text for game in GAMES for rule in in_force(game.teaching)),
    ):
        assert words in crib


@pytest.mark.parametrize("paper", PAPERS)
def test_the_teacher_has_one_page_and_it_and_the_crib_are_in_large_type(paper):
    *cribs, teacher = pages(paper)[8:]
    for words in ("For the teacher", "Dead Horses", "Prairie Rescue", "Detective"):
        assert words in teacher.text
    assert min(text.size for page in (*cribs, teacher) for text in page.texts) >= 11


def test_the_layout_names_no_game():
    names = "|".join(rf"\b{name}\b" for game in GAMES for name in (game.id, game.title))
    for path in Path(printing.__file__).parent.glob("*.py"):
        assert not re.findall(f"{names}|prairie|horses", path.read_text(), re.IGNORECASE), path


def test_the_command_writes_the_deck_without_a_warning(tmp_path, caplog):
    assert not main(["print-deck", str(tmp_path / "deck.pdf"), "--paper", "Letter"])
    assert (tmp_path / "deck.pdf").read_bytes() == deck_pdf("LETTER")
    assert not caplog.records


def test_unknown_paper_is_refused_with_the_choices():
    with pytest.raises(TablehandError, match=r"'a3'.*a4 or letter"):
        deck_pdf("a3")


def test_importing_leaves_reportlab_unloaded():
    code = "import sys, tablehand.printing; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0
