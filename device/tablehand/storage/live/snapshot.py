"""Converts the table to rows and back. Only the parts that have changed are written."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from tablehand.games.match import Match
from tablehand.games.registry import Games
from tablehand.model.cards import ANIMALS
from tablehand.model.errors import TablehandError
from tablehand.model.events import Player
from tablehand.model.people import Person, PersonId, Roster
from tablehand.settings import Layers
from tablehand.settings.schema import TYPES, checked
from tablehand.storage import rows, stored
from tablehand.storage.events import dump_events, load_events
from tablehand.storage.live.matches import (
    dump_match,
    last_key,
    load_match,
    rules_have_changed,
    write_steps,
)
from tablehand.table.commands import Notice
from tablehand.table.messages import Say
from tablehand.table.play.telling import step_events, tell
from tablehand.table.replies import awaited
from tablehand.table.state import Earlier, Enrolled, Enrolment, LastGame, SetUpState, Table


class Loaded(NamedTuple):
    table: Table
    notice: Notice | None = None  # what the table must say, if it is not just as it was left


def write_table(connection: sqlite3.Connection, table: Table, saved: Table | None) -> None:
    """Writes what differs from `saved`, the table as stored. With None, writes everything."""

    def changed(*parts: str) -> bool:
        return saved is None or any(getattr(table, p) is not getattr(saved, p) for p in parts)

    rows.NOW.put(connection, _dump_now(table))
    matches = table.matches()
    before = {match.key: match for match in saved.matches()} if saved else {}
    for match in matches:
        old = before.get(match.key)
        if not match.closed and (old is None or old.now is not match.now):
            write_steps(connection, match, old)
    if changed("earlier") or before.keys() != {match.key for match in matches}:
        places = tuple(map(_dump_place, table.earlier))
        unmended = tuple(dump_match(match.unmended[0]) for match in matches if match.unmended)
        rows.EARLIER.put(connection, stored.Earlier(places, unmended))
    if changed("enrolment", "just_enrolled", "setup"):
        now, ended, paused = (
            one and stored.Enrolment(*one)
            for one in (table.enrolment, table.just_enrolled, table.setup.paused)
        )
        rows.ENROLMENTS.put(connection, stored.Enrolments(now, ended, paused, table.setup.stage))
    if changed("settings"):
        rows.CHOICES.put(connection, dict(table.settings.page))
    if changed("games") and (saved is None or saved.games.made != table.games.made):
        rows.MADE.put(connection, table.games.made)
    if changed("wins"):
        rows.WINS.put(connection, table.wins)
    if changed("told_at_start"):
        rows.TOLD.put(connection, table.told_at_start)
    if changed("roster"):
        write_roster(connection, table.roster, saved.roster if saved else None)
    if changed("deck", "spares"):
        for key, (uid, card) in enumerate(table.deck.items()):
            rows.DECK.put(connection, key, stored.Sticker(uid, card, uid in table.spares))
        rows.DECK.delete(connection, len(table.deck))


def read_table(connection: sqlite3.Connection, games: Games, settings: Layers) -> Loaded:
    games = games.with_made(rows.MADE.get(connection) or ())
    now = rows.NOW.get(connection) or stored.Now()
    earlier = rows.EARLIER.get(connection) or stored.Earlier()
    kept = [place.match for place in (*earlier.places, now.place) if place.match]
    faults: list[str] = []
    matches = _load_matches(connection, [*kept, *earlier.unmended], games, faults.append)
    here, *behind = (_load_place(place, matches, games) for place in (now.place, *earlier.places))
    was, match = now.place.match, here.match
    whole = not (was and not match) and bool(here.game) == bool(now.place.game)
    stickers = [sticker for _, sticker in rows.DECK.between(connection)]
    enrolments = rows.ENROLMENTS.get(connection) or stored.Enrolments()
    wins, told = rows.WINS.get(connection) or (), rows.TOLD.get(connection) or ()
    people = [key for one in matches.values() for key in one.people.values()]
    people += [
        key
        for place in (here, *behind)
        if place.last
        for key in place.last.people + place.last.winners
    ]
    people += [key for place in (here, *behind) for key in place.lent.values()]
    people += [key for _, key in wins] + [key for key, _ in told]
    # In format 1, a finished game's key was also the number of its match.
    highest_number = max(last_key(connection), rows.GAMES.last_key(connection))
    table = Table(
        games=games,
        roster=read_roster(connection, people),
        deck={sticker.uid: sticker.card for sticker in stickers},
        spares=frozenset(sticker.uid for sticker in stickers if sticker.spare),
        enrolment=_load_enrolment(enrolments.now),
        just_enrolled=_load_enrolment(enrolments.just_ended),
        setup=SetUpState(enrolments.setup, _load_enrolment(enrolments.paused)),
        game=here.game,
        seats=here.seats,
        match=match,
        last=here.last,
        lent=here.lent,
        earlier=tuple(behind) if match else (),
        next_number=max(now.next_number, highest_number + 1),
        stand_ins=now.stand_ins,
        wins=wins,
        told_at_start=told,
        new_evening=match is None or match.over,
        revision=now.revision,
        moved_at=now.revision,
        game_faults=tuple(dict.fromkeys(faults)),
        instruction=load_events(now.instruction, here.game) if whole else (),
    ).with_settings(settings.with_page(_read_choices(connection)))
    events = load_events(now.events, here.game) if whole and not now.expired else ()
    table = table._replace(events=events or awaited(table))
    if match and not match.closed and len(events) < len(now.events):
        table = _retold(table, match, now.events[0])
    if was and match is None and was.winners is None:
        return Loaded(table, "match-lost")
    if was and match and rules_have_changed(was, match):
        return Loaded(table, "rules-changed")
    return Loaded(table, "restarted" if now.expired or not whole else None)


def _retold(table: Table, match: Match, first: stored.Event) -> Table:
    """Words the last answer anew, since the game no longer has all the messages that it used."""
    if first.source == "game" and not first.again:  # so it told of a step
        return tell(table, match, *step_events(table, match))
    return table


def read_revision(connection: sqlite3.Connection) -> int:
    return (rows.NOW.get(connection) or stored.Now()).revision


def ends_with_a_restart(table: Table) -> bool:
    """Whether a restart drops the last answer: a question, a goodnight, or a tap-again hint."""
    counting_taps = table.phase == "playing" and table.repeated[0] in ANIMALS
    asleep = any(event.words is Say.ASLEEP for event in table.events)
    return bool(table.question) or counting_taps or asleep


def _dump_now(table: Table) -> stored.Now:
    expired = ends_with_a_restart(table)
    return stored.Now(
        table.revision,
        table.next_number,
        _dump_place(table),
        () if expired else dump_events(table.events),
        expired,
        dump_events(table.instruction),
        dict(table.stand_ins),
    )


def _dump_place(place: Table | Earlier) -> stored.Place:
    match = place.match and dump_match(place.match)
    last = None
    if kept := place.last:
        last = stored.LastGame(
            *kept[:4], dict(kept.lent), kept.winners, " ".join(sorted(kept.cards))
        )
    return stored.Place(
        place.game.shelf_id if place.game else None, place.seats, match, last, dict(place.lent)
    )


def _load_place(place: stored.Place, matches: dict[int, Match], games: Games) -> Earlier:
    """Loads a place, and returns to the menu if its match or game is missing."""
    last = None
    if place.last and place.last.next_starter < len(place.last.seats):
        kept = place.last
        last = LastGame(
            kept.game,
            _players(kept.seats),
            kept.next_starter,
            kept.people,
            kept.lent,
            kept.winners,
            frozenset(kept.cards.split()),
        )
    if place.match and (match := matches.get(place.match.key)):
        return Earlier(match.game, (), match, last, place.lent)
    game = None if place.match else games.find(place.game)
    if game is None:
        return Earlier(None, (), None, last)
    return Earlier(game, _players(place.seats), None, last, place.lent)


def _load_matches(
    connection: sqlite3.Connection,
    kept: list[stored.Match],
    games: Games,
    report: Callable[[str], object],
) -> dict[int, Match]:
    matches: dict[int, Match] = {}
    for one in sorted(kept, key=attrgetter("key")):  # an edited match has the higher key
        if match := load_match(connection, one, games, report):
            if one.unmended and one.unmended[0] in matches and not match.closed:
                match = match._replace(unmended=(matches[one.unmended[0]], one.unmended[1]))
            matches[one.key] = match
    return matches


def _load_enrolment(kept: stored.Enrolment | None) -> Enrolment | None:
    if kept is None:
        return None
    done = tuple(Enrolled(*one) for one in kept.done)
    return Enrolment(kept.cards, done, kept.by_kind, kept.spare, kept.replaces)


def _read_choices(connection: sqlite3.Connection) -> dict[str, object]:
    """The settings chosen on the page, without any that are no longer valid."""
    choices = {}
    for path, value in (rows.CHOICES.get(connection) or {}).items():
        if path in TYPES:
            with suppress(TablehandError):
                checked(path, value)
                choices[path] = value
    return choices


def _players(tokens: tuple[str, ...]) -> tuple[Player, ...]:
    return tuple(map(Player, dict.fromkeys(tokens)))


def write_roster(connection: sqlite3.Connection, roster: Roster, saved: Roster | None) -> None:
    before = _people_rows(saved) if saved else {}
    for key, row in _people_rows(roster).items():
        if row != before.get(key):
            rows.PEOPLE.put(connection, key, row)


def read_roster(connection: sqlite3.Connection, mentioned: Iterable[PersonId] = ()) -> Roster:
    """Loads the people. Someone whose row was lost is named by a number, and keeps their wins."""
    found = dict(rows.PEOPLE.between(connection, 0, 100_000))
    merged = (row.merged_into or 0 for row in found.values())
    keys = [*found, *mentioned, *merged, *read_totals(connection).tallies]
    people = tuple(
        Person(
            row.name, row.say_as, row.guest_of, row.merged_into, frozenset(row.heard), row.is_erased
        )
        if (row := found.get(key))
        else Person(f"#{key + 1}")
        for key in range(max(keys, default=-1) + 1)
    )
    holders = {row.animal: key for key, row in found.items() if row.animal}
    return Roster(people, holders).with_guests()


def read_totals(connection: sqlite3.Connection) -> stored.Totals:
    return rows.TOTALS.get(connection) or stored.Totals()


def _people_rows(roster: Roster) -> dict[PersonId, stored.Person]:
    animals = {key: token for token, key in roster.holders.items()}
    return {
        key: stored.Person(
            *person[:4], tuple(sorted(person.heard)), animals.get(key), person.is_erased
        )
        for key, person in enumerate(roster.people)
    }
