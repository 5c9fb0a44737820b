"""Plays whole games with random legal moves, to hear what the table says in them."""

from tablehand.model.cards import ANIMALS
from tablehand.table.commands import Tap
from tests.rounds import after

DAYS = 3  # players who walk at random could search for ever


def whole_game(table, game, players, chance):
    """Gives the table after each move. The lines of seating and dealing are left out."""
    table = after(table, *map(Tap, [game.start_card, *list(ANIMALS)[:players], "GO"]))
    tables = []
    while table.phase != "over":
        before = table.match
        if table.asking == "another-day" and before.view.board["day"] == DAYS:
            return tables
        table = after(table, Tap(_next_card(table, chance)))
        if table.match.now.moves > before.now.moves:
            tables.append(table)
    return tables


def _next_card(table, chance):
    match = table.match
    if table.asking:
        return "GO"
    if match.view.dealing:
        return chance.choice(match.game.undealt(match.now.state))
    return chance.choice(match.game.legal(match.now.state))
