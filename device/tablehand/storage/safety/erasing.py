"""Erases a person, a game or everything from every file in the data folder.

SQLite leaves old text in free pages and in its write-ahead log, so each database is written anew.
The table's own goes last. Until it is swapped, it still tells whom to look for in the copies, and
so the note from which the next start finishes the work needs to hold no name.
"""

import re
import sqlite3
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tablehand.model.cards import ANIMALS
from tablehand.model.errors import NotFound, TablehandError, Unavailable
from tablehand.model.people import PersonId, Roster, visible
from tablehand.model.wording import worded
from tablehand.storage import rows, stored
from tablehand.storage.database import Alive, Damaged, has_log, reading
from tablehand.storage.folder import ERASING, PHRASES, note_revision, write_json
from tablehand.storage.history.recording import recount
from tablehand.storage.live.matches import delete_other_steps
from tablehand.storage.live.snapshot import read_table, write_table
from tablehand.storage.live.writer import Writer, log_command
from tablehand.storage.migrations.upgrading import copy_in_todays_format
from tablehand.storage.safety.backups import SETTINGS_COPY
from tablehand.storage.safety.copies import REWRITING, Copies, make_whole
from tablehand.storage.safety.scratch import scratch_in
from tablehand.table import erasing
from tablehand.table.commands import EditPeople, Erase
from tablehand.table.state import Table


class _Note(msgspec.Struct):
    command: Erase
    revision: int  # which the table has once the erasing is done


class _Sought(NamedTuple):
    """What is to be erased from one database. Names are in lower case."""

    everything: bool = False
    people: frozenset[PersonId] = frozenset()
    names: frozenset[str] = frozenset()
    names_that_stay: frozenset[str] = frozenset()
    game_id: int | None = None
    game: stored.Game | None = None


def erase(writer: Writer, before: Table, after: Table, command: Erase, alive: Alive) -> None:
    """Saves the table after an `Erase`. If this fails, the table's own data is as it was."""
    folder = writer.path.parent
    writer.notice_interference(before.revision)
    while not REWRITING.acquire(timeout=0.1):
        alive()
    try:
        with scratch_in(folder, alive) as scratch:
            with reading(writer.path, alive) as source:
                sought = _sought(source, before.roster, command)
                write_json(folder / ERASING, msgspec.to_builtins(_Note(command, after.revision)))
                copy_in_todays_format(source, scratch, before.games, alive)
            _erase_rows(scratch.connection, after, sought)
            log_command(scratch.connection, after.revision, command)
            _erase_from_copies(Copies(folder), before, sought, alive)
            _erase_settings_copy(folder / SETTINGS_COPY, sought)
            writer.close()
            scratch.replace_database(Copies(folder).new_name("erased"))
    except Exception:
        # Play goes on, and after a restore the numbers in the note could mean someone else.
        _drop_note(folder)
        raise
    finally:
        REWRITING.release()
    note_revision(folder, after.revision)
    _delete_remains(folder, speech=command.what != "game")


def unfinished(folder: Path, revision: int) -> Erase | None:
    """At a start: gives the erasing that must be done again, if one was cut short."""
    try:
        note = msgspec.json.decode((folder / ERASING).read_bytes(), type=_Note)
    except (OSError, msgspec.DecodeError):
        return None
    if revision < note.revision:
        return note.command
    # If nothing has happened since, the voice may not have had time to drop its last phrase.
    _delete_remains(folder, speech=revision == note.revision and note.command.what != "game")
    _drop_note(folder)
    return None


def _drop_note(folder: Path) -> None:
    with suppress(OSError):
        (folder / ERASING).unlink()


def _delete_remains(folder: Path, speech: bool) -> None:
    """Deletes the old database, and all cached speech, in which a name cannot be told apart."""
    phrases = folder.glob(f"{PHRASES}/*") if speech else ()
    for path in (*Copies(folder).folder.glob("*-erased-*"), *phrases):
        with suppress(OSError):
            path.unlink()


def _sought(connection: sqlite3.Connection, roster: Roster, command: Erase) -> _Sought:
    if command.what == "everything":
        return _Sought(everything=True)
    if command.what == "game":
        for key, game in rows.GAMES.between(connection):
            if key == command.number:
                return _Sought(game_id=key, game=game)
        raise NotFound(worded("there is no finished game number {number}", number=command.number))
    people, known = erasing.with_merged(roster, {command.number}), _names(connection, roster)
    stay = {one.name.casefold() for key, one in roster.current().items() if key not in people}
    names = {name for key in people for name in known[key]} - stay
    return _Sought(False, frozenset(people), frozenset(names), frozenset(stay))


def _names(connection: sqlite3.Connection, roster: Roster) -> dict[PersonId | None, set[str]]:
    """Every name that each person has had, as far as this database tells."""
    found: list[tuple[PersonId | None, str]] = [
        (key, person.name) for key, person in enumerate(roster.people)
    ]
    for _, game in rows.GAMES.between(connection):
        players = game.players if game else ()
        found += [(one.person, one.name) for one in players if one.name != ANIMALS[one.token]]
    for (payload,) in connection.execute("SELECT payload FROM log WHERE kind = 'EditPeople'"):
        with suppress(msgspec.DecodeError, TypeError):  # the log has no checksums
            edits = msgspec.json.decode(payload, type=EditPeople).edits
            found += [(edit.person, visible(edit.name)) for edit in edits]
    names = defaultdict(set)
    for key, name in found:
        if name:
            names[key].add(name.casefold())
    return names


def _erase_from_copies(copies: Copies, table: Table, sought: _Sought, alive: Alive) -> None:
    """Writes each copy anew. One that cannot be read cannot be searched, so it is deleted."""
    last_restore = copies.newest("replaced")
    for copy in copies.of_kind("damaged"):
        copy.unlink()
    for copy in copies.of_kind("*"):
        try:
            same_numbers = last_restore is None or copy.name > last_restore.name
            _erase_from_copy(copy, table, sought, same_numbers, alive)
        except TablehandError as error:
            if isinstance(error, Unavailable) and not isinstance(error, Damaged):
                raise  # the disk is at fault, and not this copy
            copy.unlink()
    for log_or_index in copies.folder.glob("*.db-*"):
        log_or_index.unlink()


def _erase_from_copy(
    copy: Path, live: Table, sought: _Sought, same_numbers: bool, alive: Alive
) -> None:
    if has_log(copy):  # after a kill, SQLite would apply the old log to the new file
        make_whole(copy, alive)
    with scratch_in(copy.parent, alive) as scratch:
        with reading(copy, alive) as source:
            copy_in_todays_format(source, scratch, live.games, alive)
        table = read_table(scratch.connection, live.games, live.settings, alive).table
        sought = _sought_in_copy(scratch.connection, table.roster, sought, same_numbers)
        if sought.everything:
            table = erasing.without_anyone(table)
        elif sought.people:
            table = erasing.without_people(table, sought.people)
        _erase_rows(scratch.connection, table, sought)
        scratch.save_as(copy)


def _sought_in_copy(
    connection: sqlite3.Connection, roster: Roster, sought: _Sought, same_numbers: bool
) -> _Sought:
    """A copy from before a restore may be of another box, so there its numbers prove nothing."""
    known = _names(connection, roster)
    people = {
        roster.resolve(key)
        for key in range(len(roster.people))
        if (same_numbers and key in sought.people) or known[key] & sought.names
    }
    named = {key for key in people if roster.people[key].name}
    others = {key for key in named if roster.people[key].name.casefold() in sought.names_that_stay}
    found = erasing.with_merged(roster, named - others)
    names = {name for key in found for name in known[key]} - sought.names_that_stay
    game_id, wanted = None, sought.game
    for key, game in rows.GAMES.between(connection):
        if game and wanted and game.number == wanted.number:
            game_id = key if same_numbers or game.finished == wanted.finished else None
    return sought._replace(people=frozenset(found), names=sought.names | names, game_id=game_id)


def _erase_rows(connection: sqlite3.Connection, table: Table, sought: _Sought) -> None:
    """Makes a scratch database hold this table, its history without what is sought, and no more."""
    connection.execute("BEGIN")
    connection.execute("DELETE FROM log")
    rows.SETTINGS_FILE.delete(connection)
    rows.PEOPLE.delete(connection, 0)
    write_table(connection, table, None)
    steps_in_use = {match.key for match in table.matches()}
    for key in [key for (key,) in connection.execute("SELECT key FROM games")]:
        if sought.everything or key == sought.game_id:
            rows.GAMES.delete(connection, key, key)
        elif game := rows.GAMES.get(connection, key):
            steps_in_use.update([game.play.key] if game.play else [])
            if (cleaned := _without_names(game, table.roster, sought)) != game:
                rows.GAMES.put(connection, key, cleaned)
    delete_other_steps(connection, steps_in_use)
    recount(connection)
    connection.execute("COMMIT")
    connection.execute("VACUUM")


def _without_names(game: stored.Game, roster: Roster, sought: _Sought) -> stored.Game:
    seats = {one.token: one.person for one in game.players}
    after = erasing.seats_without(seats, sought.people, roster)
    players = tuple(
        replace(one, name=ANIMALS[one.token], person=after[one.token])
        if after[one.token] != one.person or one.name.casefold() in sought.names
        else one
        for one in game.players
    )
    if players == game.players:
        return game
    # Format 1 stored its result as a sentence. Longer names go first, as one may contain another.
    renamed = {old.name: new.name for old, new in zip(game.players, players, strict=True)}
    any_name = "|".join(map(re.escape, sorted(renamed, key=len, reverse=True)))
    result = re.sub(rf"(?<!\w)({any_name})(?!\w)", lambda it: renamed[it[0]], game.format_1_result)
    return replace(game, players=players, format_1_result=result)


def _erase_settings_copy(path: Path, sought: _Sought) -> None:
    """The settings that came with a backup may say how to pronounce a name."""
    with suppress(FileNotFoundError):
        text = path.read_text("utf-8", errors="replace").casefold()
        if any(word in text for word in (["say_as"] if sought.everything else sought.names)):
            path.unlink()
