"""Damage is small, and always said."""

import random
import shutil
from contextlib import closing

import pytest

from tablehand.cli import main
from tablehand.model.errors import TablehandError
from tablehand.storage.database import Damaged
from tablehand.storage.safety.backups import write_backup, write_daily_copy
from tablehand.storage.safety.scratch import PAGE_SIZE
from tablehand.table import commands
from tests.rounds import (
    DECK,
    GAMES,
    HORSES_WON_BY_OWL,
    LANGUAGES,
    PRAIRIE_WON_BY_FOX,
    game_of,
    naming,
    play,
    scores,
    state_of,
)
from tests.running import wait_for
from tests.serving import Site
from tests.storing import (
    FORMAT_1,
    as_after_a_kill,
    fame,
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
from tests.web.reading import restore_copy

EVENING = f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} HORSES FOX OWL GO 2H JS"


def family(folder):
    start = (
        commands.ImportDeck(DECK),
        naming("KS", "Ada"),
        commands.Choose({"voice.volume": 7}),
    )
    return tap(send(opened(folder), *start), EVENING)


def everything(saved):
    table, history = saved.table, history_of(saved)
    games = list(history.every_game())
    return {
        "table": state_of(table) | {"revision": None},
        "behind": game_of(play("OOPS " * 5, table)),
        "deck": table.deck,
        "people": table.roster,
        "settings": table.settings.page,
        "games": games,
        "taps": [history.tap_list(game.id) for game in games],
        "fame": history.hall_of_fame(),
    }


def spoil_score(path):
    flip_bit(path, path.read_bytes().index(b'"score":4') + len('"score":'))


def test_one_changed_bit_in_a_scoreboard_loses_that_game_alone(data, tmp_path, capsys):
    with closing(family(data)) as saved:
        before = state_of(saved.table)
    spoil_score(saved.writer.path)
    assert winners(saved) == [None, ["Owl"]]
    assert main(["backup", str(tmp_path / "backup"), "--data", str(data)]) == 0
    assert "could not be read: finished games." in capsys.readouterr().out
    with Site(data) as site:
        assert "could not be read: finished games." in site.state()["device"]["storage"]["damage"]
        assert game_of(site.state()) == game_of(before)
        statuses = [
            site.request(path).status for path in ("/history", "/history/2", "/history.csv")
        ]
        assert statuses == [200] * 3
        daily = wait_for(lambda: list(data.glob("copies/*-daily-*.db")))
    for source in (tmp_path / "backup", *daily):
        restore(other := opened(tmp_path / "other"), source)
        assert (winners(other), other.table.deck) == ([None, ["Owl"]], DECK)
        assert fame(other) == [("Owl", 1, 1), ("Ada", 1, 0)]


def test_one_bad_game_of_format_1_loses_that_game_alone(data):
    path = released_data("finished", data) / "tablehand.db"
    run_sql(path, "UPDATE games SET scoreboard = replace(scoreboard, '{', 'z') WHERE id = 2")
    saved = opened(data)
    assert "finished games" in saved.damage
    assert (winners(saved), saved.table.deck, saved.table.phase) == (
        [["Fox"], None, ["Owl"]],
        DECK,
        "over",
    )


def test_spoilt_pages_lose_only_the_games_on_them(data):
    with closing(saved_after(data, "HORSES FOX OWL " + "GO 2H HORSES GO " * 30)) as saved:
        pass
    whole = bytearray(saved.writer.path.read_bytes())
    lost = set()
    for number in (8, 21):
        start = whole.rindex(b'"number":%d,"players"' % number) // PAGE_SIZE * PAGE_SIZE
        page = whole[start : start + PAGE_SIZE]
        lost |= {game for game in range(31) if b'"number":%d,"players"' % game in page}
        whole[start : start + PAGE_SIZE] = b"\xff" * PAGE_SIZE
    saved.writer.path.write_bytes(whole)
    unreadable = {game.id for game in history_of(opened(data)).every_game() if not game.readable}
    assert {8, 21} <= unreadable <= lost


def test_a_spoilt_write_ahead_log_is_noticed_and_the_revision_does_not_fall(data, tmp_path):
    saved = saved_after(data, HORSES_WON_BY_OWL)
    write_daily_copy(data, GAMES)
    killed = as_after_a_kill(tap(saved, "GO 2H"), tmp_path / "killed")
    flip_bit(killed / "tablehand.db-wal", 5000)
    assert main(["doctor", "--data", str(killed), "--reader", "none", "--voice", "off"]) == 1
    with Site(killed) as site:
        state = site.state()
        assert state["revision"] > saved.table.revision and "forgotten" in state["said"]
        site.restart()
        assert "missing" in site.state()["device"]["storage"]["damage"]
        restore_copy(site, "offered")
        assert (site.state()["winners"], site.state()["device"]["storage"]) == (
            ["Owl"],
            {"ok": True},
        )
        assert site.state()["revision"] > state["revision"]


def test_a_database_that_went_while_the_table_was_off_is_missed(data):
    saved = family(data)
    write_daily_copy(data, GAMES)
    saved.close()
    saved.writer.path.unlink()
    again = opened(data)
    assert ("has gone" in again.damage, again.notice) == (True, "data-lost")
    assert again.good_copy and again.table.revision > saved.table.revision


INTERFERENCE = {
    "removed": lambda data, old: (data / "tablehand.db").unlink(),
    "log removed": lambda data, old: (data / "tablehand.db-wal").unlink(),
    "folder removed": lambda data, old: shutil.rmtree(data),
    "swapped": lambda data, old: old.replace(data / "tablehand.db"),
}


@pytest.mark.parametrize("harm", INTERFERENCE)
@pytest.mark.parametrize("noticed_by", ["a tap", "the beat"])
def test_a_file_that_goes_under_the_running_table_is_saved_anew(data, tmp_path, harm, noticed_by):
    old = saved_after(tmp_path / "old", "PRAIRIE")
    old.close()
    saved = family(data)
    before = everything(saved)
    INTERFERENCE[harm](data, old.writer.path)
    tap(saved, "3H OOPS") if noticed_by == "a tap" else saved.watch()
    assert "saved anew" in saved.damage
    after = everything(opened(as_after_a_kill(saved, tmp_path / "killed")))
    assert game_of(after.pop("table")) == game_of(before.pop("table"))
    assert after == before


@pytest.mark.parametrize("victim", ["tablehand.db", "tablehand.db-wal"])
def test_a_file_that_is_overwritten_in_place_costs_no_tap(data, tmp_path, victim):
    saved = tap(reopened(family(data)), "3H")
    write_daily_copy(data, GAMES)
    good = saved.copies.todays().read_bytes()
    (data / victim).write_bytes(b"\xff" * 9000)
    with pytest.raises(TablehandError):
        write_daily_copy(data, GAMES)
    tap(saved, "4H")
    assert ("set aside" in saved.damage, saved.good_copy.read_bytes()) == (True, good)
    again = opened(as_after_a_kill(saved, tmp_path / "killed")).table
    assert (scores(state_of(again)), again.deck) == ({"Ada": 2, "Owl": 1}, DECK)


def test_a_file_that_is_only_touched_is_not_damaged(data):
    saved = family(data)
    saved.writer.path.touch()
    assert tap(saved, "3H").damage is None


def test_a_backup_is_refused_rather_than_written_without_its_deck(data, tmp_path):
    with closing(family(data)) as saved:
        pass
    run_sql(saved.writer.path, "UPDATE deck SET crc = 1 WHERE key = 5")
    with pytest.raises(Damaged):
        write_backup(saved.writer.path, tmp_path / "backup", GAMES)
    assert list(tmp_path.iterdir()) == [data]
    again = opened(data)
    assert (len(again.table.deck), "stickers" in again.damage) == (56, True)


def flips(path, count, seed):
    """Mostly in bytes that hold something, and in every part of the header."""
    chance, content = random.Random(seed), path.read_bytes()
    used = [place for place, byte in enumerate(content) if byte]
    places = [*chance.sample(used, count), *chance.sample(range(len(content)), count // 5)]
    return [(place, chance.randrange(8)) for place in (*places, *range(16, 100, 4 + seed))]


@pytest.mark.slow
@pytest.mark.parametrize("victim", ["tablehand.db", "tablehand.db-wal"])
@pytest.mark.parametrize("every", [8, pytest.param(1, marks=pytest.mark.sweep)])
def test_one_flipped_bit_gives_the_same_data_or_a_loss_that_is_said(data, tmp_path, victim, every):
    saved = tap(reopened(family(data)), "3H 4H OOPS")
    if victim == "tablehand.db":
        saved.close()
    before, outcomes = everything(saved), set()
    for place, bit in flips(data / victim, 150, seed=1)[::every]:
        folder = as_after_a_kill(saved, tmp_path / "flipped")
        flip_bit(folder / victim, place, bit)
        try:
            with closing(opened(folder)) as again:
                assert again.table.revision >= saved.table.revision
                assert again.damage or everything(again) == before, (place, bit)
                outcomes.add("said" if again.damage else "same")
                write_backup(tap(again, "5H").writer.path, folder / "backup", GAMES)
        except TablehandError as error:
            assert place in range(60, 64) and "newer" in str(error), (place, bit)
        shutil.rmtree(folder)
    assert "said" in outcomes and (victim.endswith("wal") or "same" in outcomes)


@pytest.mark.slow
@pytest.mark.parametrize("released", [False, True], ids=["today's", "format 1"])
@pytest.mark.parametrize("every", [4, pytest.param(1, marks=pytest.mark.sweep)])
def test_a_backup_with_one_flipped_bit_is_refused_or_restores_the_same(
    data, tmp_path, released, every
):
    sound, flipped, saved = tmp_path / "sound", tmp_path / "flipped", opened(tmp_path / "other")
    if released:
        shutil.copy(FORMAT_1 / "family/backup", sound)
    else:
        write_backup(family(data).writer.path, sound, GAMES)
    restore(saved, sound)
    before, outcomes = everything(saved), set()
    for place, bit in flips(sound, 100, seed=2)[::every]:
        shutil.copy(sound, flipped)
        flip_bit(flipped, place, bit)
        try:
            restore(saved, flipped)
            outcomes.add("restored")
        except TablehandError as error:
            assert "not a sound backup" in str(error) or "newer" in str(error), (place, bit)
            outcomes.add("refused")
        saved = reopened(saved)
        assert (everything(saved), saved.damage) == (before, None), (place, bit)
    assert outcomes == {"restored", "refused"}


def test_the_report_of_damage_can_be_given_in_any_language(data):
    family(data).close()
    (data / "tablehand.db").write_bytes(b"")
    opened(data).close()
    report = LANGUAGES["de"].message(opened(data).damage)
    assert "die Datei ist leer" in report and "Aufkleber" in report and "damaged (" not in report


def test_a_report_that_an_earlier_version_wrote_still_stands(data):
    family(data).close()
    (data / "damage.json").write_text('{"damage": "The database was damaged (it has gone)."}')
    assert opened(data).damage == "The database was damaged (it has gone)."
