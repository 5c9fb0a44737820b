"""Saving and removing a family's own games. A game in play keeps the rules that it began with."""

from typing import Any

from tablehand.games.flip.description import Description
from tablehand.games.registry import MOST_MADE, Games
from tablehand.model.errors import NotFound, TablehandError, quoted
from tablehand.model.wording import worded
from tablehand.table.replies import reply
from tablehand.table.state import Table


def with_saved(games: Games, game: Description) -> Games:
    """The games with this one added, or put in place of the made game that has its id."""
    made = {one.id: one for one in games.made}
    if game.id not in made and games.find(game.id):
        raise TablehandError(
            worded("id: {id} belongs to an installed game; choose another", id=quoted(game.id))
        )
    if game.id not in made and len(made) >= MOST_MADE:
        raise TablehandError(
            worded("the table holds {limit} games of your own; remove one first", limit=MOST_MADE)
        )
    return games.with_made({**made, game.id: game}.values())


def save(table: Table, game: Description) -> Table:
    return _with_games(table, with_saved(table.games, game), game.id)


def remove(table: Table, game_id: str) -> Table:
    others = [one for one in table.games.made if one.id != game_id]
    if len(others) == len(table.games.made):
        raise NotFound(worded("there is no game of your own called {id}", id=quoted(game_id)))
    # A later game may get the same id, and must not inherit what was chosen for this one.
    chosen, choices = table.settings.now.table, dict[str, Any]()
    if game_id in chosen.hidden_games:
        choices["table.hidden_games"] = [one for one in chosen.hidden_games if one != game_id]
    if game_id == chosen.horses_card:
        choices["table.horses_card"] = None
    table = table.with_settings(table.settings.after_choosing(choices))
    return reply(_with_games(table, table.games.with_made(others), game_id))


def _with_games(table: Table, games: Games, changed: str) -> Table:
    """Whoever plays the changed game next hears its story afresh."""
    told = {f"{changed}/opening"}
    people = tuple(person._replace(heard=person.heard - told) for person in table.roster.people)
    table = table._replace(games=games, roster=table.roster._replace(people=people))
    if table.match or not table.game:
        return table
    game = games.find(table.game.shelf_id)
    return table._replace(game=game) if game else table._replace(game=None, seats=(), lent={})
