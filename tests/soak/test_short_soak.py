import pytest

from tools.soak import kills, marathon, replugs, upgrades, walk

pytestmark = pytest.mark.slow


def test_no_answered_tap_is_lost_to_a_kill(tmp_path, line):
    assert kills.run(tmp_path, line, 20)["answered changes"] > 20


def test_three_random_evenings_of_taps_phones_restores_and_restarts(tmp_path, line):
    wanted = {"/people", "/moves", "restores", "restarts", "erasings", "picks", "resets"}
    assert walk.run(tmp_path, line, 3).keys() >= wanted | {"restored copies", "edits on two phones"}


def test_a_kill_during_an_upgrade_loses_nothing(tmp_path, line):
    killed = upgrades.run(tmp_path, line, 4)
    assert f"killed {upgrades.COPYING}" in killed
    assert killed.keys() & {f"killed {upgrades.SWAPPING}", f"killed {upgrades.SWAPPED}"}


def test_replugging_under_a_jumping_clock_moves_nobody_and_leaks_nothing(tmp_path, line):
    assert replugs.run(tmp_path, line, 10).keys() == {"threads", "open files"}


def test_a_long_stream_of_taps_ends_where_replay_does(tmp_path, line):
    assert len(marathon.run(tmp_path, line, 1000)) == 10
