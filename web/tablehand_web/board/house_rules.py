"""A game's named ways to play, as sets of house rules."""

from collections.abc import Collection
from typing import Any

from flask import abort

from tablehand.games.base import Game
from tablehand.model.typed import folded
from tablehand.table.commands import Choose
from tablehand.table.public import Update
from tablehand_web.board.templating import translated
from tablehand_web.http.screen_language import gettext
from tablehand_web.http.stale import is_now
from tablehand_web.services import services


def chosen_rules(update: Update) -> set[str]:
    """The house rules of the next game. `state.rules` has those of the game on the table."""
    return _named_per_game(set(map(folded, update.settings.table.rules)))


def way_of(game: Game[Any], rules: Collection[str]) -> str | None:
    """The name of the game's way to play that has exactly these house rules, if any."""
    own = {rule.removeprefix(f"{game.id}:") for rule in rules}.intersection(game.house_rules)
    return next((name for name, way in game.ways.items() if way.rules == own), None)


def with_way(rules: Collection[str], choice: str) -> set[str]:
    """Swaps in the house rules of `choice`, which is `GAME:WAY`. Other games' rules stay."""
    game_id, _, name = choice.partition(":")
    game = services().viewing.games.find(game_id)
    if game is None or name not in game.ways:
        abort(400, gettext("there is no such way to play"))
    names = services().viewing.games.rule_names(game)
    others = _named_per_game(rules).difference(names.values())
    return others | {names[rule] for rule in game.ways[name].rules}


def choice_of_way(choice: str) -> Choose:
    rules = with_way(chosen_rules(services().viewing.now()), choice)
    return Choose({"table.rules": sorted(rules)})


def rules_now(rules: Collection[str]) -> str:
    """Tells a phone which house rules another phone has chosen."""
    games = services().viewing.games
    texts = (
        translated(game.house_rules[rule], game)
        for game in games
        for rule in sorted(games.rules_for(game, rules))
    )
    return is_now(
        gettext("The choice of house rules"), " / ".join(text.rstrip(".") for text in texts)
    )


def _named_per_game(rules: Collection[str]) -> set[str]:
    """The known rules. One that two games have becomes `GAME:RULE`, so that each is set alone."""
    games = services().viewing.games
    return {games.rule_names(game)[rule] for game in games for rule in games.rules_for(game, rules)}
