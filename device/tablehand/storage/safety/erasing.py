"""Erases a person, a game or everything from the data folder.

SQLite leaves old text in free pages and in its write-ahead log, so the database is written anew.
The old one is set aside as an `erased` copy, and while that exists, the copies before it have
still to be deleted. So a start after a power cut only deletes files, and never erases again.
"""

import logging
import sqlite3
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from tablehand.model.cards import ANIMALS
from tablehand.model.errors import NotFound, TablehandError
from tablehand.model.people import PersonId, Roster
from tablehand.model.typed import folded
from tablehand.model.wording import worded
from tablehand.storage import rows, stored
from tablehand.storage.database import reading
from tablehand.storage.folder import PHRASES, note_revision
from tablehand.storage.history.recording import last_id, recount, seat_texts
from tablehand.storage.live.matches import delete_other_steps
from tablehand.storage.live.snapshot import write_table
from tablehand.storage.live.writer import Writer, log_command
from tablehand.storage.migrations.upgrading import copy_in_todays_format
from tablehand.storage.safety.backups import SETTINGS_COPY, write_daily_copy
from tablehand.storage.safety.copies import REWRITING, Copies
from tablehand.storage.safety.scratch import scratch_in
from tablehand.system.signs_of_life import alive
from tablehand.table.commands import Erase
from tablehand.table.state import Table

log = logging.getLogger(__name__)


def erase(writer: Writer, before: Table, after: Table, command: Erase) -> None:
    """Saves the table after an `Erase`. If this fails, every file is as it was."""
    folder = writer.path.parent
    writer.notice_interference(before.revision)
    while not REWRITING.acquire(timeout=0.1):
        alive()
    try:
        with scratch_in(folder) as scratch:
            with reading(writer.path) as source:
                copy_in_todays_format(source, scratch, before.games)
            _erase_rows(scratch.connection, before.roster, after, command)
            writer.close()
            scratch.replace_database(Copies(folder).new_name("erased"))
        note_revision(folder, after.revision)
        finish_erasing(folder)
        try:
            write_daily_copy(folder, after.games)
        except (TablehandError, OSError) as error:
            log.warning("No fresh copy was made after erasing: %s", error)
    finally:
        REWRITING.release()


def finish_erasing(folder: Path) -> None:
    """Deletes all that is older than an erasing. If that fails, the next start tries again."""
    copies, settings = Copies(folder), folder / SETTINGS_COPY
    with suppress(OSError):
        if erased := copies.newest("erased"):
            # A name cannot be told apart in cached speech, so all of it goes.
            for phrase in folder.glob(f"{PHRASES}/*"):
                phrase.unlink(missing_ok=True)
            if settings.exists() and b"say_as" in settings.read_bytes().lower():
                settings.unlink()
            for copy in copies.of_kind("*"):
                if copy.name <= erased.name:
                    copies.delete(copy)


def _erase_rows(
    connection: sqlite3.Connection, before: Roster, table: Table, command: Erase
) -> None:
    """Makes a scratch database hold this table, what is left of its history, and no more."""
    connection.execute("BEGIN")
    connection.execute("DELETE FROM log")
    log_command(connection, table.revision, command)
    rows.TOTALS.put(connection, stored.Totals(last_id=last_id(connection)))
    if command.what == "everything":
        rows.GAMES.delete(connection, 0)
    elif command.what == "person":
        _erase_names(connection, before, command.number)
    elif not connection.execute("DELETE FROM games WHERE key = ?", (command.number,)).rowcount:
        raise NotFound(worded("there is no finished game number {number}", number=command.number))
    rows.SETTINGS_FILE.delete(connection)
    rows.PEOPLE.delete(connection, 0)
    write_table(connection, table, None)
    recorded = {game.play.key for _, game in rows.GAMES.between(connection) if game and game.play}
    delete_other_steps(connection, recorded | {match.key for match in table.matches()})
    recount(connection)
    connection.execute("COMMIT")
    connection.execute("VACUUM")


def _erase_names(connection: sqlite3.Connection, roster: Roster, erased: PersonId) -> None:
    """Gives the animal's name to each of this person's seats in the history.

    So it does to a seat that someone else's record holds under one of this person's names, as
    after a row was renamed by mistake, unless another person has that name now.
    """
    ids = roster.ids_of(erased)
    names = {roster.people[key].name for key in ids}
    for _, game in rows.GAMES.holding(connection, seat_texts(roster, erased)):
        names.update(one.name for one in (game.players if game else ()) if one.person in ids)
    staying = [one.english_name for key, one in roster.current().items() if key != erased]
    going = set(map(folded, names)) - set(map(folded, staying))
    is_going = cache(lambda name: folded(name) in going)
    named = [
        (key, game, seats)
        for key, game in rows.GAMES.between(connection)
        if game
        and (
            seats := {one.token for one in game.players if one.person in ids or is_going(one.name)}
        )
    ]
    for key, game, seats in named:
        rows.GAMES.put(connection, key, _with_animals_names(game, seats))


def _with_animals_names(game: stored.Game, seats: set[str]) -> stored.Game:
    players = tuple(
        replace(one, name=ANIMALS[one.token]) if one.token in seats else one for one in game.players
    )
    return replace(game, players=players)
