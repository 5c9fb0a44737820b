"""Sends years of taps to one process while a phone watches, to see whether memory grows."""

import threading
from contextlib import suppress
from http.client import IncompleteRead

from tests.processes import resident_mb
from tests.rounds import game_of, random_taps, state_of
from tests.running import COMMAND, Table, as_sent, import_deck, serial_spec, uid_line, wait_for
from tests.storing import stored_table

BURST = 10


def watch(stream):
    with suppress(IncompleteRead):  # the table has stopped
        while stream.read1():
            pass


def run(folder, line, taps, command=COMMAND):
    """Returns the resident megabytes after each tenth of the taps."""
    data, sizes = folder / "data", []
    import_deck(data, command=command)
    start = stored_table(data)
    with Table(data, "--reader", serial_spec(line), command=command) as table:
        table.wait_for_reader()
        threading.Thread(target=watch, args=(table.stream("?board"),), daemon=True).start()
        for count, (card, expected) in enumerate(random_taps(3, taps, 0.1, start), start=1):
            line.send(uid_line(card))
            if count % BURST == 0:
                wait_for(lambda: table.state()["revision"] == expected.revision, pause=0.002)  # noqa: B023
            if count % (taps // 10) == 0:
                sizes.append(round(resident_mb(table.process.pid), 1))
        assert game_of(table.state()) == game_of(as_sent(state_of(expected)))
    return sizes
