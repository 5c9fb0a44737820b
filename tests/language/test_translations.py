"""The languages that come with the table."""

import re
from itertools import chain

import pytest
from babel.messages.pofile import read_po

import tablehand
from tablehand.cli import main
from tablehand.language import catalogue
from tablehand.language.languages import in_language
from tablehand.language.speech import phrases_of
from tablehand.model.cards import ANIMALS, CARDS
from tablehand.model.errors import TablehandError
from tablehand.model.events import Player, Term, Words
from tablehand.model.wording import worded
from tablehand.table.apply import new_table
from tablehand.table.publish import public_state, public_update
from tablehand.translating import catalogues, lines
from tests.language.english import OTHERS, english_words_in, one_language_and_sweep
from tests.rounds import ENGLISH, GAMES, LANGUAGES, after, busy_taps, naming, table_after

languages = pytest.mark.parametrize("code", OTHERS)


@pytest.fixture(scope="module")
def parts():
    of_games = {game.folder: lines.of_game(game) for game in GAMES}
    return {catalogue.TABLE_FOLDER: lines.of_the_table(), **of_games}


@pytest.fixture(scope="module")
def evening():
    tables = [table for seed in range(4) for _, table in busy_taps(seed, 500, slips=0.06)]
    ended = {table.game.id for table in tables if table.phase == "over"}
    assert ended == {game.id for game in GAMES if game.start_card}
    return tables


def test_four_languages_come_with_the_table():
    names = [LANGUAGES[code].own_name for code in LANGUAGES.codes]
    assert names == ["English", "Deutsch", "Español", "Français"]


@languages
@pytest.mark.slow
def test_each_catalogue_is_whole_sound_and_compiled(code, parts):
    for folder, english in parts.items():
        found = catalogues.updated(folder, code, english)
        assert (found.missing, found.faulty, found.unprintable) == ([], [], set())
        assert found.source == catalogues.source_of(folder, code).read_bytes(), "make translations"
        assert found.compiled == catalogue.path_of(folder, code).read_bytes(), "make translations"


@languages
@pytest.mark.slow
def test_no_sentence_is_its_english_copied(code, parts):
    for folder in parts:
        with catalogues.source_of(folder, code).open("rb") as file:
            copied = [
                one.id for one in read_po(file) if one.id == one.string and not one.pluralizable
            ]
        assert [text for text in copied if len(re.sub(r"\S*[{(]\S*", "", text).split()) > 1] == []


@languages
def test_a_whole_evening_has_no_english_left(code, evening):
    language, heard = LANGUAGES[code], set()
    for table in evening:
        update = public_update(table, language)
        heard |= {update.state.said, *phrases_of([update.answer], update.spoken_names, language)}
    assert len(heard) > 400 and english_words_in(" ".join(heard), code) == set()


def test_english_would_be_noticed():
    assert english_words_in("Te toca, Fox. GOODNIGHT", "es") == {"fox", "goodnight"}


@one_language_and_sweep
def test_apart_from_words_the_state_is_the_same(code, evening):
    def without_words(state):
        tokens = {player.pop("name"): player["token"] for player in state["players"]}
        winners = [tokens[name] for name in state["winners"]]
        named = {"turn": tokens.get(state["turn"]), "winners": winners}
        return {**state, **named, "said": None, "language": None}

    for table in evening:
        english, other = (public_state(table, one).as_dict() for one in (ENGLISH, LANGUAGES[code]))
        assert other["language"] == code and without_words(other) == without_words(english)


@one_language_and_sweep
def test_a_screen_gets_what_a_table_in_its_language_would_show(code, evening):
    for table in evening[:500]:
        shown = in_language(public_update(table, ENGLISH), LANGUAGES[code])
        assert shown.json == public_update(table, LANGUAGES[code]).json


def test_a_line_that_spells_out_one_is_never_used_for_none(evening):
    """French takes the singular for 0."""
    counted = (one for table in evening for one in table.events if one.words.message.plural)
    for event in counted:
        assert event.fields["count"] or "{count" in event.words.message.text, event.words


@pytest.mark.parametrize(
    ("code", "one", "two"),
    [
        ("es", "Zorro, descarta tu caballo.", "Zorro, descarta tus dos caballos."),
        ("fr", "Renard, défausse ton cheval.", "Renard, défausse tes deux chevaux."),
        ("de", "Fuchs, leg dein Pferd ab.", "Fuchs, leg deine zwei Pferde ab."),
    ],
)
def test_plurals(code, one, two):
    for horses, order in (("2H 3H", one), ("2H 3H 4H 5H", two)):
        *_, state = tablehand.replay(f"HORSES FOX OWL GO {horses} 2S", language=code)
        assert order in state["said"]


@languages
def test_no_two_cards_or_animals_have_the_same_name(code):
    language = LANGUAGES[code]
    names = [*map(language.card, CARDS), *map(language.translate, ANIMALS.values())]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("style", "pair"),
    [
        *(("", f"Ana e {name}") for name in ("Inés", "Íñigo", "Hilda", "Ian", "Yvonne")),
        *(("", f"Ana y {name}") for name in ("Iago", "Hierro", "Yolanda", "Oso")),
        *(("or", f"Ana u {name}") for name in ("Oso", "Óscar", "Horacio")),
        ("or", "Ana o Inés"),
    ],
)
def test_a_spanish_list_fits_its_last_name(style, pair):
    assert LANGUAGES["es"].listed(pair.split()[::2], style) == pair


@pytest.mark.parametrize(
    ("name", "line"),
    [
        *((name, "D’{0}, plus qu’{0}.") for name in ("Anne", "Émile", "Hélène", "Yves", "Ours")),
        *((name, "De {0}, plus que {0}.") for name in ("Zoé", "Hibou", "Yann")),
    ],
)
def test_french_drops_an_e_before_a_vowel(name, line):
    french, text = LANGUAGES["fr"], "De {who}, plus que {who}."
    event = Words("French", {"LINE": text}).LINE(who=Player("KS"))
    assert french.sentence(event, {"KS": name}) == line.format(name)
    assert french.message(worded(text, who=name)) == line.format(name)


def test_the_voice_fits_a_list_to_the_name_as_it_is_said():
    named = after(new_table(GAMES), naming("QS", "Ean", "Ian"))
    table = table_after("HORSES FOX OWL BEAR GO 2H 3H HORSES GO", named)
    update = public_update(table, LANGUAGES["es"])
    spoken = " ".join(phrases_of([update.answer], update.spoken_names, LANGUAGES["es"]))
    assert "Zorro y Ean" in update.state.said and "Zorro e Ian" in spoken


def test_a_child_called_zorro_is_not_mistaken_for_the_fox():
    table = table_after("HORSES FOX OWL GO 2H", after(new_table(GAMES), naming("QS", "zorro")))
    state = public_state(table, LANGUAGES["es"])
    assert [player.name for player in state.players] == ["Fox", "zorro"]
    assert state.turn == "zorro"


@pytest.mark.parametrize(
    ("code", "first", "later"),
    [
        ("en", "1 March 2026", "25 December 2026, 09:05"),
        ("es", "1 de marzo de 2026", "25 de diciembre de 2026, 09:05"),
        ("fr", "1er mars 2026", "25 décembre 2026, 09:05"),
        ("de", "1. März 2026", "25. Dezember 2026, 09:05"),
    ],
)
def test_dates(code, first, later):
    dates = ["2026-03-01", "2026-12-25 09:05", "some day"]
    assert [*map(LANGUAGES[code].date, dates)] == [first, later, "some day"]


def test_a_mistake_is_english_to_a_program_and_translated_with_its_causes_on_a_page():
    cause = TablehandError(worded("{card} is not in this game", card=Term("the ace of spades")))
    error = TablehandError(worded("row {row}: {error}", row="Fox {0}", error=cause))
    assert str(error) == "row Fox {0}: the ace of spades is not in this game"
    assert LANGUAGES["es"].message(str(error)) == "fila Fox {0}: el as de picas no es de este juego"


@pytest.mark.parametrize("typed", ["es", "ES", "es-MX", "es_US.UTF-8"])
def test_the_command_takes_a_language_as_people_write_it(typed, tmp_path, capsys):
    (tmp_path / "taps").write_text("HORSES FOX")
    assert main(["replay", str(tmp_path / "taps"), "--language", typed]) == 0
    assert "¡Hola, Zorro!" in capsys.readouterr().out


def test_an_unknown_language_is_refused_with_the_choices(tmp_path, capsys):
    (settings := tmp_path / "settings.toml").write_text('[table]\nlanguage = "../xx"')
    run = ["run", "--data", str(tmp_path / "data"), "--host", "127.0.0.1", "--port", "0"]
    flagged = (run, ["replay", str(settings)], ["print-deck", str(tmp_path / "deck.pdf")])
    commands = ([*command, "--language", "../xx"] for command in flagged)
    for command in chain(commands, [[*run, "--config", str(settings)]]):
        assert main(command) == 1
        assert "unknown language '../xx'; choose en, de, es, fr" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [settings]
    with pytest.raises(TablehandError, match="unknown language"):
        tablehand.replay("", language="xx")
