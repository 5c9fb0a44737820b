"""Takes people out of the table. Their seats go by the animals' names, and belong to nobody."""

from typing import Any

from tablehand.games.base import Game
from tablehand.games.flip.described import MadeGame
from tablehand.model.cards import ANIMALS
from tablehand.model.errors import NotFound
from tablehand.model.people import Person, PersonId, Roster
from tablehand.model.wording import worded
from tablehand.table.commands import Erase
from tablehand.table.replies import reply
from tablehand.table.state import Table

_NO_NAME = Person(guest_of=next(iter(ANIMALS)))


def erase(table: Table, command: Erase) -> Table:
    """A finished game is only in the database, so `storage` erases that."""
    if command.what == "person":
        table = _without_person(table, command.number)
    elif command.what == "everything":
        table = _without_anyone(table)
    return reply(_without_removed_games(table)._replace(erased_at=table.revision))


def _without_person(table: Table, erased: PersonId) -> Table:
    """The id stays in the roster, since finished games refer to it."""
    before = table.roster
    if not before.current().get(erased, Person()).name:
        raise NotFound(worded("one of those people has been erased or merged meanwhile"))
    # Nothing shows the name of a record that was merged, and it may be one of this person's.
    people = tuple(
        one if one.merged_into is None else _NO_NAME._replace(merged_into=one.merged_into)
        for one in before.people
    )
    holders = {token: key for token, key in before.holders.items() if key != erased}
    roster = Roster(people, holders).changed(erased, _NO_NAME._replace(is_erased=True))
    return table._replace(roster=roster.with_guests())


def _without_anyone(table: Table) -> Table:
    """Leaves only the guests. A game that is still being played goes on, with them."""
    roster, match = Roster(), table.match
    table = table._replace(roster=roster, lent={}, last=None, earlier=(), wins=(), told_at_start=())
    if match is None:
        return table
    if match.over or _is_removed(table, match.game):
        return _at_the_menu(table)
    people = {token: roster.holders[token] for token in match.people}
    return table._replace(match=match._replace(people=people, unmended=None))


def _without_removed_games(table: Table) -> Table:
    """Forgets what is left of a family's own games that are gone, whose texts may hold a name."""
    if any(place.match and _is_removed(table, place.match.game) for place in table.earlier):
        table = table._replace(earlier=())
    if table.match and table.match.over and _is_removed(table, table.match.game):
        table = _at_the_menu(table)
    if table.last and not table.games.find(table.last.game):
        table = table._replace(last=table.last._replace(game=""))
    on_shelf = tuple(f"{game.id}/" for game in table.games)
    people = tuple(
        one._replace(heard=frozenset(topic for topic in one.heard if topic.startswith(on_shelf)))
        for one in table.roster.people
    )
    told = tuple(one for one in table.told_at_start if one[1].startswith(on_shelf))
    return table._replace(roster=table.roster._replace(people=people), told_at_start=told)


def _is_removed(table: Table, game: Game[Any]) -> bool:
    return isinstance(game, MadeGame) and game.description not in table.games.made


def _at_the_menu(table: Table) -> Table:
    return table._replace(
        game=None, match=None, lent={}, earlier=(), question=None, stand_ins={}, instruction=()
    )
