"""`tablehand games`: lists the games on the shelf, and reads and writes flip games as files."""

import sys
from argparse import Namespace

from tablehand.access import client
from tablehand.cli.data import send_while_stopped
from tablehand.cli.game_sources import own_and_installed, read_game, reported
from tablehand.cli.places import naming, place
from tablehand.formats.gamefile import format_game
from tablehand.games.flip.description import NOBODY_WINS
from tablehand.games.flip.game import description_of
from tablehand.games.registry import installed_games
from tablehand.model.errors import TablehandError
from tablehand.table.commands import SaveGame


def list_games(args: Namespace) -> None:
    games = reported(installed_games())
    try:
        games = own_and_installed(args)
    except TablehandError as error:
        print(f"tablehand: your own games are not listed: {error}", file=sys.stderr)
    for game in games.shelf:
        players = f"{game.players[0]} to {game.players[-1]} players"
        rules = ", ".join(games.rule_names(game).values()) or "none"
        print(f"{game.shelf_id}: {game.title}; {players}; house rules: {rules}")


def import_game(args: Namespace) -> None:
    game, games = read_game(args.file), own_and_installed(args)
    game = games.as_imported(game)
    replaces = any(one.id == game.id for one in games.made)
    with place(args) as here, naming(args.file):
        if url := client.running_url(here.folder):
            client.call(here.folder, url, "/api/games", format_game(game).encode())
        else:
            send_while_stopped(here, SaveGame(game))
    print(f"{'Replaced' if replaces else 'Added'} {game.title} ({game.id}).")
    for kind in game.kinds:
        print(f"  {kind.name}: {' '.join(kind.cards)}")
    if not game.can_be_won:
        print(f"tablehand: {NOBODY_WINS}", file=sys.stderr)


def export_game(args: Namespace) -> None:
    description = description_of(own_and_installed(args).named(args.id))
    sys.stdout.buffer.write(format_game(description).encode())  # TOML is UTF-8 in any terminal
