"""Data that is old is not damaged."""

import itertools
import os
import shutil
from pathlib import Path

import pytest

from tablehand.games import Refusal
from tablehand.games.registry import Games
from tablehand.model import cards
from tablehand.storage.migrations import MIGRATIONS
from tablehand.storage.migrations.upgrading import UpgradeFailed
from tablehand.storage.safety.backups import write_backup
from tablehand.table import commands
from tests.rounds import (
    DECK,
    GAMES,
    HORSES_GAME,
    HORSES_WON_BY_OWL,
    PRAIRIE_GAME,
    PRAIRIE_WON_BY_FOX,
    game_of,
    naming,
    scores,
    state_of,
)
from tests.serving import Site
from tests.storing import (
    FORMAT_1,
    history_of,
    opened,
    released_data,
    reopened,
    restore,
    run_sql,
    send,
    tap,
    winners,
)

FIRST = FORMAT_1 / "first.backup"


class WithoutTheFarmer(type(HORSES_GAME)):
    revision = 2

    def play(self, state, card):
        return Refusal(self.words.PLAYED_ALREADY()) if card == "KH" else super().play(state, card)


class FoxStartsAhead(type(HORSES_GAME)):
    def view(self, state):
        view = super().view(state)
        return view._replace(scores=(view.scores[0] + 20, *view.scores[1:]))


@pytest.fixture
def add_migration():
    released = list(MIGRATIONS)
    yield lambda sql: MIGRATIONS.append(lambda connection: set(connection.execute(sql)))
    MIGRATIONS[:] = released


def with_rules(game):
    return Games([PRAIRIE_GAME, game()])


def family_after(folder, taps):
    return tap(send(opened(folder), commands.ImportDeck(DECK), naming("KC", "Ada")), taps)


def assert_nothing_else_is_lost(saved, results):
    assert (saved.table.deck, saved.table.person("KC").name, saved.damage) == (DECK, "Ada", None)
    assert winners(saved) == results


@pytest.mark.parametrize(
    "games",
    [with_rules(WithoutTheFarmer), Games([PRAIRIE_GAME])],
    ids=["a step is illegal", "uninstalled"],
)
def test_a_match_that_cannot_go_on_costs_only_that_match(data, tmp_path, games):
    saved = family_after(data, f"{PRAIRIE_WON_BY_FOX} {HORSES_WON_BY_OWL} GO 2H KH 3H")
    write_backup(saved.writer.path, tmp_path / "backup", GAMES)
    revision = saved.table.revision
    saved.close()
    with Site(data, games=games) as site:
        state = site.state()
        assert (state["phase"], state["revision"]) == ("menu", revision + 1)
        assert "cannot go on" in state["said"]
        assert "Dead Horses" in site.request("/history").text
        assert site.request("/history/2").status == site.request("/history/2.taps").status == 200
        site.tap("PRAIRIE")
        assert site.request("/api/restore", (tmp_path / "backup").read_bytes()).status == 200
        assert "cannot go on" in site.state()["said"]
    assert_nothing_else_is_lost(opened(data, games), [["Owl"], ["Fox"]])


@pytest.mark.parametrize("rules", [FoxStartsAhead, WithoutTheFarmer])
def test_a_finished_game_on_the_table_keeps_its_result(data, rules):
    saved = family_after(data, HORSES_WON_BY_OWL)
    before = state_of(saved.table)
    saved.close()
    with Site(data, games=with_rules(rules)) as site:
        for taps in ("7H", "OOPS", "GO OOPS"):
            state = site.tap(taps)
            assert (state["phase"], scores(state), state["winners"]) == (
                "over",
                scores(before),
                ["Owl"],
            )
            assert site.request("/").status == 200
            site.restart()
    saved = opened(data, with_rules(rules))
    assert_nothing_else_is_lost(saved, [["Owl"]])
    assert history_of(saved).frame(1, None) is None


def test_a_released_finished_game_keeps_its_result_too(data):
    class EveryoneWins(type(PRAIRIE_GAME)):
        def winners(self, view):
            return range(len(view.scores))

    saved = opened(released_data("finished", data), Games([EveryoneWins(), HORSES_GAME]))
    assert state_of(saved.table)["winners"] == ["Fox"]


def test_a_game_in_play_goes_on_under_new_rules_and_says_so(data):
    saved = reopened(family_after(data, "HORSES FOX OWL GO 2H"), with_rules(FoxStartsAhead))
    assert (saved.notice, scores(state_of(saved.table))) == ("rules-changed", {"Fox": 21, "Owl": 0})


def test_a_new_animal_finds_the_old_data_sound(data, monkeypatch):
    family_after(data, HORSES_WON_BY_OWL).close()
    monkeypatch.setitem(cards.ANIMALS, "JS", "Hare")
    for saved in map(opened, (data, released_data("family", data.with_name("old")))):
        assert (saved.damage, saved.table.deck, saved.table.person("JS").guest_of) == (
            None,
            DECK,
            "JS",
        )


def test_format_1_opens_whole(tmp_path):
    (tmp_path / "tablehand.db").write_bytes(FIRST.read_bytes())
    saved = opened(tmp_path)
    state = state_of(saved.table)
    assert (state["phase"], state["turn"], scores(state)) == (
        "playing",
        "Owl",
        {"Zoë": 1, "Owl": 1},
    )
    assert (saved.table.deck, saved.table.person("KS").say_as) == (DECK, "Zo-ee")
    assert saved.table.settings.page == {"voice.volume": 40, "table.rules": ["small-prairie"]}
    assert winners(saved) == [["Owl"], ["Zoë"]]
    assert tap(saved, "5H").table.asking == "redo"
    assert winners(tap(saved, "OOPS " * 6)) == [["Owl"], ["Zoë"]]


def test_format_1_names_become_people_whatever_their_case(data):
    saved = opened(released_data("family", data))
    hall = {
        one.name: (one.animal, one.played, one.won, one.alone)
        for one in history_of(saved).hall_of_fame()[None]
    }
    assert hall == {
        "Anna": ("KS", 2, 0, []),
        "Zoë": ("QS", 0, 0, []),
        "Owl": (None, 3, 3, []),
        "Fox": (None, 1, 0, []),
        "Bear": ("KC", 0, 0, [("prairie-rescue", ("small-prairie",), 1)]),
    }
    assert saved.table.person("QS").say_as == "Zo-ee"
    assert saved.table.settings.now.table.story is False


def test_a_later_format_migrates_the_database_and_its_backups(data, add_migration):
    family_after(data, HORSES_WON_BY_OWL).close()

    add_migration("CREATE TABLE later (value)")
    saved = opened(data)
    assert_nothing_else_is_lost(saved, [["Owl"]])
    restore(saved, FIRST)
    assert run_sql(saved.writer.path, "SELECT * FROM later", "PRAGMA user_version") == [(4,)]
    assert winners(saved) == [["Owl"], ["Zoë"]]


@pytest.mark.parametrize(
    "mistake",
    ["CREAT TABLE later (value)", "UPDATE gmaes SET value = 1", "UPDATE deck SET value = '{}'"],
)
def test_a_failed_migration_leaves_the_file_untouched_and_says_so(data, add_migration, mistake):
    family_after(data, HORSES_WON_BY_OWL).close()
    before = {path.name: path.read_bytes() for path in data.iterdir()}
    add_migration(mistake)
    with pytest.raises(UpgradeFailed, match="left untouched"):
        opened(data)
    assert {name: (data / name).read_bytes() for name in before} == before
    assert not list(data.glob("*partial*")) + list(data.glob("copies/*"))


class PowerCut(BaseException):
    pass


def test_a_power_cut_at_any_point_of_an_upgrade_loses_nothing(tmp_path, monkeypatch):
    expected = opened(released_data("taken-back", tmp_path / "whole"))
    for fatal in itertools.count():
        folder, moves = released_data("taken-back", tmp_path / str(fatal)), itertools.count()

        def rename(source, target, moves=moves, fatal=fatal):
            if next(moves) == fatal:
                raise PowerCut
            os.rename(source, target)  # noqa: PTH104

        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", rename)
            patch.setattr(Path, "replace", rename)
            try:
                opened(folder)
                break
            except PowerCut:
                pass
        saved = opened(folder)
        assert (game_of(state_of(saved.table)), saved.damage) == (
            game_of(state_of(expected.table)),
            None,
        )
        (original,) = saved.copies.of_kind("original")
        restore(saved, Path(shutil.copy(original, folder / "by itself")))
        assert game_of(state_of(saved.table)) == game_of(state_of(expected.table))
    assert fatal == 6
