"""What a tap, and a step of a replay, cost on the first day of a search and on the 500th."""

import time
from collections import defaultdict
from contextlib import ExitStack, closing

from tests.processes import bytes_written
from tests.rounds import DEAL
from tests.running import Table
from tests.storing import saved_after, tap
from tools.bench.report import cost_of_page, processor_ms, ratio_row, show

DAYS, ROUNDS, TAPS_A_ROUND = (1, 500), 9, 160
MOST_BYTES = 13_000
WALK = "6S 2S 6S 2S OOPS OOPS OOPS OOPS "  # it stays within one day


def store_search(data, day):
    with closing(saved_after(data, f"PRAIRIE FOX GO {DEAL}")) as saved:
        saved.writer.connection.execute("PRAGMA synchronous=OFF")
        for _ in range(day - 1):
            tap(saved, "2S 6S " * 5 + f"GO {DEAL}")
        tap(saved, "2S")


def run(folder, command):
    written, spent, steps = defaultdict(int), defaultdict(list), defaultdict(list)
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
                before = bytes_written(pid), processor_ms(pid)
                table.tap(WALK * (TAPS_A_ROUND // len(WALK.split())))
                written[day] += (bytes_written(pid) - before[0]) / ROUNDS / TAPS_A_ROUND
                spent[day].append((processor_ms(pid) - before[1]) / TAPS_A_ROUND)
        for table in tables.values():
            assert table.tap("6S 2S " * 4 + "PRAIRIE GO")["phase"] == "over"
        for _ in range(ROUNDS):
            for day, table in tables.items():
                # The last step would cost most, if a replay always started from the beginning.
                steps[day].append(cost_of_page(table, "/history/1?step=1000000", 5))
    first, last = (written[day] / 1000 for day in DAYS)
    return show(
        "Day 500 of a Prairie game against day 1",
        [
            (
                "written for a tap",
                f"{last:.1f} kB ({last / first:.2f}×)",
                f"{first:.1f} kB",
                "1.2×, and 13 kB",
                last <= 1.2 * first and max(written.values()) <= MOST_BYTES,
            ),
            ratio_row("processor time for a tap", spent[500], spent[1], 1.2),
            ratio_row("processor time for a step of the replay", steps[500], steps[1], 2),
        ],
    )
