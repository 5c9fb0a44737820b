"""Format 1: JSON without checksums. Only a backup has one, called its seal, over all its rows."""

import hashlib
import json
import sqlite3
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

APPLICATION_ID = 0x54424C48  # "TBLH"

# A database is recognised by this text, white space included.
_TABLES = f"""
    PRAGMA application_id={APPLICATION_ID};
    CREATE TABLE log (seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, payload TEXT NOT NULL);
    CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE deck (uid TEXT PRIMARY KEY, card TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        rules_revision INTEGER NOT NULL,
        finished TEXT NOT NULL,
        taps TEXT NOT NULL,
        scoreboard TEXT NOT NULL
    );
    CREATE TABLE fame (
        name TEXT, game TEXT, played INTEGER NOT NULL, won INTEGER NOT NULL,
        PRIMARY KEY (name, game)
    ) WITHOUT ROWID"""
Count = Annotated[int, Meta(ge=0, le=2**32)]
Card = Annotated[str, Meta(pattern=r"\A(([2-9AJQK]|10)[SHDC]|GO|OOPS|PRAIRIE|HORSES|GOODNIGHT)\Z")]
Token = Annotated[str, Meta(pattern=r"\A[KQ][SCD]\Z")]
Name = Annotated[str, Meta(min_length=1)]
Uid = Annotated[str, Meta(pattern=r"\A[0-9A-F]{2}(:[0-9A-F]{2}){3,9}\Z")]


def migrate(connection: sqlite3.Connection) -> set[str]:
    for statement in _TABLES.split(";"):
        connection.execute(statement)
    return set()


def seal_is_broken(connection: sqlite3.Connection) -> bool:
    """Whether a backup fails its checksum. A plain copy of the database has none, and passes."""
    seal = connection.execute("SELECT value FROM kept WHERE name = 'checksum'").fetchone()
    if seal is None:
        return False
    digest = hashlib.sha256()
    for rows in ("kept WHERE name != 'checksum'", "deck", "games", "fame"):
        for row in connection.execute(f"SELECT * FROM {rows} ORDER BY 1, 2"):
            digest.update(json.dumps(row, default=repr).encode())
    return bool(seal[0] != json.dumps(digest.hexdigest()))


# The classes below describe the JSON of format 1, as its release wrote it.
class Match(Struct):
    number: Count
    starter: Count
    rules: list[str]
    rules_revision: Count
    steps: str
    taken_back: list[Card]
    finished_early: bool


class LastGame(Struct):
    game: str
    seats: list[Token]
    next_starter: Count
    number: Count


class Table(Struct):
    game: str | None
    seats: list[Token]
    last: LastGame | None
    match: Match | None


class Enrolment(Struct):
    cards: list[Card]
    done: list[Uid | None]
    by_kind: str | None

    def __post_init__(self) -> None:
        if len(self.done) >= len(self.cards):
            raise ValueError("no card is left to enrol")


class Evening(Struct):
    revision: Annotated[int, Meta(ge=0, le=2**52)]
    said_expires: bool
    names: dict[Token, Name]
    enrolment: Enrolment | None
    table: Table


class PageSettings(Struct):
    volume: Annotated[int, Meta(ge=0, le=100)] | UnsetType = UNSET
    mute: bool | UnsetType = UNSET
    story: bool | UnsetType = UNSET
    rules: list[str] | UnsetType = UNSET
    say_as: dict[Token, str] | UnsetType = UNSET


class Player(Struct):
    name: Name
    token: Token
    score: Annotated[int, Meta(ge=-(2**32), le=2**32)]


class Scoreboard(Struct):
    players: Annotated[list[Player], Meta(min_length=1)]
    winners: list[str]
    result: str


class Game(Struct, array_like=True):
    id: Annotated[int, Meta(ge=1, le=2**32)]
    game: str
    rules_revision: Count
    finished: str
    taps: str
    scoreboard: str
