"""Naming people, giving them animals, and merging their records."""

from collections import Counter

from tablehand.model.cards import ANIMALS, Card
from tablehand.model.errors import BadField, TablehandError, quoted
from tablehand.model.events import Term
from tablehand.model.people import (
    SPELLING_LIMIT,
    Person,
    PersonId,
    Roster,
    check_count,
    clean_name,
)
from tablehand.model.typed import folded
from tablehand.model.wording import worded
from tablehand.table.commands import EditPeople, MergePeople, PersonEdit
from tablehand.table.play.scores import with_match
from tablehand.table.state import Table


def edit(table: Table, command: EditPeople) -> Table:
    return _with_roster(table, _edited(table.roster, command.edits))


def merge(table: Table, command: MergePeople) -> Table:
    """Makes two records one person. The one that has a name is kept."""
    roster, keep, drop = table.roster, command.keep, command.drop
    if keep == drop or not {keep, drop} <= roster.current().keys():
        raise TablehandError(worded("choose two different people to merge"))
    if not roster.people[keep].name:
        keep, drop = drop, keep
    if not roster.people[keep].name:
        raise TablehandError(worded("give one of the two a name first"))
    for match in table.matches():
        if {keep, drop} <= {roster.resolve(match.people[token]) for token in match.now.seats}:
            raise TablehandError(
                worded("those two are both in the game on the table, so they are not one")
            )
    animal = roster.animal_of(keep) or roster.animal_of(drop)
    holders = {token: key for token, key in roster.holders.items() if key != drop}
    people = tuple(
        person._replace(merged_into=keep) if drop in (key, person.merged_into) else person
        for key, person in enumerate(roster.people)
    )
    merged = _assigned(Roster(people, holders), {keep: animal})
    return _with_roster(table, merged)


def handed_on(table: Table) -> list[Card]:
    """The seats of the game on the table whose animals now belong to someone else."""
    if table.match is None or table.match.closed:
        return []
    roster = table.roster
    return [
        token
        for token in table.match.now.seats
        if token not in table.lent
        and roster.people[roster.holders[token]].name != table.person(token).name
    ]


def reseat(table: Table, token: Card) -> Table:
    """Gives a seat to the person who now holds its animal.

    If that person already has another seat, the two change places.
    """
    if table.match is None or token not in handed_on(table):
        raise TablehandError(worded("that seat already belongs to whoever holds its animal"))
    holder, seated = table.roster.holders[token], table.person_id(token)
    others = {str(one): seated for one in table.match.now.seats if table.person_id(one) == holder}
    people = {**table.match.people, **others, token: holder}
    return with_match(table, table.match._replace(people=people))


def _token(card: Card) -> Card:
    if card not in ANIMALS:
        raise TablehandError(worded("{card} is not a player's token", card=card))
    return card


def _edited(roster: Roster, edits: tuple[PersonEdit, ...]) -> Roster:
    check_count(sum(change.person is None for change in edits))  # before any slow work
    animals: dict[PersonId, Card | None] = {}
    named_before = _count_named(roster)
    for change in edits:
        key = len(roster.people) if change.person is None else change.person
        if change.person is not None and key not in roster.current():
            raise TablehandError(worded("one of those people has been erased or merged meanwhile"))
        old = Person() if change.person is None else roster.people[key]
        name = clean_name(change.name)
        say_as = clean_name(change.say_as, SPELLING_LIMIT, "say_as")
        if not name and not old.guest_of:
            raise BadField(
                worded("{name} needs a name", name=old.name or worded("a new player")), "name", ""
            )
        guest_of = None if name else old.guest_of
        roster = roster.changed(key, old._replace(name=name, say_as=say_as, guest_of=guest_of))
        if name:
            animals[key] = change.animal and _token(change.animal)
    if _count_named(roster) > named_before:
        check_count(_count_named(roster))
    return _assigned(roster, animals)


def _count_named(roster: Roster) -> int:
    return sum(bool(person.name) for person in roster.current().values())


def _assigned(roster: Roster, animals: dict[PersonId, Card | None]) -> Roster:
    """Gives these people these animals. Whoever held one of the animals loses it."""
    holders = {token: key for token, key in roster.holders.items() if key not in animals}
    taken: dict[Card, PersonId] = {}
    for key, token in animals.items():
        if token and taken.setdefault(token, key) != key:
            first, second = roster.people[taken[token]].name, roster.people[key].name
            raise BadField(
                worded(
                    "{first} and {second} cannot both be {animal}",
                    first=first,
                    second=second,
                    animal=Term(ANIMALS[token]),
                ),
                "animal",
                token,
            )
    return roster._replace(holders={**holders, **taken}).with_guests()


def _with_roster(table: Table, roster: Roster) -> Table:
    """A seat stays with its person. Only an unnamed animal's seat passes to whoever takes it."""
    held_before, clashed_before = table.roster.holders, _clashing_names(table)
    table = table._replace(roster=roster)
    if (match := table.match) and not match.over:
        seated = {str(token): table.person_id(token) for token in match.now.seats}
        taken = {
            token: roster.holders[token]
            for token, key in seated.items()
            if key == held_before[token]
            and not roster.people[key].name
            and roster.holders[token] not in seated.values()
        }
        if taken:
            table = table._replace(match=match._replace(people={**match.people, **taken}))
    for key, name in _clashing_names(table).items():
        if key not in clashed_before:
            message = worded("another player is called {name} already", name=quoted(name))
            raise BadField(message, "name", name)
    return table


def _clashing_names(table: Table) -> dict[str, str]:
    """The names that two people have, whom nobody could tell apart aloud."""
    roster = table.roster
    at_table = {*roster.holders.values(), *map(table.person_id, ANIMALS)}
    names = [
        one.english_name for key, one in roster.current().items() if one.name or key in at_table
    ]
    counts = Counter(map(folded, names))
    return {folded(name): name for name in names if counts[folded(name)] > 1}
