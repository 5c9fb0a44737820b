"""Writes and reads a table's data folder directly, without a running table."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tablehand.language.text import Language
from tablehand.settings import Layers
from tablehand.storage.database import reading
from tablehand.storage.folder import DATABASE
from tablehand.storage.history.reading import History
from tablehand.storage.live.saved_table import SavedTable
from tablehand.storage.live.snapshot import read_table
from tablehand.storage.safety import backups
from tablehand.table.apply import apply
from tablehand.table.commands import Tap
from tests.rounds import GAMES, cards_of

RELEASED = Path(__file__).with_name("released")
FORMAT_1, FORMAT_2 = RELEASED / "format-1", RELEASED / "format-2"


def opened(folder, games=GAMES):
    folder.mkdir(exist_ok=True)
    return SavedTable(folder, games, Layers())


def stored_table(folder):
    """Reads the table from its database. This is safe while the table is running."""
    with reading(folder / DATABASE) as connection:
        return read_table(connection, GAMES, Layers()).table


def send(saved, *commands):
    for given in commands:
        command = given(saved.table) if callable(given) else given
        saved.commit(apply(saved.table, command), command)
    return saved


def tap(saved, taps):
    return send(saved, *map(Tap, cards_of(taps)))


def saved_after(folder, taps, games=GAMES):
    return tap(opened(folder, games), taps)


def reopened(saved, games=GAMES):
    saved.close()
    return opened(saved.folder, games)


def restore(saved, source):
    with backups.prepared(source, saved.folder, saved.table.games, Layers()) as backup:
        return saved.restore(backup)


def history_of(saved):
    games = saved.table.games
    return History(saved.writer.path, games, Language(games))


def winners(saved):
    """The winners' names for each game, newest first, or None for an unreadable game."""
    return [
        [player.name for player in game.players if player.won] if game.readable else None
        for game in history_of(saved).every_game()
    ]


def fame(saved):
    return [(one.name, one.played, one.won) for one in history_of(saved).hall_of_fame()[None]]


def released_data(scene, folder, recordings=FORMAT_1):
    """Copies a data folder that a release wrote into `folder`."""
    return Path(shutil.copytree(recordings / scene / "data", folder))


def as_after_a_kill(saved, folder):
    """Copies the files as a kill leaves them: the newest changes are only in SQLite's log."""
    return Path(shutil.copytree(saved.folder, folder))


def run_sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def flip_bit(path, place, bit=0):
    with path.open("r+b") as file:
        file.seek(place)
        byte = file.read(1)[0]
        file.seek(place)
        file.write(bytes([byte ^ 1 << bit]))


def files_holding(folder, *words):
    """Searches every byte, in any letter case, and also as JSON may escape a word."""
    forms = {form for word in words for form in (word, ascii(word)[1:-1].replace("\\x", "\\u00"))}
    wanted = [form.encode().lower() for form in forms]
    files = {path: path.read_bytes().lower() for path in folder.rglob("*") if path.is_file()}
    return sorted(path.name for path, held in files.items() if any(one in held for one in wanted))
