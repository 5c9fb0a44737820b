"""`make translations`, used as someone who adds a language would."""

import codecs
import subprocess
import sys

import pytest

from tablehand.language import catalogue
from tablehand.language.text import Language
from tablehand.model.errors import TablehandError
from tablehand.translating import catalogues
from tablehand.translating.__main__ import main
from tablehand.translating.catalogues import faults
from tablehand.translating.lines import Line
from tests.rounds import GAMES

LINES = [Line("Welcome!"), Line("Your turn, {who}."), Line(("One card!", "{count} cards!"))]


def fill_in(path, english, translation):
    empty = f'msgid "{english}"\nmsgstr ""'
    assert empty in path.read_text()
    path.write_text(path.read_text().replace(empty, f'{empty[:-1]}{translation}"'))


def update(folder, english=LINES):
    catalogues.save(folder, "it", found := catalogues.updated(folder, "it", english))
    return found


@pytest.mark.slow
def test_a_new_language_is_begun_listed_and_used_while_it_is_unfinished(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(catalogue, "TABLE_FOLDER", tmp_path / "table")
    monkeypatch.setattr(catalogue, "FLIP_FOLDER", tmp_path / "flip")
    for game in GAMES:
        monkeypatch.setattr(type(game), "folder", tmp_path / game.id)
    assert main(["it"]) == 1
    assert "  missing: Your turn, {who}.\n" in capsys.readouterr().out
    assert len(list(tmp_path.glob("*/locale/it/LC_MESSAGES/messages.po"))) == 2 + len([*GAMES])
    source = catalogues.source_of(tmp_path / "table", "it")
    fill_in(source, "Your turn, {who}.", "Tocca a te, {who}.")
    fill_in(source, "Hello, {who}!", "Ciao, {chi}!")
    fill_in(source, "Fox", "Łis")
    assert main([]) == 1
    listed = capsys.readouterr().out
    assert "missing: Your turn, {who}." not in listed and "no letters for Ł" in listed
    assert "left in English: Hello, {who}! (the English has no chi; it lacks who)" in listed
    italian = Language(GAMES, catalogue.checked_code("it"))
    assert italian.translate("Your turn, {who}.") == "Tocca a te, {who}."
    assert italian.translate("Hello, {who}!") == "Hello, {who}!"
    assert (italian.own_name, italian.espeak_voice, italian.piper_voice) == ("it", "it", None)


@pytest.mark.parametrize("arguments", [["../it"], ["it", "--game", "snap"]])
def test_a_mistyped_language_or_game_is_named(arguments, capsys):
    assert main(arguments) == 2 and repr(arguments[-1]) in capsys.readouterr().err


@pytest.mark.slow
def test_on_an_install_without_babel_it_names_the_extra():
    code = "import sys; sys.modules['babel'] = None; import tablehand.translating.__main__"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "the extra `translate`" in ran.stderr


def test_two_games_each_keep_their_own_translation_of_the_same_words(tmp_path, monkeypatch):
    first, second, *_ = GAMES
    for game, word in ((first, "Uno!"), (second, "Due!")):
        monkeypatch.setattr(type(game), "folder", folder := tmp_path / game.id)
        update(folder)
        fill_in(catalogues.source_of(folder, "it"), "Welcome!", word)
        update(folder)
    monkeypatch.setattr(catalogue, "TABLE_FOLDER", tmp_path / "table")
    update(tmp_path / "table", LINES[1:])
    italian = Language(GAMES, "it")
    said = [italian.for_game(game.id).translate("Welcome!") for game in (first, second)]
    assert said == ["Uno!", "Due!"]


def test_a_translation_outlives_its_line_and_comes_back_with_it(tmp_path):
    update(tmp_path)
    fill_in(catalogues.source_of(tmp_path, "it"), "Welcome!", "Eccovi!")
    assert b"Eccovi" not in update(tmp_path, LINES[1:]).compiled
    assert b"Eccovi" in update(tmp_path).compiled


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace("\n\n", "\n\n\n").encode("utf-16"),
    ],
    ids=["BOM", "Windows", "UTF-16 with empty rows"],
)
def test_a_catalogue_reads_the_same_however_an_editor_saved_it(tmp_path, saved):
    update(tmp_path)
    fill_in(source := catalogues.source_of(tmp_path, "it"), "Welcome!", "Che felicità!")
    clean = update(tmp_path)
    source.write_bytes(saved(source.read_text()))
    assert update(tmp_path) == clean and "felicità".encode() in clean.compiled


def test_a_catalogue_that_cannot_be_read_is_left_as_it_is(tmp_path):
    update(tmp_path)
    source = catalogues.source_of(tmp_path, "it")
    source.write_text(broken := source.read_text().replace('msgstr ""\n\n', "Eccovi!\n\n", 1))
    with pytest.raises(TablehandError, match="was left as it is"):
        update(tmp_path)
    assert source.read_text() == broken


@pytest.mark.parametrize(
    ("english", "forms", "fault"),
    [
        (["{who} wins"], ["{who vince"], "a brace is not closed"),
        (["{who} wins"], ["{who.__class__} vince"], "the English has no who.__class__"),
        (["One", "{count} cards"], ["Una", "Tante"], "it lacks count"),
        (["{who}: one", "{who}: {count}"], ["una", "{who}: {count}"], "it lacks who"),
        (["<b>%(n)s</b>"], ["<b>%(n)s"], "HTML tags"),
        (["All"], ["100% di"], "write it as %%"),
        (["Quick"], ['"Veloce"'], "quotation mark"),
    ],
)
def test_a_translation_that_would_break_a_line_is_found(english, forms, fault):
    assert fault in " ".join(faults(english, forms))
