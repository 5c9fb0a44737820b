"""The processor time of `replay --json` on random evenings, start-up included."""

import sys

from tests.rounds import random_taps
from tools.bench.report import processor_ms_of, ratio_row, show

SHORT, LONG, RUNS = 3_000, 30_000, 3
# The yardstick for this machine's speed: Python reads each state, and writes it out again.
YARDSTICK = """
import json, sys
for line in open(sys.argv[1]):
    json.dumps(json.loads(line))
"""
ABOUT_10_000_A_SECOND = 4.7  # times the yardstick; it means 9,000 a second on the reference PC


def run(folder, command):
    taps = [card for card, _ in random_taps(5, LONG)]
    short, long, yardstick = [], [], []
    for _ in range(RUNS):
        for count, times in ((SHORT, short), (LONG, long)):
            (folder / "list").write_text("\n".join(taps[:count]))
            with (folder / "states").open("wb") as states:
                replay = [*command, "replay", folder / "list", "--json"]
                times.append(processor_ms_of(replay, stdout=states))
        yardstick.append(processor_ms_of([sys.executable, "-c", YARDSTICK, folder / "states"]))
    speed = f"{LONG / min(long) * 1000:,.0f} taps a second, against reading and writing their JSON"
    return show(
        "Replay",
        [
            ratio_row(speed, long, yardstick, ABOUT_10_000_A_SECOND),
            ratio_row(f"{LONG:,} taps against {SHORT:,}", long, short, 12),
        ],
    )
