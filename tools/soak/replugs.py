"""Replugs a reader again and again with a card on it, while the clock jumps by years.

The card must not count as a tap, and no thread or file may leak.
"""

import random

from tests.fakes.wall_clock import WallClock
from tests.processes import open_files, threads
from tests.rounds import game_of, scores
from tests.running import COMMAND, Table, import_deck, uid_line, wait_for


def run(folder, line, cycles, command=COMMAND):
    chance, clock, data = random.Random(2), WallClock(folder), folder / "data"
    import_deck(data, command=command)
    with Table(data, "--reader", f"serial:{line.path}", command=command, env=clock.env) as table:
        table.wait_for_reader()
        before, pid = table.tap("HORSES FOX OWL GO"), table.process.pid
        wait_for(lambda: list(data.glob("copies/*.db")))
        used = threads(pid), open_files(pid)
        for _ in range(cycles):
            line.unplug()
            table.wait_for_reader(ok=False)
            clock.shift(days=chance.randint(-3650, 3650))
            line.plug()
            table.wait_for_reader()
            line.send(uid_line("2H") * 3)
            wait_for(lambda: not line.unread())
        state = table.state()
        assert (game_of(state), state["revision"]) == (game_of(before), before["revision"])
        after = threads(pid), open_files(pid)
        assert after[0] <= used[0], "threads grew"
        assert after[1] <= used[1], "open files grew"
        # Once the reader has settled, new cards count again.
        fresh = (f"{rank}{suit}" for suit in "DH" for rank in range(3, 10))
        wait_for(
            lambda: line.send(uid_line(next(fresh))) or scores(table.state())["Fox"], pause=0.6
        )
    return {"threads": f"{used[0]} to {after[0]}", "open files": f"{used[1]} to {after[1]}"}
