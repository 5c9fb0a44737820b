"""The slips that the table catches for every game: a second tap, a missed tap, a late leaver."""

import random

import pytest

from tablehand.model.errors import TablehandError
from tablehand.table.commands import LeaveOut, Mend, Tap
from tablehand.table.play.mending import preview
from tests.rounds import (
    DEAL,
    EVERY_GAME,
    after,
    game_of,
    legal_game,
    play,
    said,
    scores,
    state_of,
    table_after,
)

THREE = "HORSES FOX OWL BEAR GO "
SAFE = "game:safe FOX GO 4S AS 6S "
EIGHTS = "game:eights FOX OWL GO 7H "


@pytest.mark.parametrize("game", EVERY_GAME, ids=lambda game: game.shelf_id)
def test_a_card_tapped_twice_at_any_point_gives_the_clean_game_or_a_question(game):
    for seed in range(3):
        chance, (start, commands) = random.Random(seed), legal_game(game, seed)
        clean = slipping = start
        for command in commands:
            clean, slipping = after(clean, command), after(slipping, command)
            if command.card != "GO" and not clean.question and chance.random() < 0.6:
                slipping = after(slipping, Tap(command.card))
                assert slipping.match.view == clean.match.view
                if slipping.question and chance.random() < 0.5:
                    slipping = after(slipping, Tap("OOPS"))
                elif slipping.question:  # the next card drops it, but a GO would answer it
                    assert (slipping.asking, game.takes_go) == ("same-card", False)
                    slipping = slipping._replace(question=None)
        assert game_of(state_of(slipping)) == game_of(state_of(clean))


def test_the_card_that_was_shown_for_an_eight_cannot_win_for_the_next_child():
    shown = EIGHTS + "GO 3H 4H 5H 6H 9H 10H JH KH KS KC 3C 8C 5D"
    assert game_of(play(shown + " 5D")) == game_of(play(shown))


@pytest.mark.parametrize(
    "taps", ["game:pairs FOX OWL GO 5H 7D 7D", "game:safe FOX OWL GO 4S AS 6S 4H 6H 2H 2H"]
)
def test_a_repeat_that_could_be_a_move_is_asked_about_and_go_makes_it(taps):
    asked, made = table_after(taps), table_after(taps + " GO")
    assert (asked.asking, made.match.now.moves - asked.match.now.moves) == ("same-card", 1)


def test_the_next_card_drops_the_question():
    assert scores(play("game:pairs FOX OWL GO 5H 7D 7D 8H 8D")) == {"Fox": 0, "Owl": 1}


def test_where_go_is_a_move_no_redo_is_offered():
    assert scores(play("game:round-up FOX OWL GO 9S 3C OOPS OOPS 4D GO")) == {"Fox": 4, "Owl": 0}


LATECOMER = THREE + "2H 4H 5H FROG FROG 6H 7H 8H " + "OOPS " * 6 + "3H "


def test_a_redo_carries_a_latecomer():
    state = play(LATECOMER + "GO")
    assert scores(state) == {"Fox": 2, "Owl": 2, "Bear": 2, "Frog": 1}
    assert state["said"].startswith("Caught up!")


def test_a_change_of_seats_can_be_left_out_of_a_redo():
    assert "Frog" not in scores(play("GO", after(table_after(LATECOMER), LeaveOut(2))))


def test_a_redo_follows_a_change_of_seats_that_was_put_in_late():
    state = play(THREE + "2H 3H 4H 5H OOPS OOPS BEAR BEAR BEAR GO")
    assert scores(state) == {"Fox": 2, "Owl": 2, "Bear": 0}


def test_a_redo_that_stops_at_a_deal_says_how_much_is_left():
    two_days = f"rule:same-prairie PRAIRIE FOX GO {DEAL} {'2S 6S ' * 5} GO 2S 6S "
    state = play(two_days + "OOPS " * 5 + "7S GO")
    assert "5 later steps were not replayed." in state["said"]
    assert "Caught up" not in state["said"]


def test_once_the_code_is_told_neither_oops_nor_a_mend_can_win_the_safe():
    lost = table_after(SAFE + "2H 3H 5H " * 8)
    assert game_of(play("OOPS " * 24 + "4H AH 6H", lost)) == game_of(state_of(lost))
    with pytest.raises(TablehandError, match="no game to mend"):
        after(lost, Mend(3, "4H", remove=True))


def test_a_mend_of_the_safe_is_never_refused_for_what_the_code_is_and_tells_the_new_clue():
    table = table_after(SAFE + "4H AH 2H 3H 5H 2H")
    assert after(table, Mend(5, "6H", remove=True)).phase == "over"
    line = state_of(after(table, Mend(4, "6H", remove=True)))["said"]
    assert "You tried four, six, two. One in place, one elsewhere." in line


def test_crazy_eights_is_mended_by_the_cards_in_each_hand():
    table, mend = table_after(EIGHTS + "3H 4H"), Mend(2, "GO", remove=True)
    assert preview(table, mend).standing == {"KS": 6, "QS": 8}
    assert "Cards in hand: Fox 6, Owl 8." in state_of(after(table, mend))["said"]


def test_the_box_takes_its_own_turn_in_round_up():
    assert said("game:round-up FOX GO 5S GO 9H FOX").endswith("My turn. Fox, flip for me.")


@pytest.mark.parametrize("game", EVERY_GAME, ids=lambda game: game.shelf_id)
def test_every_line_that_raises_one_players_score_names_them(game):
    table, commands = legal_game(game, seed=1)
    for command in commands:
        before, table = scores(state_of(table)), after(table, command)
        state = state_of(table)
        risen = [name for name, score in scores(state).items() if score > before[name]]
        if len(risen) == 1 and not {"pass", "over"} & {event["id"] for event in state["events"]}:
            assert risen[0] in state["said"].partition("Your turn")[0]
