"""What a tap, and a step of a replay, cost on the first day of a search and on the 500th."""

import statistics
import time
from collections import defaultdict
from contextlib import ExitStack, closing

from tests.processes import bytes_written, cpu_seconds
from tests.rounds import DEAL
from tests.running import Table
from tests.storing import saved_after, tap
from tools.bench.report import show

DAYS, ROUNDS, TAPS_A_ROUND = (1, 500), 10, 400
MOST_BYTES = 13_000
WALK = "6S 2S 6S 2S OOPS OOPS OOPS OOPS "  # it stays within one day


def store_search(data, day):
    with closing(saved_after(data, f"PRAIRIE FOX GO {DEAL}")) as saved:
        saved.writer.connection.execute("PRAGMA synchronous=OFF")
        for _ in range(day - 1):
            tap(saved, "2S 6S " * 5 + f"GO {DEAL}")
        tap(saved, "2S")


def replay_step(table):
    """The last steps are the ones that cost most if a replay starts from the beginning."""
    began = time.perf_counter()
    assert table.request("/history/1?step=1000000").status == 200
    return (time.perf_counter() - began) * 1000


def run(folder, command):
    written, spent, steps = defaultdict(int), defaultdict(float), defaultdict(list)
    with ExitStack() as leaving:
        tables = {}
        for day in DAYS:
            store_search(folder / str(day), day)
            tables[day] = leaving.enter_context(Table(folder / str(day), command=command))
            assert tables[day].tap(WALK * 5)["board"]["day"] == day
        time.sleep(5)  # for the check and the daily copy that follow a start
        for _ in range(ROUNDS):
            for day, table in tables.items():
                pid = table.process.pid
                before = bytes_written(pid), cpu_seconds(pid)
                table.tap(WALK * (TAPS_A_ROUND // len(WALK.split())))
                written[day] += (bytes_written(pid) - before[0]) / ROUNDS / TAPS_A_ROUND
                spent[day] += (cpu_seconds(pid) - before[1]) * 1000 / ROUNDS / TAPS_A_ROUND
        for table in tables.values():
            assert table.tap("6S 2S " * 4 + "PRAIRIE GO")["phase"] == "over"
        for _ in range(50):
            for day, table in tables.items():
                steps[day].append(replay_step(table))

    def row(measure, figures, unit, limit):
        first, last = (figures[day] for day in DAYS)
        ours = f"{last:.1f} {unit} ({last / first:.2f}×)"
        return measure, ours, f"{first:.1f} {unit}", f"{limit}×", last <= limit * first

    most = max(written.values())
    return show(
        "Day 500 of a Prairie game against day 1",
        [
            row("written for a tap", {day: written[day] / 1000 for day in DAYS}, "kB", 1.2),
            ("the larger of the two", f"{most / 1000:.1f} kB", "", "13 kB", most <= MOST_BYTES),
            row("processor time for a tap", spent, "ms", 1.2),
            row("a step of the replay", {d: statistics.median(steps[d]) for d in DAYS}, "ms", 2),
        ],
    )
