"""A made-up language with three plural forms, which are chosen as in Polish."""

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from tablehand.games.registry import Games
from tablehand.language import catalogue
from tablehand.language.speech import announcement
from tablehand.language.text import Language
from tablehand.table.apply import new_table
from tablehand.table.commands import ImportDeck
from tablehand.table.publish import public_state, public_update
from tests.plugins.games import GOLF_DEAL, Golf, play_with
from tests.rounds import DECK, HORSES_GAME, after, naming, table_after

CODE = "pl"
OF_THE_TABLE = {
    "Your turn, {who}.": "{who} zug.",
    "Fox": "Lis",
    "two": "dwa",
    "{first} or {last}": "{first} lub {last}",
    "Tap {cards:or} to choose a game.": "{cards:or}?",
    "That is {card:the}.": "To {card:the}.",
    "the seven of hearts": "siodemka",
    ("One card saved!", "{count} cards saved!"): (
        "{count} karta!",
        "{count} karty!",
        "{count} kart!",
    ),
}
OF_HORSES = {
    ("{who}, discard your horse.", "{who}, discard your {count:words} horses."): (
        "Kon, {who}!",
        "{count:Words} konie, {who}!",
        "{count} koni, {who}!",
    ),
    HORSES_GAME.opening: "Burza. Las.",
    "Dead Horses": "Konie",
}
OF_GOLF = {("stroke", "strokes"): ("cios", "ciosy", "ciosow")}


def compile_into(folder, translations):
    messages = Catalog(locale=CODE)
    assert messages.num_plurals == 3
    for english, translated in translations.items():
        messages.add(english, translated)
    path = folder / "locale" / CODE / "LC_MESSAGES/messages.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, messages)
    return path


def in_folder(kind, folder):
    return type("Moved", (kind,), {"folder": folder})()


@pytest.fixture
def games(tmp_path, monkeypatch):
    for name, translations in (("table", OF_THE_TABLE), ("horses", OF_HORSES), ("golf", OF_GOLF)):
        compile_into(tmp_path / name, translations)
    monkeypatch.setattr(catalogue, "TABLE_FOLDER", tmp_path / "table")
    return Games(
        [in_folder(type(HORSES_GAME), tmp_path / "horses"), in_folder(Golf, tmp_path / "golf")]
    )


@pytest.mark.parametrize(
    ("count", "line"), [(1, "1 karta!"), (3, "3 karty!"), (12, "12 kart!"), (22, "22 karty!")]
)
def test_the_tables_messages_have_three_plural_forms(games, count, line):
    table = after(new_table(games), ImportDeck(dict(list(DECK.items())[:count])))
    assert public_state(table, Language(games, CODE)).said.startswith(f"{line} HORSES lub ")


@pytest.mark.parametrize(
    ("count", "line"), [(1, "Kon, Lis!"), (2, "Dwa konie, Lis!"), (5, "5 koni, Lis!")]
)
def test_a_games_messages_come_from_its_own_folder(games, count, line):
    horses = " ".join(HORSES_GAME.cards[: 2 * count])
    assert play_with(games, f"HORSES FOX OWL GO {horses} 2S", CODE)["said"] == f"{line} Owl zug."


@pytest.mark.parametrize(("card", "score"), [("3C", "3 ciosy"), ("5C", "5 ciosow")])
def test_what_a_game_counts_has_three_forms_too(games, card, score):
    assert score in play_with(games, f"AH FOX GO {GOLF_DEAL} {card} FOX", CODE)["said"]


def test_only_the_words_change(games):
    taps = "HORSES BEAR OWL GO 2H 3H 2S"
    english, other = play_with(games, taps), play_with(games, taps, CODE)
    assert {field for field in english if english[field] != other[field]} == {"said", "language"}


def test_cards_and_titles_are_translated_and_a_missing_line_stays_english(games):
    assert play_with(games, "7H", CODE)["said"] == "To siodemka."
    assert play_with(games, "HORSES", CODE)["said"].startswith("Konie! Tap your animals")


def test_a_story_is_spoken_in_the_language_and_a_persons_name_is_left_alone(games):
    language = Language(games, CODE)
    table = table_after("HORSES OWL FOX GO", after(new_table(games), naming("QS", "two")))
    update = public_update(table, language)
    phrases = announcement(update.answer, update.spoken_names, language).phrases
    assert (phrases[:2], phrases[-1]) == (("Burza.", "Las."), "two zug.")


@pytest.mark.parametrize("size", [0, 10, 60])
def test_a_damaged_catalogue_costs_only_its_own_lines(games, tmp_path, size):
    (path,) = tmp_path.glob("horses/**/*.mo")
    path.write_bytes(path.read_bytes()[:size])
    assert play_with(games, "HORSES OWL FOX GO 2S", CODE)["said"].endswith("to lose! Lis zug.")


def test_a_line_with_a_wrong_field_is_said_in_english_and_play_goes_on(games, tmp_path):
    (path,) = tmp_path.glob("table/**/*.mo")
    path.write_bytes(path.read_bytes().replace(b"{who} zug", b"{kto} zug"))
    assert play_with(games, "HORSES OWL FOX GO 2H", CODE)["said"] == "One for Owl! Your turn, Lis."
