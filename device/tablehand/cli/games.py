"""`tablehand games`: lists the games on the shelf."""

import sys
from argparse import Namespace

from tablehand.games.registry import installed_games


def list_games(_args: Namespace) -> None:
    games = installed_games()
    for problem in games.problems:
        print(f"tablehand: {problem}", file=sys.stderr)
    for game in games:
        players = f"{game.players[0]} to {game.players[-1]} players"
        rules = ", ".join(games.rule_names(game).values()) or "none"
        print(f"{game.id}: {game.title}; {players}; house rules: {rules}")
