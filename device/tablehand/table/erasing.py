"""Takes people out of the table. Their seats go to the guests, who have the animals' names."""

from collections.abc import Collection, Mapping

from tablehand.games.match import Match
from tablehand.model.cards import ANIMALS, Card
from tablehand.model.errors import NotFound, quoted
from tablehand.model.people import Person, PersonId, Roster, visible
from tablehand.model.wording import worded
from tablehand.table.commands import Erase
from tablehand.table.replies import reply
from tablehand.table.state import Table

Seats = Mapping[Card, PersonId]


def person_called(roster: Roster, name: str) -> PersonId:
    """Finds a person by name, in any letter case. Guests have no name to erase."""
    key = roster.named(visible(name)) if visible(name) else None
    if key is None:
        raise NotFound(worded("nobody here is called {name}", name=quoted(name)))
    return key


def erase(table: Table, command: Erase) -> Table:
    """A finished game is only in the database, so erasing one changes nothing here."""
    if command.what == "game":
        return reply(table)
    if command.what == "everything":
        after = without_anyone(table)
    else:
        if not table.roster.current().get(command.number, Person()).name:
            raise NotFound(worded("one of those people has been erased or merged meanwhile"))
        after = without_people(table, with_merged(table.roster, {command.number}))
    return reply(after._replace(erased_at=table.revision))


def with_merged(roster: Roster, people: Collection[PersonId]) -> set[PersonId]:
    """The ids of these people, and of everyone who has been merged into them."""
    return {key for key in range(len(roster.people)) if {key, roster.resolve(key)} & {*people}}


def without_people(table: Table, erased: Collection[PersonId]) -> Table:
    """Each erased id stays in the roster as an empty entry, which is merged into a guest."""
    before = table.roster
    guests = before._replace(holders={}).with_guests()
    holders = {token: key for token, key in before.holders.items() if key not in erased}
    roster = guests._replace(holders={**guests.holders, **holders})
    for key in erased:
        animal = before.animal_of(key) or next(iter(ANIMALS))
        roster = roster.changed(key, Person(guest_of=animal, merged_into=guests.holders[animal]))

    def reseated(match: Match | None) -> Match | None:
        if match is None:
            return None
        unmended = match.unmended and (reseated(match.unmended[0]) or match, match.unmended[1])
        return match._replace(people=seats_without(match.people, erased, roster), unmended=unmended)

    return table._replace(
        roster=roster,
        match=reseated(table.match),
        earlier=tuple(place._replace(match=reseated(place.match)) for place in table.earlier),
        wins=tuple(win for win in table.wins if win[1] not in erased or before.animal_of(win[1])),
        told_at_start=tuple(told for told in table.told_at_start if told[0] not in erased),
    )


def seats_without(seats: Seats, erased: Collection[PersonId], roster: Roster) -> Seats:
    """Who sits in each seat of a game, given the roster from which these people are erased.

    Every seat with no name goes to its own animal's guest, so that no guest gets two seats.
    """
    if not any(key in erased for key in seats.values()):
        return seats
    guests = roster._replace(holders={}).with_guests().holders
    return {
        token: key if roster.people[roster.resolve(key)].name else guests[token]
        for token, key in seats.items()
    }


def without_anyone(table: Table) -> Table:
    """Leaves only the guests. A game that is still being played goes on, with them."""
    roster, match = Roster(), table.match
    table = table._replace(roster=roster, last=None, earlier=(), wins=(), told_at_start=())
    if match is None:
        return table
    if match.over:
        return table._replace(game=None, match=None, stand_ins={}, instruction=())
    people = {token: roster.holders[token] for token in match.people}
    return table._replace(match=match._replace(people=people, unmended=None))
