"""A game's named ways to play, as sets of house rules."""

from collections.abc import Iterable
from typing import Any

from flask import abort

from tablehand.games.base import Game
from tablehand.table.commands import Choose
from tablehand.table.public import Update
from tablehand_web.http.screen_language import gettext
from tablehand_web.services import services


def chosen_rules(update: Update) -> set[str]:
    """The house rules of the next game. `state.rules` has those of the game on the table."""
    known = services().viewing.games.house_rules
    return {rule.lower() for rule in update.settings.table.rules}.intersection(known)


def way_of(game: Game[Any], rules: Iterable[str]) -> str | None:
    """The name of the game's way to play that has exactly these house rules, if any."""
    own = set(rules).intersection(game.house_rules)
    return next((name for name, way in game.ways.items() if way.rules == own), None)


def with_way(rules: Iterable[str], choice: str) -> set[str]:
    """Swaps in the house rules of `choice`, which is `GAME:WAY`. Other games' rules stay."""
    game_id, _, name = choice.partition(":")
    game = services().viewing.games.find(game_id)
    if game is None or name not in game.ways:
        abort(400, gettext("there is no such way to play"))
    return set(rules).difference(game.house_rules) | game.ways[name].rules


def choice_of_way(choice: str) -> Choose:
    rules = with_way(chosen_rules(services().viewing.now()), choice)
    return Choose({"table.rules": sorted(rules)})
