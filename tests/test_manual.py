"""The manual's examples, run as they stand."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tablehand
from tablehand.formats.deckfile import format_deck, parse_deck
from tablehand.formats.gamefile import parse_game
from tablehand.games.flip.description import EFFECTS
from tablehand.games.flip.pictures import SYMBOLS
from tablehand.settings import Settings, parse_settings
from tests.installed import REPOSITORY

PAGES = [
    REPOSITORY / "README.md",
    REPOSITORY / "CHANGELOG.md",
    *sorted(REPOSITORY.glob("docs/**/*.md")),
    *sorted(REPOSITORY.glob("hardware/*.md")),
]


def blocks(language):
    found = [
        pytest.param(text, id=page.stem)
        for page in PAGES
        for text in re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text())
    ]
    assert found
    return found


@pytest.mark.parametrize("text", blocks("taps"))
def test_a_round_goes_as_written(text):
    cards, lines = zip(*(row.split(maxsplit=1) for row in text.splitlines()), strict=True)
    assert tuple(state["said"] for state in tablehand.replay(" ".join(cards))) == lines


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_answers_as_written(text):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("text", blocks("console"))
def test_a_shell_answers_as_written(text, table, tmp_path):
    env = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "STATE_DIRECTORY": str(table.data),
        "TABLE": f"http://127.0.0.1:{table.port}",
    }
    for command, expected in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", text):
        options = {"cwd": tmp_path, "env": env, "text": True, "timeout": 60}
        done = subprocess.run(command, shell=True, capture_output=True, **options)
        assert done.stdout + done.stderr == expected, command


@pytest.mark.parametrize("text", blocks("toml"))
def test_an_example_of_settings_or_of_a_game_is_accepted(text):
    if "[[kinds]]" in text:
        assert parse_game(text.encode()).can_be_won
    else:
        assert parse_settings(text) != Settings()


@pytest.mark.parametrize("text", blocks("csv"))
def test_a_deck_example_is_what_export_writes(text):
    assert format_deck(parse_deck(text.encode()).cards) == text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_manual_lists_every_effect_and_picture_of_a_game_file():
    page = (REPOSITORY / "docs/playing/make-a-game.md").read_text()
    assert [name for name in (*EFFECTS, *SYMBOLS) if f"`{name}`" not in page] == []
