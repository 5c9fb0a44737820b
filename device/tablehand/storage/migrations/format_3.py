"""Format 3: every finished game has its steps and a result made of events, and totals are by game.

Format 1 kept a game as a tap list and a sentence, and format 2 took those over as they were.
"""

import re
import sqlite3
from contextlib import suppress
from typing import Any

import msgspec

from tablehand.storage.migrations.format_2 import put_row

_PAGE_BITS = 24


def migrate(connection: sqlite3.Connection) -> set[str]:
    keys = f"SELECT key >> {_PAGE_BITS} AS key FROM steps UNION SELECT key FROM games"
    free_key = (connection.execute(f"SELECT max(key) FROM ({keys})").fetchone()[0] or 0) + 1
    old = "SELECT key, value FROM games WHERE value LIKE '%\"format_1_%'"
    for key, text in connection.execute(old).fetchall():
        game = msgspec.json.decode(text)
        if sentence := game.pop("format_1_result", ""):
            game["result"] = [["table", "AS_STORED", {"parts": _parts(sentence, game["players"])}]]
        with suppress(ValueError):  # a game whose list is not whole keeps only its result
            steps, game["play"] = _play(game.pop("format_1_taps", ""), free_key)
            put_row(connection, "steps", free_key << _PAGE_BITS, " ".join(steps))
            free_key += 1
        put_row(connection, "games", key, game)
    return set()


def _parts(sentence: str, players: list[dict[str, Any]]) -> list[dict[str, str]]:
    """The sentence with a token for each name. Longer names go first, as one may hold another."""
    tokens = {player["name"]: player["token"] for player in players}
    any_name = "|".join(map(re.escape, sorted(tokens, key=len, reverse=True)))
    pieces = enumerate(re.split(rf"(?<!\w)({any_name})(?!\w)", sentence))
    return [{"player": tokens[text]} if place % 2 else {"own": text} for place, text in pieces]


def _play(tap_list: str, key: int) -> tuple[list[str], dict[str, Any]]:
    """Each tap as a step. No frames are counted, which marks the game as still to be replayed."""
    _title, choices, seating, *lines = tap_list.splitlines()
    *rules, starter = (word.partition(":")[2] for word in choices.split())
    start_card, *seats, _go = seating.split()
    early = bool(lines) and lines[-1].endswith("# finished early")
    steps = " ".join(lines[: len(lines) - early]).split()
    return steps, {
        "start_card": start_card,
        "key": key,
        "setup": [seats, seats.index(starter), rules],
        "steps": len(steps),
        "frames": 0,
        "finished_early": early,
    }
