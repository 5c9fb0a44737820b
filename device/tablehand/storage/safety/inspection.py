"""Looks at a data folder without changing it, also while its table runs."""

from pathlib import Path

from tablehand.settings import Choices
from tablehand.storage.database import Damaged, is_current, reading
from tablehand.storage.folder import database_in, noted_revision
from tablehand.storage.live.writer import check_revision
from tablehand.storage.rows import CHOICES, DECK
from tablehand.storage.safety.checking import check
from tablehand.table.state import Deck


def in_use(folder: Path) -> bool:
    """Whether it has a database, or has had one."""
    return database_in(folder).exists() or noted_revision(folder) > 0


def find_damage(folder: Path, thoroughly: bool = True) -> Damaged | None:
    reached = noted_revision(folder)  # read first, since a running table moves on
    try:
        with reading(database_in(folder)) as connection:
            if thoroughly:
                check(connection)
            if is_current(connection):
                check_revision(connection, reached)
    except Damaged as damage:
        return damage
    return None


def read_choices(database: Path) -> Choices:
    with reading(database) as connection:
        return CHOICES.get(connection) or {}


def read_deck(database: Path) -> Deck:
    with reading(database) as connection:
        return {sticker.uid: sticker.card for _, sticker in DECK.between(connection)}
