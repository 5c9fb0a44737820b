"""Format 2: a checksum on every row, people with records of their own, and steps in pages."""

import sqlite3
import zlib
from typing import Any

import msgspec

from tablehand.storage.migrations import format_1 as old

_TABLES = ("kept", "deck", "people", "games", "steps", "checkpoints")
_NOW, _EARLIER, _ENROLMENT, _CHOICES, _SETTINGS_FILE = 1, 2, 3, 4, 7
_ANIMALS = {"KS": "Fox", "QS": "Owl", "KC": "Bear", "QC": "Frog", "KD": "Duck", "QD": "Mouse"}
_SETTINGS = {
    "volume": "voice.volume",
    "mute": "voice.mute",
    "story": "table.story",
    "rules": "table.rules",
}

Data = dict[str, Any]


def migrate(connection: sqlite3.Connection) -> set[str]:
    for table in ("kept", "deck", "games"):
        connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for table in _TABLES:
        connection.execute(f"CREATE TABLE {table} (key INTEGER PRIMARY KEY, value TEXT, crc INT)")
    converter = _Converter(connection)
    converter.everything()
    for table in ("old_kept", "old_deck", "old_games", "fame"):
        connection.execute(f"DROP TABLE {table}")
    return converter.unreadable


class _Converter:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.unreadable: set[str] = set()
        self._connection = connection
        self._kept = dict(connection.execute("SELECT name, value FROM old_kept"))
        self._names = dict(_ANIMALS)
        self._people: dict[str, int] = {}  # by name, without its letter case
        self._spellings: dict[int, str] = {}

    def everything(self) -> None:
        has_played = self._connection.execute("SELECT 1 FROM log LIMIT 1").fetchone()
        evening = self._read_kept("evening", old.Evening, expected=bool(has_played))
        choices = self._read_kept("choices", old.PageSettings) or old.PageSettings()
        self._names |= evening.names if evening else {}
        holders = {token: self._person(name) for token, name in self._names.items()}
        self._deck()
        self._games()
        self._roster(holders, choices.say_as or {})
        chosen = msgspec.to_builtins(choices)
        self._put(
            "kept", _CHOICES, {new: chosen[key] for key, new in _SETTINGS.items() if key in chosen}
        )
        if text := self._read_kept("settings", str):
            self._put("kept", _SETTINGS_FILE, text)
        if evening:
            self._evening(evening, holders)
        else:
            self._put("kept", _NOW, {})

    def _deck(self) -> None:
        rows = self._connection.execute("SELECT uid, card FROM old_deck")
        stickers = (self._read("deck", row, tuple[old.Uid, old.Card]) for row in rows)
        for key, (uid, card) in enumerate(filter(None, stickers)):
            self._put("deck", key, {"uid": uid, "card": card})

    def _games(self) -> None:
        for row in self._connection.execute("SELECT * FROM old_games ORDER BY id"):
            game = self._read("games", row, old.Game)
            board = game and self._read("games", game.scoreboard, old.Scoreboard, is_json=True)
            if not board:
                if game:
                    self._put("games", game.id, None)
                continue
            players = [
                msgspec.to_builtins(player)
                | {"person": self._person(player.name), "won": player.name in board.winners}
                for player in board.players
            ]
            record = {
                "game": game.game,
                "title": game.taps.partition("\n")[0].removeprefix("# "),
                "rules_revision": game.rules_revision,
                "finished": game.finished,
                "number": game.id,
                "players": players,
                "format_1_taps": game.taps,
                "format_1_result": board.result,
            }
            self._put("games", game.id, record)

    def _roster(self, holders: dict[str, int], say_as: dict[str, str]) -> None:
        """A name in use keeps its spelling, and any other takes its latest."""
        animals = {key: token for token, key in holders.items()}
        guests = {name: token for token, name in _ANIMALS.items()}
        for key, latest in self._spellings.items():
            animal = animals.get(key)
            name = self._names[animal] if animal else latest
            is_guest = name in guests and animal in (None, guests[name])
            person = {"guest_of": guests[name]} if is_guest else {"name": name}
            self._put(
                "people", key, person | {"animal": animal, "say_as": say_as.get(animal or "", "")}
            )

    def _evening(self, evening: old.Evening, holders: dict[str, int]) -> None:
        before = self._read_kept("before", list[old.Table], expected=True) or []
        now = self._place(evening.table, holders)
        self._put(
            "kept",
            _NOW,
            {"revision": evening.revision, "place": now, "expired": evening.said_expires},
        )
        self._put("kept", _EARLIER, {"places": [self._place(table, holders) for table in before]})
        if enrolment := evening.enrolment:
            done = [[uid, None] for uid in enrolment.done]
            self._put("kept", _ENROLMENT, {"now": [enrolment.cards, done, enrolment.by_kind]})

    def _place(self, table: old.Table, holders: dict[str, int]) -> Data:
        last, match = table.last, table.match
        place: Data = {
            "game": table.game,
            "last": last and [last.game, last.seats, last.next_starter],
        }
        if match is None:
            return place | {"seats": table.seats}
        self._put("steps", match.number << 24, match.steps)
        stored = {
            "game": table.game or "",
            "rules_revision": match.rules_revision,
            "number": match.number,
            "key": match.number,
            "setup": [table.seats, match.starter, match.rules],
            "people": {token: holders[token] for token in table.seats},
            "steps": len(match.steps.split()),
            "taken_back": match.taken_back,
            "finished_early": match.finished_early,
        }
        return place | {"match": stored | self._result(match.number)}

    def _result(self, number: int) -> Data:
        row = self._connection.execute(
            "SELECT value FROM games WHERE key = ?", (number,)
        ).fetchone()
        if not (record := row and msgspec.json.decode(row[0])):
            return {}
        players = record["players"]
        winners = [seat for seat, player in enumerate(players) if player["won"]]
        return {"scores": {one["token"]: one["score"] for one in players}, "winners": winners}

    def _person(self, name: str) -> int:
        key = self._people.setdefault(name.casefold(), len(self._people))
        self._spellings[key] = name
        return key

    def _read_kept(self, name: str, shape: Any, expected: bool = False) -> Any:
        if name not in self._kept and not expected:
            return None
        return self._read("kept", self._kept.get(name), shape, is_json=True)

    def _read(self, table: str, value: Any, shape: Any, is_json: bool = False) -> Any:
        try:
            return (
                msgspec.json.decode(value, type=shape) if is_json else msgspec.convert(value, shape)
            )
        except (ValueError, TypeError, RecursionError, msgspec.MsgspecError):
            self.unreadable.add(table)
            return None

    def _put(self, table: str, key: int, value: object) -> None:
        put_row(self._connection, table, key, value)


def put_row(connection: sqlite3.Connection, table: str, key: int, value: object) -> None:
    text = msgspec.json.encode(value)
    row = (key, text.decode(), zlib.crc32(f"{table} {key} ".encode() + text))
    connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", row)
