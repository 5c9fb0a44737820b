import resource
import sqlite3
from contextlib import closing

import pytest

from tests.fakes.pi import ORDINARY_COMMAND
from tests.rounds import HORSES_WON_BY_OWL, game_of, scores
from tests.running import (
    Table,
    assert_refused,
    import_deck,
    serial_spec,
    tablehand,
    uid_line,
    wait_for,
)
from tests.serving import Site
from tests.storing import run_sql
from tests.web.reading import restore_copy

pytestmark = pytest.mark.slow

TWO = "HORSES FOX OWL GO "
ANY_SIZE = resource.RLIM_INFINITY


def assert_cannot_save(table, before):
    answer = table.request("/api/taps", {"card": "3H"})
    assert (answer.status, "Cannot save" in answer.json["error"]) == (503, True)
    state = table.state()
    assert (game_of(state), state["revision"]) == (game_of(before), before["revision"])
    assert ("cannot save" in state["said"], state["device"]["storage"]["ok"]) == (True, False)
    assert table.request("/healthz").status == 503
    assert "Taps do not count" in table.request("/").text


def holds_a_game(copy):
    return run_sql(copy, "SELECT count(*) FROM games") == [(1,)]


def assert_plays_on(table):
    wait_for(lambda: table.request("/healthz").status == 200)
    assert scores(table.tap("3H")) == {"Fox": 1, "Owl": 1}
    table.restart()
    assert scores(table.state()) == {"Fox": 1, "Owl": 1}


def test_a_full_disk_refuses_taps_whole_until_there_is_room(data, line):
    import_deck(data)
    with Table(data, "--reader", serial_spec(line)) as table:
        table.wait_for_reader()
        before = table.tap(TWO + "2H")
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (1000, ANY_SIZE))
        line.send(uid_line("4H"))
        wait_for(lambda: "cannot save" in table.state()["said"])
        assert_cannot_save(table, before)
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (ANY_SIZE, ANY_SIZE))
        assert_plays_on(table)


def test_a_full_disk_still_gives_a_backup(data, tmp_path):
    (settings := tmp_path / "settings.toml").write_text("[voice]\nvolume = 35\n")
    with Table(data, "--config", settings) as table:
        before = table.tap(f"{HORSES_WON_BY_OWL} GO 2H")
        results = table.request("/history.csv").text
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (1000, ANY_SIZE))
        assert_cannot_save(table, before)
        backup = table.request("/api/backup")
        assert backup.status == 200, backup.text
    with Site(tmp_path / "new card") as site:
        assert site.request("/api/restore", backup.body).json.keys() == {"replaced"}
        assert game_of(site.state()) == game_of(before)
        assert site.request("/history.csv").text == results
        assert (site.data / "settings-from-backup.toml").read_text() == settings.read_text()


@pytest.mark.parametrize(
    "stopped_by", [pytest.param(15, marks=pytest.mark.sweep), 9], ids=["clean stop", "power cut"]
)
def test_a_table_that_starts_on_a_read_only_disk_shows_its_game_and_recovers(data, stopped_by):
    with Table(data, command=ORDINARY_COMMAND) as table:
        before = table.tap(TWO + "2H")
        table.stop(stopped_by)
        modes = {path: path.stat().st_mode for path in (data, *data.iterdir())}
        for path, mode in modes.items():
            path.chmod(mode & 0o555)
        table.start()
        assert_cannot_save(table, before)
        assert table.request("/api/backup").status == 200
        for path, mode in modes.items():
            path.chmod(mode)
        assert_plays_on(table)


@pytest.mark.parametrize(
    "harm",
    [
        pytest.param(lambda whole: b"", marks=pytest.mark.sweep),
        pytest.param(lambda whole: whole[:50], marks=pytest.mark.sweep),
        lambda whole: whole[: len(whole) // 2],
        pytest.param(lambda whole: b"not a database" * 2000, marks=pytest.mark.sweep),
        pytest.param(
            lambda whole: whole[:4096] + b"\xaa" * (len(whole) - 4096), marks=pytest.mark.sweep
        ),
    ],
    ids=["emptied", "header only", "halved", "overwritten", "pages overwritten"],
)
def test_a_damaged_database_is_set_aside_and_the_last_good_copy_offered(data, harm):
    import_deck(data)
    with Table(data) as table:
        good = table.tap(HORSES_WON_BY_OWL)
        wait_for(lambda: any(map(holds_a_game, data.glob("copies/*-daily-*.db"))))
        last = table.tap("GO 2H")
    (data / "tablehand.db").write_bytes(damaged := harm((data / "tablehand.db").read_bytes()))
    assert_refused(tablehand("deck", "export", "--data", data), "damaged")
    with Table(data) as table:
        assert "set aside" in table.errors
        assert [path.read_bytes() for path in data.glob("copies/*-damaged-*.db")] == [damaged]
        assert table.tap("PRAIRIE")["revision"] > last["revision"]
        table.restart()
        assert "Restore that copy" in table.request("/").text
        restore_copy(table, "offered")
        assert game_of(table.state()) == game_of(good)
        assert "Restore that copy" not in table.request("/").text


def test_a_database_from_a_newer_version_is_refused_untouched(data):
    import_deck(data)
    with closing(sqlite3.connect(data / "tablehand.db")) as connection:
        connection.execute("PRAGMA user_version=99")
    before = (data / "tablehand.db").read_bytes()
    run = ("run", "--reader", "none", "--host", "127.0.0.1", "--port", 0)
    for command in (run, ("history",), ("backup", data / "saved")):
        assert_refused(tablehand(*command, "--data", data), "newer")
    assert_refused(tablehand("restore", data / "tablehand.db", "--data", data / "other"), "newer")
    assert (data / "tablehand.db").read_bytes() == before


def test_damage_deep_in_a_large_database_is_found_in_the_background(data):
    with Table(data) as table:
        before = table.tap(TWO + "2H")
    with closing(sqlite3.connect(data / "tablehand.db", isolation_level=None)) as connection:
        connection.execute("INSERT INTO log VALUES (0, 'tap', zeroblob(3000000))")
    with (data / "tablehand.db").open("r+b") as file:
        file.seek(1_000_000)
        file.write(b"\xff" * 20_000)
    with Table(data) as table:
        assert "set aside" in wait_for(lambda: table.state()["device"]["storage"].get("damage"))
        assert game_of(table.state()) == game_of(before)
        assert_plays_on(table)
