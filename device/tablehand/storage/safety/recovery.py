"""After damage: keep what can be read, set the file aside, say so, and offer the last good copy."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from tablehand.games.registry import Games
from tablehand.model.errors import TablehandError
from tablehand.model.events import Term
from tablehand.model.wording import joined, worded
from tablehand.settings import Layers
from tablehand.storage.database import Damaged, has_checksums, open_read_only, reading
from tablehand.storage.folder import (
    database_in,
    make_folder,
    note_revision,
    noted_revision,
    read_json,
    write_json,
)
from tablehand.storage.live.snapshot import read_revision, read_table, write_table
from tablehand.storage.live.writer import Writer
from tablehand.storage.safety.checking import check, in_use
from tablehand.storage.safety.copies import Copies
from tablehand.storage.safety.salvage import Loss, salvage
from tablehand.storage.safety.scratch import Scratch, scratch_in
from tablehand.table.state import Table

# After damage the last revision is unknown, so skip more than a table can use between copies.
REVISION_LEAP = 1_000_000
_REPORT = "damage.json"
_REWRITTEN = frozenset({"kept", "deck", "people"})  # a running table has these in memory

log = logging.getLogger(__name__)


def recover_at_start(writer: Writer, cause: Damaged, games: Games, settings: Layers) -> Table:
    folder = writer.path.parent
    with scratch_in(folder) as fresh:
        loss = _salvage(writer, fresh, games)
        table = read_table(fresh.connection, games, settings).table
        revision = max(table.revision, _known_revision(folder)) + REVISION_LEAP
        table = table._replace(revision=revision)
        _replace(writer, fresh, table, cause, loss)
    return table


def recover_in_play(writer: Writer, cause: Damaged, table: Table) -> None:
    make_folder(writer.path.parent)
    with scratch_in(writer.path.parent) as fresh:
        loss = _salvage(writer, fresh, table.games)
        _replace(writer, fresh, table, cause, Loss(loss.tables - _REWRITTEN))


def next_revision(folder: Path) -> int:
    """A revision above any that this folder's table has shown, even if its database is damaged."""
    revision = _revision_of(database_in(folder))
    if revision is not None:
        return max(revision, noted_revision(folder)) + 1
    return _known_revision(folder) + REVISION_LEAP if in_use(folder) else 0


def damage_report(folder: Path) -> str | None:
    """What was lost to damage. The report stays, also across restarts, until it is dismissed."""
    match read_json(folder / _REPORT):
        case {"cause": str(cause), "aside": str(aside), "lost": list(lost)}:
            return _report(cause, aside, Loss(frozenset(map(str, lost))))
        case {"damage": str(english)}:  # as earlier versions wrote it
            return english
    return None


def dismiss_damage(folder: Path) -> None:
    with suppress(OSError):
        (folder / _REPORT).unlink()
    Copies(folder).withdraw_offer()


def _salvage(writer: Writer, fresh: Scratch, games: Games) -> Loss:
    """Copies what can be read. It prefers the open connection, which can read a deleted file."""
    if writer.connection:
        return salvage(writer.connection, fresh.connection, games)
    try:
        source = open_read_only(writer.path)
    except (Damaged, sqlite3.Error, OSError):
        return salvage(None, fresh.connection, games)
    with closing(source):
        return salvage(source, fresh.connection, games)


def _replace(writer: Writer, fresh: Scratch, table: Table, cause: Damaged, loss: Loss) -> None:
    folder = writer.path.parent
    fresh.connection.execute("BEGIN")
    write_table(fresh.connection, table, None)
    fresh.connection.execute("COMMIT")
    copies = Copies(folder)
    aside = copies.new_name("damaged")
    kept = aside.name if writer.path.exists() else ""
    write_json(folder / _REPORT, {"cause": str(cause), "aside": kept, "lost": sorted(loss.tables)})
    for copy in reversed(copies.of_kind("daily")):
        if _is_undamaged(copy):
            copies.offer(copy)
            break
    writer.close()
    fresh.replace_database(aside)
    note_revision(folder, table.revision)
    offered = copies.newest("offered")
    offer = f" To go back to the last good copy: tablehand restore {offered}" if offered else ""
    log.warning("%s The data is in %s.%s", _report(str(cause), kept, loss), folder, offer)


def _report(cause: str, aside: str, loss: Loss) -> str:
    sentences = (
        worded("The database was damaged ({cause}).", cause=Term(cause)),
        aside and worded("It was set aside as {file}.", file=aside),
        str(loss) or worded("All that it held was saved anew."),
    )
    return joined(" ", filter(None, sentences))


def _is_undamaged(copy: Path) -> bool:
    with suppress(TablehandError), reading(copy) as connection:
        check(connection)
        return True
    return False


def _known_revision(folder: Path) -> int:
    copies = (_revision_of(copy) or 0 for copy in Copies(folder).of_kind("*")[-10:])
    return max(noted_revision(folder), *copies, 0)


def _revision_of(path: Path) -> int | None:
    with suppress(TablehandError), reading(path) as connection:
        if has_checksums(connection):
            return read_revision(connection)
        last = connection.execute("SELECT max(seq) FROM log").fetchone()[0] or 0
        return int(last) if 0 <= last < 2**52 else None
    return None
