"""An erased name stands in no byte of the data folder, and everything else still works."""

import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest

from tablehand.cli import main
from tablehand.model.errors import NotFound
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.storage.database import CannotSave
from tablehand.storage.safety.backups import SETTINGS_COPY, write_backup, write_daily_copy
from tablehand.table.commands import EditPeople, Erase, Mend, MergePeople, PersonEdit
from tests.rounds import (
    GAMES,
    HORSES_WON_BY_OWL,
    names,
    naming,
    scores,
    state_of,
)
from tests.running import Table, wait_for
from tests.storing import (
    FORMAT_1,
    FORMAT_2,
    RELEASED,
    fame,
    files_holding,
    flip_bit,
    history_of,
    opened,
    released_data,
    reopened,
    restore,
    run_sql,
    saved_after,
    send,
    tap,
    winners,
)
from tests.sweeps import sweep

HER_WORDS = ("Philippa", "Pipsqueak", "Filipa", "fill-ip-ah", "Flip-ah")
SHORT_GAME = "HORSES {} GO 2H HORSES GO"


def erase(saved, name):
    return send(saved, Erase("person", saved.table.roster.named(name)))


def yesterday(saved):
    write_daily_copy(saved.folder, GAMES)
    copy = saved.copies.todays()
    copy.rename(copy.with_name(f"{copy.name[:13]}2020-01-01.db"))


def used_box(data):
    """Philippa has had two more names. There are copies of every kind, and a game is in play."""
    saved = send(opened(data), naming("QS", "Pipsqueak", "Flip-ah"), naming("KS", "Benedict"))
    tap(saved, HORSES_WON_BY_OWL)
    yesterday(saved)
    saved.close()
    flip_bit(saved.writer.path, saved.writer.path.read_bytes().rindex(b"2S 3S"))
    saved = send(opened(data), naming("QS", "Philippa", "fill-ip-ah"), naming("KC", "Filipa"))
    tap(saved, SHORT_GAME.format("BEAR FOX"))
    send(saved, MergePeople(*map(saved.table.roster.named, ("Philippa", "Filipa"))))
    backup = data.with_suffix(".backup")
    write_backup(saved.writer.path, backup, GAMES, '[voice.say_as]\nPhilippa = "fill-ip-ah"\n')
    restore(saved, backup)
    tap(saved, "HORSES FOX OWL GO 2H 3H 4H")
    write_daily_copy(data, GAMES)
    PhraseCache(data).put("any voice", "Your turn, Philippa.", b"Philippa, as a sound")
    return saved


def assert_only_she_has_gone(saved):
    assert files_holding(saved.folder, *HER_WORDS) == []
    assert scores(state_of(saved.table)) == {"Benedict": 1, "Owl": 2}
    assert winners(saved) == [["Bear"], ["Owl"]]
    assert fame(saved) == [("Benedict", 2, 0)]
    assert {copy.name.split("-")[1] for copy in saved.copies.of_kind("*")} <= {"daily"}


def test_an_erased_name_is_in_no_byte_of_the_data_folder(data):
    saved = used_box(data)
    holding = " ".join(files_holding(data, *HER_WORDS))
    for place in ("db-wal", "good", "damaged", "replaced", "daily", SETTINGS_COPY):
        assert place in holding
    assert_only_she_has_gone(erase(saved, "Philippa"))
    assert_only_she_has_gone(reopened(saved))


def test_the_fresh_copy_can_be_restored_and_does_not_bring_the_name_back(data):
    saved = erase(used_box(data), "Philippa")
    (copy,) = saved.copies.of_kind("*")
    restore(saved, copy)
    assert winners(saved) == [["Bear"], ["Owl"]] and files_holding(data, *HER_WORDS) == []


def test_oops_a_mend_and_a_rematch_go_on_under_the_animals_name(data):
    saved = tap(send(opened(data), naming("QS", "Philippa")), HORSES_WON_BY_OWL)
    send(saved, Mend(0, remove=True), Mend(25, "2S"))
    saved = reopened(erase(tap(saved, "GO 2H"), "Philippa"))
    assert winners(tap(saved, "OOPS OOPS OOPS OOPS")) == [["Owl"]]
    assert winners(tap(saved, "OOPS 9D")) == [["Owl"]]
    assert names(state_of(tap(saved, "GO").table)) == ["Fox", "Owl"]
    assert (fame(saved), files_holding(data, "Philippa")) == ([("Fox", 1, 0)], [])


def test_each_game_goes_by_the_animal_that_was_played_and_counts_for_nobody(data):
    saved = tap(send(opened(data), naming("KS", "Philippa")), SHORT_GAME.format("FOX OWL"))
    send(saved, EditPeople((PersonEdit(0, "Philippa", animal="QS"),)))
    erase(tap(saved, SHORT_GAME.format("OWL FOX")), "Philippa")
    assert winners(saved) == [["Owl"], ["Fox"]]
    assert fame(saved) == [("Fox", 1, 0), ("Owl", 1, 0)]


def test_an_earlier_name_that_is_now_someone_elses_stays_theirs(data):
    saved = tap(send(opened(data), naming("KS", "Sam")), SHORT_GAME.format("FOX OWL"))
    send(saved, naming("KS", "Philippa"), naming("QS", "Sam"))
    yesterday(tap(saved, "HORSES OWL FOX GO 2S 2H HORSES GO"))
    assert winners(erase(saved, "Philippa")) == [["Sam"], ["Fox"]]
    restore(saved, saved.copies.newest("daily"))
    assert winners(saved) == [["Sam"], ["Fox"]]


def test_a_name_that_only_a_copy_still_has_goes_too(data):
    yesterday(saved := send(opened(data), naming("KS", "Pipsqueak")))
    erase(send(saved, naming("KS", "Philippa")), "Philippa")
    assert files_holding(data, *HER_WORDS) == []


def test_a_name_goes_from_a_record_that_was_renamed_or_merged(data):
    saved = tap(send(opened(data), naming("KS", "Philippa")), SHORT_GAME.format("FOX OWL"))
    send(saved, naming("KS", "Ann"), naming("KC", "Philippa"), MergePeople(0, 2))
    assert (
        files_holding(erase(send(saved, naming("QS", "Philippa")), "Philippa").folder, "Philippa")
        == []
    )


@pytest.mark.parametrize(
    ("recordings", "scene", "name", "words"),
    [
        (FORMAT_1, "family", "Anna", ["Anna"]),
        (FORMAT_1, "family", "Zoë", ["Zoë"]),
        (FORMAT_2, "family", "Anna", ["Anna"]),
        (FORMAT_2, "people", "Emil", ["Emil", "Émile", "émile"]),
        (FORMAT_2, "people", "Benjamin", ["Benjamin", '"Ben"']),
    ],
)
def test_a_name_goes_from_what_a_release_stored(data, recordings, scene, name, words):
    saved = opened(released_data(scene, data, recordings))
    restore(saved, recordings / scene / "backup")
    before, kept = list(history_of(saved).every_game()), saved.copies.of_kind("*")
    assert len(files_holding(data, *words)) > len(kept) > 0
    after = list(history_of(erase(saved, name)).every_game())
    assert files_holding(data, *words) == []
    for old, new in zip(before, after, strict=True):
        assert [one[1:4] for one in old.players] == [one[1:4] for one in new.players]
        assert history_of(saved).frame(new.id, None)


def test_a_result_of_which_only_the_sentence_is_left_names_the_animal(data):
    database = released_data("family", data) / "tablehand.db"
    run_sql(database, "UPDATE games SET scoreboard = replace(scoreboard, 'Owl wins', 'Anna wins')")
    run_sql(database, "UPDATE games SET rules_revision = 99")  # so that it cannot be played again
    assert history_of(erase(opened(data), "Anna")).game(3).result == "Fox wins!"


def test_a_game_goes_from_the_history_the_hall_of_fame_and_the_copies(data):
    saved = saved_after(data, f"{HORSES_WON_BY_OWL} {SHORT_GAME.format('BEAR FOX')}")
    yesterday(saved)
    send(saved, Erase("game", 1))
    assert [game.id for game in history_of(reopened(saved)).every_game()] == [2]
    assert fame(saved) == [("Bear", 1, 1), ("Fox", 1, 0)]
    assert files_holding(data, "JS JC JH") == []
    with pytest.raises(NotFound, match="no finished game number 1"):
        send(saved, Erase("game", 1))


def test_oops_into_an_erased_game_takes_no_other_game_with_it(data):
    saved = saved_after(data, f"{SHORT_GAME.format('BEAR FOX')} {HORSES_WON_BY_OWL}")
    saved = tap(reopened(send(saved, Erase("game", 2))), "OOPS")
    assert (saved.table.phase, winners(saved)) == ("playing", [["Bear"]])
    assert winners(tap(saved, "9D")) == [["Owl"], ["Bear"]]


def test_erasing_everything_leaves_only_the_game_in_play(data):
    saved = reopened(send(used_box(data), Erase("everything")))
    assert files_holding(data, "Benedict", "JS JC JH", *HER_WORDS) == []
    assert (winners(saved), fame(saved)) == ([], [])
    assert scores(state_of(saved.table)) == {"Fox": 1, "Owl": 2}
    assert winners(tap(saved, "HORSES GO")) == [["Owl"]]
    assert reopened(send(saved, Erase("everything"))).table.phase == "menu"


def test_a_database_that_is_found_damaged_meanwhile_is_not_kept(data):
    saved = used_box(data)
    run_sql(saved.writer.path, "UPDATE steps SET crc = 0 WHERE key = (SELECT min(key) FROM steps)")
    assert files_holding(erase(saved, "Philippa").folder, *HER_WORDS) == []


def test_a_full_disk_loses_nothing_and_the_erasing_can_be_asked_for_again(data, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    saved = used_box(data)
    with monkeypatch.context() as disk, pytest.raises(CannotSave, match="No space"):
        disk.setattr(os, "fsync", full)
        erase(saved, "Philippa")
    assert_only_she_has_gone(erase(reopened(saved), "Philippa"))


def has_begun(data):
    return any(data.rglob("*-erased-*"))


def is_killed_while_erasing(data, moment):
    """Erases in a child process, which gets SIGKILL just before its nth change to a file."""
    if (child := os.fork()) == 0:
        changes = count()

        def kill_in_time(event, _):
            changing = ("os.rename", "os.remove", "tempfile.mkstemp", "sqlite3.connect")
            if event in changing and next(changes) == moment:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            saved = opened(data)
            sys.addaudithook(kill_in_time)
            erase(saved, "Philippa")
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


@pytest.mark.slow
@pytest.mark.parametrize("stride", [3, sweep(1)])
def test_a_kill_loses_nothing_else_and_the_next_start_finishes_the_erasing(tmp_path, stride):
    used_box(original := tmp_path / "data").close()
    finished_later = 0
    for moment in count(0, stride):
        data = shutil.copytree(original, tmp_path / str(moment))
        killed = is_killed_while_erasing(data, moment)
        had_begun = has_begun(data) or not files_holding(data, "Philippa")
        with closing(opened(data)) as saved:
            assert (saved.damage, saved.notice) == (None, None)
            assert_only_she_has_gone(saved if had_begun else erase(saved, "Philippa"))
        finished_later += killed and had_begun
        if not killed:
            break
    assert finished_later >= 8 // stride


@pytest.mark.slow
def test_a_running_table_that_is_killed_while_it_erases_finishes_when_it_starts(data):
    used_box(data).close()
    with Table(data) as table, ThreadPoolExecutor() as phone:
        answer = phone.submit(table.request, "/api/erase", {"person": "Philippa", "copies": True})
        wait_for(lambda: has_begun(data) or answer.done(), pause=0)
        table.restart(signal.SIGKILL)
        assert scores(table.state()) == {"Benedict": 1, "Owl": 2}
        assert files_holding(data, *HER_WORDS) == []
    assert_only_she_has_gone(opened(data))


def test_a_restore_with_the_command_finishes_the_erasing_first(tmp_path):
    saved = used_box(original := tmp_path / "data")
    saved.close()
    tries = (shutil.copytree(original, tmp_path / str(moment)) for moment in count())
    data = next(
        one for one in tries if is_killed_while_erasing(one, int(one.name)) and has_begun(one)
    )
    write_backup(saved_after(tmp_path / "other", "HORSES").writer.path, tmp_path / "b", GAMES)
    assert main(["restore", str(tmp_path / "b"), "--data", str(data)]) == 0
    assert files_holding(data, *HER_WORDS) == []


@pytest.mark.parametrize("erased_by", ["this version", "2.1.0"])
def test_a_finished_erasing_never_runs_again_on_other_data(data, erased_by):
    if erased_by == "2.1.0":
        released_data("erased", data, RELEASED / erased_by)
    else:
        erase(send(opened(data), naming("KS", "Ben"), naming("QS", "Zelda")), "Zelda").close()
    for path in (*data.glob("tablehand.db*"), data / "revision"):
        path.unlink()
    saved = send(opened(data), naming("QS", "Ann"))
    assert reopened(saved).table.person("QS").name == "Ann"
