"""Kills the table at random moments while it upgrades a year of games from format 1."""

import random
import shutil
import subprocess
import time
from collections import Counter

from tablehand.storage.folder import NEXT
from tests.rounds import game_of
from tests.running import COMMAND, Table, wait_for
from tests.storing import released_data, run_sql

GAMES = 1000
NOT_BEGUN, COPYING = "before the upgrade", "while the copy was being made"
SWAPPING, SWAPPED = "while the files were being swapped", "after the swap"


def old_folder(folder):
    """A format 1 data folder with many finished games, and one in play with moves undone."""
    path = released_data("family", folder) / "tablehand.db"
    run_sql(
        path,
        "WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids "
        f"WHERE id < {GAMES}) INSERT INTO games SELECT -ids.id, game, rules_revision, finished, "
        "taps, scoreboard FROM ids, games WHERE games.id = 1",
        "UPDATE games SET id = 100 - id WHERE id < 0",
    )
    return folder


def everything(table):
    pages = [table.request(path).text for path in ("/api/deck", "/history.csv")]
    return game_of(table.state()), table.state()["device"]["storage"], pages


def stage(data):
    if any(data.glob(f"{NEXT}*.db")):
        return SWAPPING
    if any(data.glob("copies/*-original-*.db")):
        return SWAPPED
    return COPYING if any(data.glob("*.partial")) else NOT_BEGUN


def run(folder, _line, kills, command=COMMAND):
    chance, counts = random.Random(4), Counter()
    old, data = old_folder(folder / "old"), folder / "data"
    began = time.monotonic()
    with Table(shutil.copytree(old, data), command=command) as table:
        start_up, expected = time.monotonic() - began, everything(table)
        assert expected[2][1].count("\n") > GAMES
        for number in range(kills):
            table.stop()
            shutil.rmtree(data)
            shutil.copytree(old, data)
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            with subprocess.Popen(table.command_line, **quiet) as upgrading:
                if number % 2:
                    # The swap takes about a millisecond, so a kill at a random time would miss it.
                    wait_for(lambda: stage(data) in (SWAPPING, SWAPPED), pause=0)
                    time.sleep(chance.random() ** 4 / 100)
                else:
                    wait_for(lambda: stage(data) != NOT_BEGUN, pause=0.001)
                    time.sleep(chance.random() ** 2 * start_up / 3)
                upgrading.kill()
            counts[f"killed {stage(data)}"] += 1
            table.restart()
            assert everything(table) == expected
            (original,) = data.glob("copies/*-original-*.db")
            assert original.read_bytes() == (old / "tablehand.db").read_bytes()
    return dict(sorted(counts.items()))
