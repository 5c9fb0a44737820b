"""The shelf: choosing a game with the GAMES card, from the page, or by its id."""

from typing import Any

from tablehand.games.base import Game
from tablehand.model.cards import GAMES, HORSES
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.events import Term
from tablehand.model.typed import folded
from tablehand.model.wording import worded
from tablehand.table.choosing.seating import back_to_menu, choose
from tablehand.table.messages import Say
from tablehand.table.replies import ask, reply
from tablehand.table.state import Question, Table


def next_game(table: Table, practice: bool = False) -> Game[Any] | None:
    """The game after the chosen one, round and round. It passes over those that are hidden."""
    games = table.games.shelf
    chosen = table.game and table.games.find(table.game.shelf_id)  # it may have been removed
    start = games.index(chosen) + 1 if chosen else 0
    offered = table.games.on_shelf(table.settings.now.table.hidden_games, practice)
    return next((game for game in games[start:] + games[:start] if game in offered), None)


def take_from_shelf(table: Table, game: Game[Any] | None) -> Table:
    """Starts seating for this game, and says what it is. A game in play must be finished first."""
    if table.enrolment:
        return reply(table, Say.ENROL_NEEDS_TAG())
    if table.match and not table.match.over:
        return ask(table, Question("finish", (Say.FINISH(),), (GAMES,)))
    if game is None:
        return reply(table, Say.EMPTY_SHELF())
    fewest, most = game.players[0], game.players[-1]
    players = Say.FOR_SOME(fewest=fewest, most=most) if fewest < most else Say.FOR_JUST(count=most)
    about = [Say.ABOUT(line=Term(game.about))] if game.about else []
    return choose(table, game, players, *about)


def show(table: Table) -> Table:
    if table.phase != "over":
        raise TablehandError(worded("finish this game first"))
    return back_to_menu(table)


def horses_card_fault(table: Table) -> list[str]:
    """Says so if the setting names a game that the HORSES card cannot start."""
    wanted, game = table.settings.now.table.horses_card, table.games.started_by(HORSES)
    if wanted is None or (game and game.id == folded(wanted)):
        return []
    return [worded("table.horses_card: the HORSES card cannot start {id}.", id=quoted(wanted))]
