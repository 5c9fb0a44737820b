"""`make soak`: long trials of an installed table.

`make soak ARGS=kills` runs one part, and `ARGS=walk:7` repeats one seed of the random walk.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.fakes.serial_line import SerialLine
from tests.installed import install_wheel
from tools.soak import kills, marathon, replugs, upgrades, walk

PARTS = {
    "kills": (kills, 1000),
    "walk": (walk, 100),
    "upgrades": (upgrades, 200),
    "replugs": (replugs, 200),
    "marathon": (marathon, 100_000),
}

with tempfile.TemporaryDirectory() as scratch:
    command = install_wheel(Path(scratch))
    for choice in sys.argv[1:] or PARTS:
        name, _, seed = choice.partition(":")
        part, count = PARTS[name]
        (folder := Path(scratch, choice.replace(":", "-"))).mkdir()
        with closing(SerialLine(folder / "reader")) as line:
            if seed:
                count, result = 1, walk.evening(folder, line, int(seed))
            else:
                result = part.run(folder, line, count, command)
        print(f"{name}, {count:,}: {result}", flush=True)
        if part is marathon:
            growth = max(result) / result[0] - 1
            print(f"Memory grew by {growth:.1%} after the first tenth; the target is 10% at most.")
            assert growth <= 0.1
