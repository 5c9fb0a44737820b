"""A backup is a promise."""

import json
import shutil
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tablehand.cli import main
from tablehand.model.errors import TablehandError
from tablehand.model.uids import Tag
from tablehand.runtime import requests
from tablehand.settings import Layers, parse_settings
from tablehand.storage.safety import backups
from tablehand.table.commands import Announce, ImportDeck
from tests.rounds import DECK, GAMES, HORSES_WON_BY_OWL, UIDS, game_of, state_of
from tests.running import wait_for
from tests.serving import SHORT_WAITS, Site
from tests.storing import FORMAT_1, opened, restore, run_sql, saved_after, send, tap, winners
from tests.web.reading import restore_copy

FIRST = FORMAT_1 / "first.backup"


@pytest.fixture
def backup(tmp_path):
    with closing(
        tap(send(opened(tmp_path / "source"), ImportDeck(DECK)), HORSES_WON_BY_OWL)
    ) as saved:
        backups.write_backup(saved.writer.path, tmp_path / "backup", GAMES)
    return tmp_path / "backup"


def assert_refused_harmlessly(data, bad):
    saved = saved_after(data, "PRAIRIE BEAR")
    with pytest.raises(TablehandError, match="not a sound backup"):
        restore(saved, bad)
    assert state_of(opened(data).table) == state_of(saved.table)
    assert not list(data.glob("*partial*"))


@pytest.mark.parametrize(
    "change",
    [
        "DROP TABLE games",
        "CREATE TRIGGER t AFTER INSERT ON log BEGIN DELETE FROM games; END",
        "UPDATE games SET scoreboard = '[]'",
        """UPDATE games SET scoreboard = replace(scoreboard, 'score": ', 'score": 1e999, "": ')""",
        f"UPDATE kept SET value = json_set(value, '$.revision', {2**63 - 1}) WHERE name GLOB 'ev*'",
        "UPDATE deck SET card = 'ZZ'",
        "UPDATE kept SET value = '{}' WHERE name = 'evening'",
        """UPDATE kept SET value = '{"volume": "loud"}' WHERE name = 'choices'""",
        "PRAGMA application_id=7",
    ],
)
def test_restore_checks_a_file_of_format_1_first(data, tmp_path, change):
    (bad := tmp_path / "bad").write_bytes(FIRST.read_bytes())
    run_sql(bad, change, "DELETE FROM kept WHERE name = 'checksum'")
    assert_refused_harmlessly(data, bad)


@pytest.mark.parametrize(
    ("table", "field", "value"),
    [
        ("kept", "revision", 2**63 - 1),
        ("kept", "revision", 2**53),
        ("kept", "next_number", 2**36),
        ("games", "score", "1e999"),
    ],
)
def test_an_impossible_number_is_refused_whatever_its_checksum(data, backup, table, field, value):
    ((text,),) = run_sql(backup, f"SELECT value FROM {table} WHERE key = 1")
    start = text.index(f'"{field}":')
    text = f'{text[:start]}"{field}":{value}{text[text.index(",", start) :]}'
    crc = zlib.crc32(f"{table} 1 {text}".encode())
    run_sql(backup, f"UPDATE {table} SET value = '{text}', crc = {crc} WHERE key = 1")
    assert json.loads(text)
    assert_refused_harmlessly(data, backup)


def test_backup_and_restore_have_the_same_limit(data, backup, tmp_path, monkeypatch):
    saved = opened(data)
    restore(saved, backup)
    monkeypatch.setattr(backups, "SIZE_LIMIT", 10_000)
    with pytest.raises(TablehandError, match="at most 10 kB"):
        restore(saved, backup)
    with pytest.raises(TablehandError, match="at most 10 kB"):
        backups.write_backup(saved.writer.path, tmp_path / "other", GAMES)
    assert not (tmp_path / "other").exists()


@pytest.mark.slow
def test_a_backup_of_over_100_megabytes_restores(data, backup, tmp_path):
    run_sql(backup, "INSERT INTO log VALUES (0, 'Tap', zeroblob(101000000))")
    assert main(["restore", str(backup), "--data", str(data)]) == 0
    assert main(["backup", str(backup), "--data", str(data)]) == 0
    assert (backup.stat().st_size > 100_000_000, winners(opened(data))) == (True, [["Owl"]])


def spoil_deep_inside(path):
    run_sql(path, "INSERT INTO log VALUES (0, 'Tap', zeroblob(3000000))")
    with path.open("r+b") as file:
        file.seek(1_000_000)
        file.write(b"\xff" * 20_000)


@pytest.mark.parametrize(
    "harm",
    [
        spoil_deep_inside,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"not a database" * 2000),
        lambda path: path.unlink(),
        lambda path: run_sql(path, "PRAGMA user_version=99"),
    ],
    ids=["a spoilt page", "emptied", "overwritten", "gone", "newer"],
)
def test_a_sound_backup_restores_whatever_state_the_database_is_in(data, backup, harm):
    with closing(saved_after(data, "PRAIRIE " * 50)) as saved:
        pass
    harm(saved.writer.path)
    assert main(["restore", str(backup), "--data", str(data)]) == 0
    again = opened(data)
    assert (winners(again), again.damage, again.table.revision > 50) == ([["Owl"]], None, True)


def test_a_running_table_restores_over_damage_that_it_has_not_noticed(data, backup):
    saved_after(data, "PRAIRIE").close()
    spoil_deep_inside(data / "tablehand.db")
    with Site(data, waits=SHORT_WAITS._replace(check_after=60)) as site:
        assert site.request("/api/restore", backup.read_bytes()).status == 200
        assert site.state()["winners"] == ["Owl"]


def test_a_restore_is_one_step_that_can_be_undone(site, backup):
    before = site.tap("PRAIRIE FOX GO 2H")
    replaced = site.request("/api/restore", backup.read_bytes()).json["replaced"]
    restored = site.state()
    site.restart()
    assert main(["restore", replaced, "--data", str(site.data.with_name("other"))]) == 0
    restore_copy(site, "replaced")
    assert game_of(site.state()) == game_of(before) != game_of(restored)
    assert before["revision"] < restored["revision"] < site.state()["revision"]


def test_a_tap_meant_for_the_old_table_does_not_reach_the_new_one(site, backup):
    with backups.prepared(backup, site.data, GAMES, Layers()) as prepared:
        assert site.tap("PRAIRIE")["phase"] == "seating"  # the slow part holds nothing up
        assert site.request("/healthz").status == 200
        with site.queue_held():
            site.app.queue.post(lambda: site.app.saved.restore(prepared))
            site.app.queue.post(lambda: site.app.dispatcher.carry_out(Announce("restarted")))
            site.app.dispatcher.post(Tag(UIDS["OOPS"], may_be_phone=True))
            site.app.dispatcher.post(requests.ButtonPress("OOPS"))
        wait_for(lambda: site.state()["phase"] == "over")
        assert site.tap("7H")["phase"] == "over"
    assert site.tap("OOPS")["phase"] == "playing"


@pytest.mark.parametrize("kind", ["zip", "gztar", "bztar", "xztar"])
def test_a_backup_that_was_packed_is_refused_with_the_advice_to_unpack_it(site, backup, kind):
    packed = shutil.make_archive(backup, kind, backup.parent, backup.name)
    answer = site.request("/api/restore", Path(packed).read_bytes())
    assert (answer.status, "Unpack it" in answer.json["error"]) == (400, True)


@pytest.mark.parametrize(
    "line",
    [
        '# url = "mqtt://table:hunter2@host"',
        "# password: hunter2",
        "# password = hunter2",
        'topic = "den" # mosquitto_sub -u table -P hunter2',
        """# It's "hunter2""",
        'password = "#hunter2" # or was it hunter2?',
    ],
)
def test_a_backup_holds_no_password_wherever_it_stands(data, backup, tmp_path, capsys, line):
    settings = tmp_path / "settings.toml"
    settings.write_text(f'[mqtt]\nuser = "table #1"\n{line}\n[voice]\nvolume = 35\n')
    options = ["--data", str(tmp_path / "source"), "--config", str(settings)]
    assert main(["backup", str(backup), *options]) == main(["restore", str(backup), *options]) == 0
    assert b"hunter2" not in backup.read_bytes()
    assert "differs" not in capsys.readouterr().out
    kept = parse_settings((tmp_path / "source/settings-from-backup.toml").read_text())
    assert (kept.mqtt.user, kept.voice.volume) == ("table #1", 35)


def test_the_settings_of_an_earlier_backup_are_not_taken_for_a_later_ones(data, backup, capsys):
    assert main(["restore", str(FORMAT_1 / "family/backup"), "--data", str(data)]) == 0
    assert "differs" in capsys.readouterr().out
    assert main(["restore", str(backup), "--data", str(data)]) == 0
    assert "differs" not in capsys.readouterr().out
