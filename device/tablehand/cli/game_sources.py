"""Where a command gets its games: those installed, those in the table's data, and files."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from tablehand.cli.places import data_folder, naming, read_input
from tablehand.formats import gamefile
from tablehand.games.flip.description import Description
from tablehand.games.registry import Games, installed_games
from tablehand.storage.folder import database_in, hand_back
from tablehand.table.choosing.made_games import with_saved


def reported(games: Games) -> Games:
    """Says which installed games were left out."""
    for problem in games.problems:
        print(f"tablehand: {problem}", file=sys.stderr)
    return games


def read_game(file: str) -> Description:
    data = read_input(file, gamefile.SIZE_LIMIT, "a game file")
    with naming(file):
        return gamefile.parse_game(data)


def with_files(games: Games, files: Iterable[str]) -> Games:
    for file in files:
        game = read_game(file)
        with naming(file):
            games = with_saved(games, game)
    return games


def own_and_installed(args: Namespace) -> Games:
    from tablehand.storage.safety.checking import read_made_games  # `replay` needs no database

    folder = data_folder(args)
    try:
        database = database_in(folder)
        return installed_games().with_made(read_made_games(database) if database.exists() else ())
    finally:
        hand_back(folder)
