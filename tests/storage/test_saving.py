import json
import os

import msgspec
import pytest
from msgspec.structs import replace

from tablehand.games.match import PAGE
from tablehand.model.errors import TablehandError
from tablehand.storage import rows
from tablehand.storage.database import CannotSave
from tablehand.storage.live.snapshot import ends_with_a_restart
from tablehand.storage.safety.backups import write_backup, write_daily_copy
from tablehand.storage.safety.copies import DAYS_KEPT
from tablehand.table import commands
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import ChooseGame, Tap
from tests.rounds import (
    DEAL,
    DECK,
    EVERY_GAME,
    GAMES,
    HORSES_WON_BY_OWL,
    PRAIRIE_WON_BY_FOX,
    game_of,
    legal_game,
    naming,
    play,
    random_taps,
    scores,
    state_of,
)
from tests.storing import (
    fame,
    history_of,
    opened,
    reopened,
    run_sql,
    saved_after,
    send,
    tap,
    winners,
)

SOLO = f"PRAIRIE BEAR GO {DEAL}"
LOST_DAY = "2S 6S " * 5


def test_every_commit_is_synced_through_a_write_ahead_log(tmp_path):
    connection = saved_after(tmp_path, "HORSES").writer.connection
    assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
    assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_the_log_holds_commands_that_give_the_same_table(tmp_path):
    saved = send(opened(tmp_path), commands.ImportDeck(DECK), naming("KS", "Ada"))
    send(
        tap(saved, "HORSES FOX OWL GO 2H 3H"),
        commands.Mend(1, "JS"),
        commands.Choose({"voice.volume": 5}),
    )
    table = new_table(GAMES)
    for (payload,) in run_sql(saved.writer.path, "SELECT payload FROM log ORDER BY seq"):
        table = apply(table, msgspec.json.decode(payload, type=commands.Command))
    assert state_of(table) == state_of(saved.table)
    assert (table.deck, table.settings.now.voice.volume) == (DECK, 5)


@pytest.mark.parametrize("seed", range(3))
def test_a_restart_at_any_moment_finds_the_table_as_it_was(tmp_path, seed):
    saved = opened(tmp_path)
    for count, (card, _) in enumerate(random_taps(seed, 400)):
        tap(saved, card)
        if count % 9 == 0 and not ends_with_a_restart(saved.table):
            again = opened(tmp_path)
            assert (state_of(again.table), again.notice) == (state_of(saved.table), None)
            assert game_of(play("OOPS " * 5, again.table)) == game_of(
                play("OOPS " * 5, saved.table)
            )


def test_no_sentence_is_stored(tmp_path):
    saved = saved_after(tmp_path, HORSES_WON_BY_OWL + " GO 2H 3H 2S")
    saved.close()
    stored = saved.writer.path.read_bytes()
    assert b"Owl" in stored
    assert [word for word in (b"turn,", b"discard", b"wins") if word in stored] == []


def test_a_mend_is_one_step_for_oops_after_a_restart_too(tmp_path):
    saved = saved_after(tmp_path, HORSES_WON_BY_OWL)
    before = game_of(state_of(saved.table))
    send(saved, commands.Mend(0, remove=True), commands.Mend(25, "2S"))
    assert winners(saved) == [state_of(saved.table)["winners"]] != [["Owl"]]
    saved = tap(reopened(saved), "OOPS")
    assert saved.table.phase == "playing"
    tap(saved, "OOPS")
    assert (game_of(state_of(saved.table)), winners(saved)) == (before, [["Owl"]])


def test_a_result_stands_until_its_game_ends_again(tmp_path):
    saved = saved_after(tmp_path, HORSES_WON_BY_OWL + " GO OOPS")
    assert (winners(saved), fame(saved)) == ([["Owl"]], [("Owl", 1, 1), ("Fox", 1, 0)])
    tap(saved, "OOPS")
    assert (winners(saved), fame(saved)) == ([["Owl"]], [("Owl", 1, 1), ("Fox", 1, 0)])
    tap(saved, "9D " + PRAIRIE_WON_BY_FOX)
    assert winners(saved) == [["Fox"], ["Owl"]]
    assert [game.id for game in history_of(saved).every_game()] == [2, 1]
    assert fame(saved) == [("Fox", 2, 1), ("Owl", 2, 1)]


def test_a_game_in_which_nobody_moved_is_not_recorded(tmp_path):
    saved = saved_after(tmp_path, f"{HORSES_WON_BY_OWL} GO HORSES GO OOPS HORSES GO")
    tap(saved, f"PRAIRIE FOX OWL GO {DEAL} PRAIRIE GO")
    assert (winners(saved), fame(saved)) == ([["Owl"]], [("Owl", 1, 1), ("Fox", 1, 0)])


def test_a_game_alone_is_never_won_but_has_a_best_number_of_days(tmp_path):
    saved = saved_after(tmp_path, f"{SOLO} AS PRAIRIE GO")
    assert (winners(saved), fame(saved)) == ([[]], [])
    for taps, best in [
        (f"{SOLO} {LOST_DAY} GO {DEAL} AS AH AD AC", 2),
        (f"{SOLO} AS AH AD AC", 1),
        ("OOPS AH PRAIRIE GO", 2),
    ]:
        (bear,) = history_of(tap(saved, taps)).hall_of_fame()[None]
        assert (bear.played, bear.won, bear.alone) == (0, 0, [("prairie-rescue", (), best)])


def test_a_person_has_one_row_through_renames_swaps_and_merges(tmp_path):
    saved = saved_after(tmp_path, HORSES_WON_BY_OWL)
    send(
        saved,
        naming("QS", "anna"),
        naming("QS", "Anna"),
        naming("KS", "Ben"),
    )
    assert (fame(saved), winners(saved)) == ([("Anna", 1, 1), ("Ben", 1, 0)], [["Owl"]])
    anna, ben = map(saved.table.roster.named, ("Anna", "Ben"))
    swap = (
        commands.PersonEdit(anna, "Anna", animal="KS"),
        commands.PersonEdit(ben, "Ben", animal="QS"),
    )
    saved = tap(reopened(send(saved, commands.EditPeople(swap))), "OOPS 9D")
    assert (fame(saved), winners(saved)) == ([("Anna", 1, 1), ("Ben", 1, 0)], [["Anna"]])
    send(tap(saved, "HORSES BEAR OWL GO 2H HORSES GO HORSES"), naming("KC", "Annie"))
    send(saved, commands.MergePeople(anna, saved.table.roster.named("Annie")))
    assert fame(reopened(saved)) == [("Anna", 2, 2), ("Ben", 2, 0)]


def test_the_hall_of_fame_shows_a_whole_class(tmp_path):
    pupils = tuple(commands.PersonEdit(None, f"Pupil {number}") for number in range(40))
    assert len(fame(reopened(send(opened(tmp_path), commands.EditPeople(pupils))))) == 40


def test_every_step_of_a_long_game_is_replayed_as_it_was_played(tmp_path):
    day = f"{LOST_DAY} GO {DEAL}"
    saved = saved_after(tmp_path, f"{SOLO} {day * 9} 2S {'OOPS ' * 95}")
    saved = tap(reopened(saved), f"{DEAL} {day * 4} AS AH AD AC")
    history = history_of(saved)
    last = history.frame(1, None).last
    assert (
        last > 3 * PAGE
        and len(run_sql(saved.writer.path, "SELECT key FROM checkpoints")) == last // PAGE
    )
    match = saved.table.match
    while match:
        earlier = match.pop()
        if earlier is None or earlier.now.frames < match.now.frames:
            assert history.frame(1, match.now.frames).match.view == match.view
        match = earlier
    assert json.dumps(play(history.tap_list(1))["board"]) == json.dumps(
        state_of(saved.table)["board"]
    )


def test_a_tap_rewrites_no_more_rows_late_in_a_game_than_early(tmp_path):
    saved = saved_after(tmp_path, SOLO + " 2S 6S 2S")  # hearing a card's fact writes a row, once

    def rows_written(taps):
        before = saved.writer.connection.total_changes
        return tap(saved, taps).writer.connection.total_changes - before

    early = rows_written("6S")
    tap(saved, "2S 6S " * 3 + f"GO {DEAL} {LOST_DAY}" * 8 + f"GO {DEAL} 2S")
    assert rows_written("6S") == early == 3


def test_a_database_that_cannot_grow_takes_nothing_of_a_change(tmp_path):
    saved = saved_after(tmp_path, "HORSES FOX OWL GO")
    saved.writer.connection.execute("PRAGMA max_page_count=1")
    before = saved.table
    with pytest.raises(CannotSave, match="full"):
        send(saved, commands.ImportDeck(DECK))
    assert saved.table is before
    assert (state_of(opened(tmp_path).table), opened(tmp_path).table.deck) == (state_of(before), {})
    assert scores(state_of(reopened(tap(saved, "2H")).table)) == {"Fox": 1, "Owl": 0}


def test_only_the_newest_days_are_kept_whatever_their_dates(tmp_path):
    saved = saved_after(tmp_path, "HORSES")
    for year in range(2010, 2000, -1):
        write_daily_copy(tmp_path, GAMES)
        newest = saved.copies.todays()
        newest.rename(newest.with_name(f"{newest.name[:13]}{year}-01-01.db"))
    years = [path.name[13:17] for path in saved.copies.of_kind("daily")]
    assert years == [str(year) for year in range(2000 + DAYS_KEPT, 2000, -1)]


def test_a_backup_never_overwrites_the_database(tmp_path):
    saved = saved_after(tmp_path, "HORSES")
    os.link(saved.writer.path, tmp_path / "alias")
    with pytest.raises(TablehandError, match="own database"):
        write_backup(saved.writer.path, tmp_path / "alias", GAMES)


def test_nothing_is_stored_that_could_not_be_read_back(data):
    saved = saved_after(data, "HORSES FOX OWL GO 2H")
    before = state_of(saved.table)
    with pytest.raises(TablehandError, match="cannot be stored"):
        saved.commit(saved.table._replace(deck={"not a UID": "2H"}))
    again = reopened(saved)
    assert (state_of(again.table), again.damage) == (before, None)


def test_a_start_that_is_taken_back_after_a_restart_does_not_count_as_heard(data):
    saved = saved_after(data, "HORSES FOX OWL GO")
    opening = saved.table.stories
    assert tap(reopened(saved), "OOPS GO").table.stories == opening != ()


def test_today_has_its_own_games_and_players(data):
    saved = saved_after(data, HORSES_WON_BY_OWL)
    game = rows.GAMES.get(saved.writer.connection, 1)
    rows.GAMES.put(saved.writer.connection, 1, replace(game, finished="2020-01-01 10:00"))
    send(tap(saved, "HORSES BEAR OWL GO 2H HORSES GO HORSES"), naming("KC", "Annie"))
    send(saved, naming("KD", "Anna"))
    anna, annie = map(saved.table.roster.named, ("Anna", "Annie"))
    history = history_of(send(saved, commands.MergePeople(anna, annie)))
    assert [game.id for game in history.older_than(None, 10, today=True)] == [2]
    assert history.played_today() == {anna, saved.table.roster.holders["QS"]}


@pytest.mark.parametrize(
    "abandoning", ["OOPS " * 29, "OOPS OOPS OOPS HORSES GO", "OOPS " * 28 + "HORSES GO"]
)
def test_a_reopened_game_that_is_abandoned_keeps_its_result_and_its_moves(tmp_path, abandoning):
    saved = saved_after(tmp_path, HORSES_WON_BY_OWL)
    before = history_of(saved).game(1), history_of(saved).tap_list(1)
    saved = reopened(tap(saved, f"{abandoning} {PRAIRIE_WON_BY_FOX}"))
    assert (history_of(saved).game(1), history_of(saved).tap_list(1)) == before
    assert winners(saved) == [["Fox"], ["Owl"]]


def test_an_earlier_game_that_ends_again_is_replaced_in_its_own_place(tmp_path):
    saved = saved_after(tmp_path, "HORSES FOX OWL GO 2H HORSES GO GO 2H HORSES GO")
    tap(saved, "OOPS " * 5 + "2S 3H HORSES GO")
    assert (winners(saved), fame(saved)) == ([["Fox"], ["Owl"]], [("Fox", 2, 1), ("Owl", 2, 1)])


@pytest.mark.parametrize("game", EVERY_GAME, ids=lambda game: game.shelf_id)
def test_a_restart_after_any_move_or_oops_gives_the_same_answer_at_the_same_revision(
    game, tmp_path
):
    start, commands = legal_game(game, seed=2, players=2, most=60)
    saved = tap(send(opened(tmp_path), ChooseGame(game.shelf_id)), "FOX OWL GO")
    for number, command in enumerate(commands):
        for one in (command, Tap("OOPS"), command) if number % 7 == 6 else (command,):
            before = state_of(send(saved, one).table)
            if not start.match.view.dealing or number > 36 or number < 6:
                saved = reopened(saved)
                assert state_of(saved.table) == before
    assert saved.table.game.shelf_id == game.shelf_id
    saved.close()
