import json
import os
import signal
import socket
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from tablehand.model.errors import Unavailable
from tablehand.runtime import dispatcher
from tablehand.runtime.queue import JobQueue
from tablehand.runtime.requests import ButtonPress
from tablehand.system.watchdog import Watchdog
from tablehand.table.commands import Tap
from tests.fakes.pi import with_modules, with_program, with_rc522
from tests.fakes.speaker import BYTES_A_SECOND, FakeSpeaker
from tests.outputs.listening import samples_of
from tests.rounds import DEAL, UIDS, game_of, scores
from tests.running import Table, import_deck, serial_spec, tablehand, uid_line, wait_for

pytestmark = pytest.mark.slow

TWO = "HORSES FOX OWL GO "


def test_a_killed_table_resumes_just_where_it_was(table):
    state = table.tap(TWO + "2H 3H OOPS OOPS")
    table.restart()
    assert table.state() == state
    assert table.tap("4H")["question"] == "redo"


@pytest.mark.parametrize("asked", ["HORSES", "GOODNIGHT", "GOODNIGHT GO", "BEAR"])
def test_a_restart_drops_a_question_and_says_whose_turn_it_is(site, asked):
    revision = site.tap(TWO + asked)["revision"]
    for _ in range(2):
        site.restart()
        state = site.state()
        assert (state["question"], state["said"], state["revision"]) == (
            None,
            "Your turn, Fox.",
            revision + 1,
        )


def test_another_day_is_still_asked_after_a_restart(table):
    table.tap(f"PRAIRIE FOX GO {DEAL}" + " 2S 6S" * 5 + " PRAIRIE")
    table.restart()
    assert table.state()["question"] == "another-day"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_it_cleanly_with_streams_open(table, how):
    with table.stream():
        assert (table.stop(how), table.errors) == (0, "")


def test_it_says_plainly_what_reader_it_found(data, tmp_path):
    for version, found, phase in ((0x00, "no RC522 found", "menu"), (0x92, "RC522", "enrolling")):
        with Table(data, env=with_rc522(tmp_path, version), reader=None) as table:
            assert found in table.output
            assert table.state()["phase"] == phase
            assert [reader["spec"] for reader in table.state()["device"]["readers"]] == ["rc522"]


def test_a_resting_card_counts_once_and_noise_and_unplugging_touch_nothing(data, line):
    import_deck(data)
    with Table(data, "--reader", f"serial:{line.path}?settle=0&gone_after=30") as table:
        table.wait_for_reader()
        revision = table.send(line, TWO)["revision"]
        line.send(uid_line("2H") * 20 + b"\x00\xff garbage\r\n" + uid_line("3H"))
        state = wait_for(lambda: scores(state := table.state())["Owl"] and state)
        assert state["revision"] == revision + 2
        line.unplug()
        table.wait_for_reader(ok=False)
        assert table.request("/healthz").status == 200
        line.plug()
        table.wait_for_reader()
        assert table.send(line, "4H")["revision"] == revision + 3


def test_a_deck_is_enrolled_with_no_screen_across_a_restart(data, line):
    with Table(data, "--reader", serial_spec(line)) as table:
        for count in range(57):
            if count == 20:
                table.restart()
                assert table.request("/").text.count('mini have"') == 20
            table.wait_for_reader()
            state = table.state()
            assert (state["phase"], state["enrolling"]["done"]) == ("enrolling", count)
            table.send(line, state["enrolling"]["card"])
        assert scores(table.send(line, TWO + "2H")) == {"Fox": 1, "Owl": 0}


def test_an_rdm6300s_invented_frame_enrols_nothing(data, line):
    with Table(data, "--reader", f"rdm6300:{line.path}?settle=0") as table:
        table.wait_for_reader()
        line.send(b"\x02000000078F88\x03")
        table.after(lambda: line.send(b"\x0261008EB2F9A4\x03" * 5))
        table.after(lambda: line.send(b"\x020C000621A58E\r\n\x03"))
        rows = table.request("/api/deck").text.split()[1:]
        assert rows == ["GO,61:00:8E:B2:F9", "OOPS,0C:00:06:21:A5"]


def test_two_readers_feed_one_table(data, line, tmp_path):
    import_deck(data)
    with (
        closing(type(line)(tmp_path / "floor")) as floor,
        Table(data, "--reader", serial_spec(line), "--reader", serial_spec(floor)) as table,
    ):
        table.wait_for_reader()
        table.send(line, TWO + "2H")
        assert scores(table.send(floor, "3H")) == {"Fox": 1, "Owl": 1}


def test_the_log_holds_cards_and_not_stickers(table, data):
    import_deck(data)
    table.request("/api/taps", {"uid": UIDS["HORSES"]})
    with closing(sqlite3.connect(data / "tablehand.db")) as connection:
        log = connection.execute("SELECT * FROM log").fetchall()
    assert [row[:2] for row in log] == [(1, "ImportDeck"), (2, "Tap")]
    assert json.loads(log[1][2]) == {"command": "Tap", "card": "HORSES"}


def test_goodnight_powers_off_an_installed_box_only(tmp_path):
    def box(name, **env):
        (tmp_path / name).mkdir()
        program = with_program(tmp_path / name, "systemctl", f'echo "$@" > {tmp_path / name}/ran')
        return Table(tmp_path / name / "data", env={**program, **env})

    with box("laptop") as laptop, box("pi", TABLEHAND_POWER_OFF="1") as pi:
        state = laptop.tap(TWO + "2H")
        assert game_of(laptop.tap("GOODNIGHT GO")) == game_of(state)
        time.sleep(0.5)  # a head start, in which the laptop would switch off first
        pi.tap("GOODNIGHT GO")
        wait_for(
            lambda: (
                (tmp_path / "pi/ran").exists() and (tmp_path / "pi/ran").read_text() == "poweroff\n"
            )
        )
        assert not (tmp_path / "laptop/ran").exists()


@pytest.fixture
def systemd(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify:
        notify.bind("")  # an abstract address
        notify.settimeout(20)
        address = "@" + notify.getsockname()[1:].decode()
        yield notify, {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "150000"}


def test_systemd_hears_of_readiness_and_then_gets_pings(data, systemd):
    notify, env = systemd
    with Table(data, env=env):
        assert [notify.recv(99) for _ in range(4)] == [b"READY=1"] + [b"WATCHDOG=1"] * 3


def test_the_table_is_ready_before_its_page_and_ends_if_that_cannot_load(data, systemd, tmp_path):
    notify, env = systemd
    env = os.environ | env | with_modules(tmp_path, flask="raise ImportError('no page today')")
    done = tablehand("run", "--data", data, "--port=0", "--reader=none", "--voice=off", env=env)
    assert (notify.recv(99), done.returncode) == (b"READY=1", 1) and "no page today" in done.stderr


def test_a_new_box_says_where_its_page_is_until_a_phone_is_paired(data, systemd, tmp_path):
    def listen(table, speaker):
        """What the speaker plays after the welcome, which a phone gets too."""
        welcome = samples_of(table.request("/api/audio").body)
        wait_for(lambda: welcome in speaker.samples and not speaker.playing)
        return speaker.samples.partition(welcome)[2].strip(b"\0")

    with FakeSpeaker(tmp_path, speed=8) as speaker:
        (settings := tmp_path / "settings.toml").write_text("[voice]\nvolume = 100")
        voice = ("--voice", "espeak", "--audio-device", speaker.device, "--config", settings)
        with Table(data, *voice, env=systemd[1]) as table:
            assert len(listen(table, speaker)) > 4 * BYTES_A_SECOND
            assert "ready" not in table.state()["said"]
            table.request(f"/?code={table.code}", control=False)
        speaker.clear()
        with Table(data, *voice, env=systemd[1]) as table:
            assert listen(table, speaker) == b""


def test_a_stuck_queue_stops_the_pings_and_turns_callers_away(systemd, monkeypatch):
    notify, env = systemd
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    queue = JobQueue(watchdog := Watchdog(), beat=1, patience=0.5)
    watchdog.ready()
    assert notify.recv(99) == b"READY=1"
    stuck, released, handled = threading.Event(), threading.Event(), []

    def get_stuck():
        handled.append("first")
        stuck.set()
        released.wait()

    (thread := threading.Thread(target=queue.run, args=(list,), daemon=True)).start()
    assert notify.recv(99) == b"WATCHDOG=1"
    queue.post(get_stuck)
    stuck.wait()
    notify.settimeout(0.5)
    with pytest.raises(TimeoutError):
        for _ in range(100):
            notify.recv(99)
    with pytest.raises(Unavailable):
        queue.call(lambda: handled.append("second"))
    assert not queue.responsive
    released.set()
    notify.settimeout(20)
    assert notify.recv(99) == b"WATCHDOG=1"
    queue.stop()
    thread.join()
    assert handled == ["first"]


def test_a_second_go_by_hand_within_two_seconds_of_one_that_was_a_move_changes_nothing(
    site, monkeypatch
):
    def hands_after(request):
        return site.app.dispatcher.send(request).state.board["hands"]

    site.request("/api/taps", {"game": "eights"})
    site.tap("FOX OWL GO 7H")
    monkeypatch.setattr(dispatcher, "BETWEEN_TWO_GOS", 3600)
    assert [hands_after(ButtonPress("GO")) for _ in range(2)] == [[8, 7], [8, 7]]
    assert hands_after(Tap("GO")) == [8, 8]  # a page or a program means it
    monkeypatch.setattr(dispatcher, "BETWEEN_TWO_GOS", 0)
    assert hands_after(ButtonPress("GO")) == [9, 8]
