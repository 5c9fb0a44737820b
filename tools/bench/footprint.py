"""Start-up with years of games, and what an idle table costs."""

import time
from collections import defaultdict
from contextlib import closing

from tablehand.storage import rows
from tablehand.storage.history.recording import recount
from tests.fakes.led_wires import WledController
from tests.fakes.serial_line import SerialLine
from tests.mosquitto import Mosquitto
from tests.processes import bytes_written, cpu_seconds, resident_mb
from tests.rounds import HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX
from tests.running import Table, import_deck, serial_spec
from tests.storing import saved_after
from tools.bench.report import cost_of_page, processor_ms, processor_ms_of, ratio_row, show

RUNS, IDLE_FOR = 11, 20
PINS = {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
VOICE = ("--voice", "espeak", "--audio-device", "null")


def store_games(data, count):
    """Ten are played. The others are copies of them, with their steps and their log."""
    with closing(saved_after(data, f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} " * 5)) as saved:
        db, table = saved.writer.connection, saved.table
        games, steps = list(rows.GAMES.between(db)), list(rows.STEPS.between(db))
        db.execute("BEGIN")
        for copy in range(1, count // 10):
            for key, game in games:
                rows.GAMES.put(db, key + copy * 10, game)
            for key, page in steps:
                rows.STEPS.put(db, key + (copy * 10 << 24), page)
            db.execute(
                "INSERT INTO log SELECT seq + ?1 * ?2, kind, payload FROM log WHERE seq <= ?2",
                (copy, table.revision),
            )
        recount(db)
        db.execute("COMMIT")
        saved.commit(table._replace(revision=table.revision * count // 10))


def start_up(folder, command, line):
    """All in processor time."""
    times = defaultdict(list)
    imports = [command[0].with_name("python"), "-c", "import flask, gpiozero, serial"]
    for count in (10, 10_000):
        store_games(folder / str(count), count)
    for _ in range(RUNS):
        times["imports"].append(processor_ms_of(imports))
        for count in (10, 10_000):
            options = (folder / str(count), "--reader", serial_spec(line), *VOICE)
            with Table(*options, command=command, env=PINS) as table:
                times["ready", count].append(processor_ms(table.process.pid))
    with (
        Table(folder / "10", command=command) as few,
        Table(folder / "10000", command=command) as many,
    ):
        assert "Game 10000:" in many.request("/history").text
        time.sleep(5)  # for the check of the database that follows a start
        for _ in range(RUNS):
            for count, table in ((10, few), (10_000, many)):
                times["history", count].append(cost_of_page(table, "/history"))
    pairs = [
        ("start to ready, 10,000 games against 10", ("ready", 10_000), ("ready", 10), 1.2),
        ("history page, 10,000 games against 10", ("history", 10_000), ("history", 10), 1.2),
        ("start to ready, against importing its three libraries", ("ready", 10), "imports", 2),
    ]
    return [ratio_row(name, times[ours], times[base], limit) for name, ours, base, limit in pairs]


def with_network(data, broker, wled):
    lights = f'\n[lights]\nwled = "{wled.address}"\nshape = "panel"\n'
    (data / "settings.toml").write_text(broker.settings() + lights)
    return data


def idle(data, command, line):
    import_deck(data, command=command)
    options = ("--reader", serial_spec(line), *VOICE, "--config", data / "settings.toml")
    with (
        closing(Mosquitto(data.with_name("broker"))) as broker,
        closing(WledController()) as wled,
        Table(with_network(data, broker, wled), *options, command=command, env=PINS) as table,
        table.stream("?board"),
    ):
        pid = table.process.pid
        table.wait_for_reader()
        table.send(line, f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} GO")
        for path in ("/", "/history", "/history/1", "/settings", "/api/audio"):
            table.request(path)
        assert table.state()["device"]["mqtt"]["ok"] and wled.pixels
        written = None
        while written != (written := bytes_written(pid)):  # until the voice's cache is full
            time.sleep(3)
        cpu = cpu_seconds(pid)
        time.sleep(IDLE_FOR)
        share, written = (cpu_seconds(pid) - cpu) / IDLE_FOR, bytes_written(pid) - written
        memory = resident_mb(pid)
        table.request("/deck.pdf")
        with_pdf = resident_mb(pid)
    return [
        ("idle, share of a core", f"{share:.2%}", "", "under 1%", share < 0.01),
        ("idle, written to disk", f"{written} bytes", "", "none", written == 0),
        ("resident memory after two games", f"{memory:.1f} MB", "", "64 MB", memory <= 64),
        (
            "the same after a download of the printable deck",
            f"{with_pdf:.1f} MB",
            "",
            "64 MB",
            with_pdf <= 64,
        ),
    ]


def run(folder, command):
    with closing(SerialLine(folder / "reader")) as line:
        return show(
            "Start-up and footprint",
            start_up(folder, command, line) + idle(folder / "idle", command, line),
        )
