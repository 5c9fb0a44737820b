"""From a UID's bytes on a serial line to the event at a client."""

import selectors
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.fakes.serial_line import SerialLine
from tests.rounds import random_taps
from tests.running import Table, import_deck, serial_spec, uid_line, wait_for
from tests.storing import stored_table
from tools.bench.report import p95, show

ROUNDS, TAPS_A_ROUND, PAUSE = 5, 60, 0.02
BARE_LOOP = """
import serial, socket, sqlite3, sys
port, client = serial.Serial(sys.argv[1]), socket.create_connection(("127.0.0.1", int(sys.argv[3])))
client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
db = sqlite3.connect(sys.argv[2], isolation_level=None)
db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (uid)")
client.sendall(b"data: ready\\n\\n")
while uid := port.read(16):
    db.execute("INSERT INTO log VALUES (?)", (uid,))
    client.sendall(b"data: " + uid.strip() + b"\\n\\n")
"""


def phone(table, query="", stalled=False):
    connection = socket.socket()
    if stalled:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(10)
    connection.connect(("127.0.0.1", table.port))
    connection.sendall(f"GET /api/events{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return connection


def arrivals(clients):
    """When each client had its next whole event."""
    with selectors.DefaultSelector() as waiting:
        for client in clients:
            waiting.register(client, selectors.EVENT_READ, bytearray())
        while waiting.get_map():
            ready = waiting.select(10)
            assert ready, "an event never came"
            for key, _ in ready:
                key.data.extend(key.fileobj.recv(65536))
                if b"\n\n" in key.data:
                    waiting.unregister(key.fileobj)
                    yield time.perf_counter()


def delays(line, clients, cards, count=TAPS_A_ROUND):
    """In milliseconds, for every delivery."""
    list(arrivals(clients))
    found = []
    for _ in range(count):
        data = uid_line(next(cards))
        time.sleep(PAUSE)
        began = time.perf_counter()
        line.send(data)
        found += [(moment - began) * 1000 for moment in arrivals(clients)]
    return found


def bare_delays(folder, number):
    with (
        closing(SerialLine(folder / "bare")) as line,
        socket.create_server(("127.0.0.1", 0)) as server,
    ):
        arguments = [line.path, folder / f"bare-{number}.db", str(server.getsockname()[1])]
        with (
            subprocess.Popen([sys.executable, "-c", BARE_LOOP, *arguments]) as process,
            server.accept()[0] as client,
        ):
            try:
                return delays(line, [client], iter(["2H"] * TAPS_A_ROUND))
            finally:
                process.kill()


def table_side(table, connection):
    """The table's end of a connection in /proc/net/tcp: its unsent bytes, or None once dropped."""
    ends = f":{table.port:04X}", f":{connection.getsockname()[1]:04X}"
    for row in Path("/proc/net/tcp").read_text().splitlines():
        _, local, remote, state, queues, *_ = row.split()
        if local.endswith(ends[0]) and remote.endswith(ends[1]) and state == "01":
            return int(queues.partition(":")[0], 16)
    return None


def run(folder, command):
    import_deck(data := folder / "data", command=command)
    cards = (card for card, _ in random_taps(7, 10**6, 0.1, stored_table(data)))
    bare, one, page, crowd, dropped = [], [], [], [], []
    with (
        closing(SerialLine(folder / "reader")) as line,
        Table(data, "--reader", serial_spec(line), command=command) as table,
    ):
        table.wait_for_reader()
        for number in range(ROUNDS):
            bare.append(p95(bare_delays(folder, number)))
            for found, query in ((one, ""), (page, "?board")):
                with phone(table, query) as client:
                    found.append(p95(delays(line, [client], cards)))
            with ExitStack() as leaving:
                began = time.monotonic()
                stalled = [
                    leaving.enter_context(phone(table, "?board", stalled=True)) for _ in range(5)
                ]
                with phone(table) as client:
                    delays(line, [client], cards, 40)
                assert all(table_side(table, connection) > 10_000 for connection in stalled)
                watching = [leaving.enter_context(phone(table, "?board")) for _ in range(30)]
                crowd.append(p95(delays(line, watching, cards)))
                if number == ROUNDS - 1:
                    wait_for(lambda: all(table_side(table, c) is None for c in stalled), 120, 0.2)  # noqa: B023
                    dropped.append(time.monotonic() - began)
        streams = [table.stream() for _ in range(200)]
        served = sum(stream.status == 200 for stream in streams)
        polite = sum(stream.status == 503 and "Retry-After" in stream.headers for stream in streams)
        answers = (
            table.request("/healthz").status
            == table.request("/api/taps", {"card": "7H"}).status
            == 200
        )
    # The median of the rounds, so that one disturbed round decides nothing.
    bare, one, page, crowd = map(statistics.median, (bare, one, page, crowd))

    def row(measure, ours, baseline, times, slack):
        holds = ours <= max(times * baseline, baseline + slack)
        target = f"{times}× or +{slack} ms" if times > 1 else f"+{slack} ms"
        return measure, f"{ours:.1f} ms", f"{baseline:.1f} ms", target, holds

    return show(
        "Serial byte to event",
        [
            row("state at one client, p95, against a bare loop", one, bare, 1, 10),
            row("rendered board at one phone, p95, against a bare loop", page, bare, 1, 10),
            row("30 phones and 5 stalled, p95, against one phone", crowd, page, 3, 5),
            (
                "stalled phones dropped after",
                f"{max(dropped):.0f} s",
                "",
                "60 s",
                max(dropped) <= 60,
            ),
            (
                "200 streams asked for",
                f"{served} served, {polite} told to poll",
                "",
                "taps and `/healthz` answer",
                answers and served + polite == 200,
            ),
        ],
    )
