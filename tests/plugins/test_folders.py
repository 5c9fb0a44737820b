"""A game is one folder, and nothing outside it names the game."""

import re

import pytest

from tests.installed import REPOSITORY
from tests.rounds import GAMES

SOURCES = [
    path
    for top in ("device", "web")
    for path in (REPOSITORY / top).rglob("*")
    if path.suffix in (".py", ".html", ".css", ".js")
]


@pytest.mark.parametrize("game", list(GAMES), ids=lambda game: game.id)
def test_only_its_own_folder_names_a_games_id(game):
    word = game.id.replace("-", "[-_]")
    # An id such as "safe" is also an ordinary word, so that one counts only as a string or a path.
    name = re.compile(word if "-" in game.id else rf"""["':/.]{word}["'/.]|import {word}\b""")
    naming = [
        path
        for path in SOURCES
        if name.search(f"{path.relative_to(REPOSITORY)} {path.read_text()}")
    ]
    assert game.folder / "rules.py" in naming
    assert [path for path in naming if not path.is_relative_to(game.folder)] == []
