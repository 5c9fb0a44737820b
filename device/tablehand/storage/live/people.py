"""The people, a row for each, and the totals of their games."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable

from tablehand.model.people import Person, PersonId, Roster, alphabetical
from tablehand.storage import stored
from tablehand.storage.rows import GAMES, PEOPLE, TOTALS
from tablehand.table.publish import Wording
from tablehand.table.records import Fame


def write_roster(connection: sqlite3.Connection, roster: Roster, saved: Roster | None) -> None:
    before = _rows(saved) if saved else {}
    for key, row in _rows(roster).items():
        if row != before.get(key):
            PEOPLE.put(connection, key, row)


def read_roster(connection: sqlite3.Connection, mentioned: Iterable[PersonId] = ()) -> Roster:
    """Someone whose row was lost goes by a number, and keeps their record."""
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


def count(totals: stored.Totals, game: stored.Game | None, times: int = 1) -> None:
    """A game alone is never played or won; it may have a result."""
    totals.games = max(totals.games + times, 0)
    if game is None or not game.counts:
        return
    for player in game.players:
        tally = totals.people.setdefault(player.person, stored.Tally())
        if len(game.players) > 1:
            tally.played = max(tally.played + times, 0)
            tally.won = max(tally.won + times * player.won, 0)
        elif game.solo is not None:
            results = Counter(tally.solo.get(game.game))
            results[game.solo] += times
            tally.solo[game.game] = dict(+results)


def recount(connection: sqlite3.Connection) -> None:
    totals = stored.Totals()
    for _, game in GAMES.between(connection):
        count(totals, game)
    TOTALS.put(connection, totals)


def game_with_both(connection: sqlite3.Connection, one: PersonId, other: PersonId) -> int | None:
    """The number of a finished game in which these two played each other, if there is one."""
    roster = read_roster(connection)
    for number, game in GAMES.between(connection):
        if game and {one, other} <= {roster.resolve(player.person) for player in game.players}:
            return number
    return None


def hall_of_fame(connection: sqlite3.Connection, language: Wording) -> list[Fame]:
    """Everyone who has a name or a record."""
    roster, tallies = read_roster(connection), defaultdict(list)
    for key, tally in read_totals(connection).people.items():
        tallies[roster.resolve(key)].append(tally)
    hall = []
    for key, person in roster.current().items():
        best: dict[str, int] = {}
        for game, results in (pair for tally in tallies[key] for pair in tally.solo.items()):
            for result in results:
                best[game] = min(result, best.get(game, result))
        played, won = sum(one.played for one in tallies[key]), sum(one.won for one in tallies[key])
        if person.name or played or best:
            name, animal = language.name(person), roster.animal_of(key)
            hall.append(Fame(name, animal, played, won, best, guest=not person.name))
    return sorted(
        hall, key=lambda one: (-one.won, not one.played, one.played, alphabetical(one.name))
    )


def _rows(roster: Roster) -> dict[PersonId, stored.Person]:
    animals = {key: token for token, key in roster.holders.items()}
    return {
        key: stored.Person(*person[:4], tuple(sorted(person.heard)), animals.get(key))
        for key, person in enumerate(roster.people)
    }
