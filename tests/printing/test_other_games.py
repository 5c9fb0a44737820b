"""A stranger's game in the printed deck, and the deck in another language."""

import re

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from tablehand import printing
from tablehand.games import CribColumn, Face, Printed
from tablehand.games.registry import Games
from tablehand.language import catalogue
from tablehand.language.text import Language
from tablehand.model.cards import CONTROLS
from tablehand.printing.deck import cards_of, sources_of
from tablehand.printing.sheets import render
from tablehand.translating import lines
from tests.plugins.games import Golf
from tests.printing.reading import ALL_CARDS, cards, read
from tests.rounds import GAMES

TINT = "#ffffff"


def golf(folder, printed):
    return type("Own", (Golf,), {"folder": folder, "printed": lambda _: printed()})()


@pytest.mark.slow
def test_a_game_without_faces_gets_its_letter_on_its_cards_and_a_crib(caplog):
    pages = read(render("a4", Games([*GAMES, Golf()]), "en"))
    deck = cards(pages)
    assert len(deck) == 58
    assert {card.name for card in deck if " G " in card.text} == set(Golf.cards)
    assert "Golf Players: 1 to 3." in pages[-2].text
    assert "tap the ace of hearts" in pages[-2].text
    assert "For the teacher" in pages[-1].text
    assert not caplog.records


def test_a_face_replaces_a_decoration_and_is_an_extra_card_if_another_game_needs_its_own(tmp_path):
    faces = tuple(Face(card, "Putt", "trophy", "Count it.", TINT) for card in ("2C", "JC"))
    games = Games([*GAMES, golf(tmp_path, lambda: Printed(faces))])
    shown = [card.shown.face[:2] for card in cards_of(sources_of(games, Language(games)))]
    assert {("2C", "Putt"), ("JC", "Fiddler")} <= set(shown[:58])
    assert shown[58:] == [("JC", "Putt")]


def test_a_strangers_words_are_only_text_and_a_bad_picture_costs_only_itself(tmp_path, caplog):
    (tmp_path / "art.svg").write_text("<svg><symbol")
    (tmp_path / "print.svg").write_text(
        '<svg><symbol id="tee" viewBox="0,0,100,100"><rect width="9" height="9"/></symbol>'
        '<symbol id="flag" viewBox="0 0 9 9"><text>1</text></symbol></svg>'
    )
    words = "Tees & <i>greens <b>"
    faces = (Face("2C", "Tee", "tee", words, TINT), Face("3C", "Flag", "flag", words, TINT))
    printed = Printed(faces, CribColumn("Golf", "", TINT, {"missing": words}))
    pages = read(render("a4", Games([golf(tmp_path, lambda: printed)]), "en"))
    deck = {card.name: card for card in cards(pages)}
    assert set(deck) == set(ALL_CARDS)
    assert words in deck["2C"].text
    assert words in pages[-2].text
    assert deck["2C"].picture != deck["3C"].picture == deck["4C"].picture
    assert re.findall("art.svg|picture \\w+", caplog.text) == [
        "art.svg",
        "picture flag",
        "picture missing",
    ]


@pytest.mark.parametrize(
    "printed",
    [
        lambda: 1 / 0,
        lambda: None,
        lambda: Printed((Face("11C", "Putt", "card", "", TINT),)),
        lambda: Printed((Face("2C", "Putt", "card", "", "grassy"),)),
    ],
)
def test_faulty_faces_are_reported_and_the_game_is_printed_without_them(tmp_path, caplog, printed):
    games = Games([golf(tmp_path, printed)])
    _, source = sources_of(games, Language(games))
    assert (source.printed.faces, source.printed.crib.title) == ((), "Golf")
    assert "Golf is printed without its own faces" in caplog.text


@pytest.mark.slow
def test_every_word_is_translated_and_longer_words_stay_on_the_page(tmp_path, monkeypatch):
    found = [*lines.of_the_table(), *lines.of_flip_games()]
    found += [line for game in GAMES for line in lines.of_game(game)]
    marked = [one.english for one in found if not re.search("{|%\\(", "".join(one.english))]
    marked = [text for text in marked if isinstance(text, str) and text not in "AJQK"]
    messages = Catalog(locale="de")
    for text in set(marked) - {*CONTROLS, "GAMES"}:
        messages.add(text, " ".join("ö" * (len(word) * 3 // 2) for word in text.split()))
    path = tmp_path / "locale/de/LC_MESSAGES/messages.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, messages)
    monkeypatch.setattr(catalogue, "TABLE_FOLDER", tmp_path)
    pages = read(printing.deck_pdf("letter", "de"))
    left = {word for page in pages for word in re.findall("[A-Za-z]+", page.text)}
    assert left == {*CONTROLS, "GAMES", *"AJQK"}
    assert min(text.y for page in pages[8:] for text in page.texts) > 12
