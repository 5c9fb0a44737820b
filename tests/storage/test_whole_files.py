"""Every file that the table sets aside is whole by itself, and a restore says if one may not be."""

import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import wait as wait_for_all
from pathlib import Path

import pytest

from tablehand.cli import main
from tablehand.storage.database import reading
from tests.rounds import HORSES_WON_BY_OWL, game_of
from tests.running import tablehand
from tests.storing import (
    FORMAT_2,
    opened,
    released_data,
    restore,
    saved_after,
    tap,
    winners,
)
from tests.web.reading import words
from tests.web.test_recovery import upload

OLD_BACKUP = FORMAT_2 / "finished/backup"
THREE_GAMES = f"{HORSES_WON_BY_OWL} " * 3
MAY_BE_MISSING = "newest changes may be missing"


def winners_in_a_copy_of(file, tmp_path):
    """As on another box, to which only this one file was carried."""
    carried = Path(shutil.copy(file, tmp_path / "carried"))
    restore(other := opened(tmp_path / "other box"), carried)
    return winners(other)


@pytest.mark.slow
def test_a_restore_after_a_power_cut_is_undone_with_the_file_that_it_names(table, data):
    before, results = table.tap(THREE_GAMES), table.request("/history.csv").text
    table.stop(signal.SIGKILL)
    said = tablehand("restore", OLD_BACKUP, "--data", data).stdout
    (replaced,) = data.glob("copies/*-replaced-*")
    assert str(replaced) in said
    table.start()
    assert table.request("/api/restore", replaced.read_bytes()).json.keys() == {"replaced"}
    assert game_of(table.state()) == game_of(before)
    assert table.request("/history.csv").text == results


def test_what_a_restore_replaces_is_whole_although_someone_was_reading_it(data, tmp_path):
    saved = saved_after(data, HORSES_WON_BY_OWL)
    with reading(saved.writer.path):
        before = winners(tap(saved, THREE_GAMES))
        replaced = restore(saved, OLD_BACKUP)
    assert list(data.glob("copies/*")) == [replaced]
    assert winners_in_a_copy_of(replaced, tmp_path) == before


def test_someone_who_reads_the_history_just_after_a_restore_holds_up_no_tap(data):
    restore(saved := opened(data), OLD_BACKUP)
    with reading(saved.writer.path):
        assert tap(saved, "HORSES").table.phase == "seating"


def test_two_files_that_a_release_set_aside_become_one_at_the_next_start(data, tmp_path):
    opened(released_data("undo-restore", data, FORMAT_2))
    (replaced,) = data.glob("copies/*-replaced-*")
    assert winners_in_a_copy_of(replaced, tmp_path) == [["Owl"], ["Fox"], ["Owl"]]


def test_a_power_cut_before_the_old_log_is_removed_does_no_harm(data, tmp_path):
    (log,) = released_data("undo-restore", data, FORMAT_2).glob("copies/*-wal")
    content = log.read_bytes()
    opened(data)
    log.write_bytes(content)
    opened(data)
    (replaced,) = data.glob("copies/*-replaced-*")
    assert winners_in_a_copy_of(replaced, tmp_path) == [["Owl"], ["Fox"], ["Owl"]]


@pytest.mark.slow
@pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])
def test_the_restore_command_takes_a_log_that_lies_beside_the_file(table, tmp_path, running):
    live = saved_after(tmp_path / "live", THREE_GAMES + "PRAIRIE")
    copy = shutil.copytree(live.folder, tmp_path / "stick") / "tablehand.db"
    if not running:
        table.stop()
    said = tablehand("restore", copy, "--data", table.data).stdout
    assert "Restored" in said and MAY_BE_MISSING not in said
    assert len(tablehand("history", "--data", table.data).stdout.splitlines()) == 3


def test_the_restore_command_warns_of_a_copy_that_was_made_without_its_log(data, tmp_path, capsys):
    saved = saved_after(tmp_path / "live", THREE_GAMES)
    copy = shutil.copy(saved.writer.path, tmp_path)
    for source, warned in ((copy, True), (copy, True), (OLD_BACKUP, False)):
        assert main(["restore", str(source), "--data", str(data)]) == 0
        assert (MAY_BE_MISSING in capsys.readouterr().out) == warned


def test_the_page_and_the_api_warn_of_a_copy_that_was_made_without_its_log(site, tmp_path):
    saved = saved_after(tmp_path / "live", THREE_GAMES)
    copy = saved.writer.path.read_bytes()
    (note,) = site.request("/api/restore", copy).json["notes"]
    assert MAY_BE_MISSING in note
    assert MAY_BE_MISSING in words(site, upload(site, copy).headers["Location"])
    backup = OLD_BACKUP.read_bytes()
    assert MAY_BE_MISSING not in words(site, upload(site, backup).headers["Location"])


def test_a_finished_game_can_be_read_in_the_middle_of_a_restore(site, monkeypatch):
    site.tap(HORSES_WON_BY_OWL)
    rename, readings = Path.rename, []

    def rename_slowly(source, target):
        """A phone asks for the game after each file has been moved."""
        rename(source, target)
        readings.append(phones.submit(site.request, "/history/1"))
        wait_for_all(readings, timeout=0.1)  # it may rightly have to wait for the whole swap

    with ThreadPoolExecutor() as phones:
        monkeypatch.setattr(Path, "rename", rename_slowly)
        assert site.request("/api/restore", OLD_BACKUP.read_bytes()).status == 200
    assert {reading.result().status for reading in readings} == {200}
