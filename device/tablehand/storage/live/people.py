"""Saves and loads the people, and reads the totals of their games."""

import sqlite3
from collections.abc import Iterable

from tablehand.model.people import Person, PersonId, Roster
from tablehand.storage import stored
from tablehand.storage.rows import PEOPLE, TOTALS


def write_roster(connection: sqlite3.Connection, roster: Roster, saved: Roster | None) -> None:
    before = _rows(saved) if saved else {}
    for key, row in _rows(roster).items():
        if row != before.get(key):
            PEOPLE.put(connection, key, row)


def read_roster(connection: sqlite3.Connection, mentioned: Iterable[PersonId] = ()) -> Roster:
    """Loads the people. Someone whose row was lost is named by a number, and keeps their wins."""
    rows = dict(PEOPLE.between(connection, 0, 100_000))
    merged = (row.merged_into or 0 for row in rows.values())
    keys = [*rows, *mentioned, *merged, *read_totals(connection).people]
    people = tuple(
        Person(row.name, row.say_as, row.guest_of, row.merged_into, frozenset(row.heard))
        if (row := rows.get(key))
        else Person(f"#{key + 1}")
        for key in range(max(keys, default=-1) + 1)
    )
    holders = {row.animal: key for key, row in rows.items() if row.animal}
    return Roster(people, holders).with_guests()


def read_totals(connection: sqlite3.Connection) -> stored.Totals:
    return TOTALS.get(connection) or stored.Totals()


def _rows(roster: Roster) -> dict[PersonId, stored.Person]:
    animals = {key: token for token, key in roster.holders.items()}
    return {
        key: stored.Person(*person[:4], tuple(sorted(person.heard)), animals.get(key))
        for key, person in enumerate(roster.people)
    }
