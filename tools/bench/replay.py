"""`replay --json` on random evenings, start-up included."""

import statistics
import subprocess
import time

from tests.rounds import random_taps
from tools.bench.report import show

SHORT, LONG = 10_000, 100_000


def run(folder, command):
    taps = [card for card, _ in random_taps(5, LONG)]
    seconds = {SHORT: [], LONG: []}
    for count in (SHORT, LONG) * 3:
        (folder / "list").write_text("\n".join(taps[:count]))
        began = time.perf_counter()
        subprocess.run(
            [*command, "replay", folder / "list", "--json"], stdout=subprocess.DEVNULL, check=True
        )
        seconds[count].append(time.perf_counter() - began)
    short, long = map(statistics.median, seconds.values())
    return show(
        "Replay",
        [
            ("taps a second", f"{LONG / long:,.0f}", "", "about 10,000", LONG / long >= 9000),
            (
                "100,000 taps against 10,000",
                f"{long:.2f} s ({long / short:.1f}×)",
                f"{short:.2f} s",
                "12×",
                long <= 12 * short,
            ),
        ],
    )
