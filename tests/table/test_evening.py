import pytest

from tablehand.model.errors import TablehandError
from tablehand.table.choosing.seating import REMATCHES_KEPT
from tablehand.table.commands import TapTag
from tests.rounds import (
    DEAL,
    DECK,
    HORSES_WON_BY_OWL,
    after,
    game_of,
    names,
    naming,
    play,
    scores,
    state_of,
    table_after,
)

TWO = "HORSES FOX OWL GO "


def test_the_menu_names_any_card():
    assert play("7h")["said"] == "That is the seven of hearts."


def test_seats_are_taken_once_and_only_as_many_as_fit():
    state = play("PRAIRIE OWL OWL FOX BEAR FROG DUCK")
    assert names(state) == ["Owl", "Fox", "Bear", "Frog"]


def test_changing_the_game_keeps_the_seats_and_go_waits_for_them_to_fit():
    five = "HORSES FOX OWL BEAR FROG DUCK PRAIRIE GO "
    assert (play(five)["phase"], len(play(five)["players"])) == ("seating", 5)
    assert play(five + "OOPS GO")["phase"] == "dealing"
    assert play("HORSES FOX GO")["phase"] == "seating"


def test_oops_with_no_seats_goes_back_to_the_menu():
    assert game_of(play("HORSES FOX OOPS OOPS")) == game_of(play("7H"))


def test_go_with_no_seats_brings_back_the_last_players():
    assert names(play(HORSES_WON_BY_OWL + " PRAIRIE GO")) == ["Fox", "Owl"]
    assert play("PRAIRIE FOX GO PRAIRIE GO HORSES GO")["phase"] == "seating"


def test_the_winner_starts_whoever_else_comes_unless_another_game_came_between():
    assert play(HORSES_WON_BY_OWL + " HORSES FOX OWL GO")["turn"] == "Owl"
    assert play(HORSES_WON_BY_OWL + " HORSES FOX BEAR OWL GO")["turn"] == "Owl"
    assert play(HORSES_WON_BY_OWL + " HORSES BEAR FOX GO")["turn"] == "Bear"
    assert play(HORSES_WON_BY_OWL + " PRAIRIE GO PRAIRIE GO HORSES GO")["turn"] == "Fox"


def test_a_cancelled_game_leaves_the_table_where_it_was():
    assert game_of(play(TWO + "2H OOPS OOPS")) == game_of(play("HORSES FOX OWL"))
    assert game_of(play(HORSES_WON_BY_OWL + " GO OOPS")) == game_of(play(HORSES_WON_BY_OWL))
    assert play(HORSES_WON_BY_OWL + " GO OOPS OOPS")["board"]["cards_left"] == 1


def test_undo_past_the_rematches_kept_ends_at_the_seats():
    games = TWO + "HORSES GO GO " * (REMATCHES_KEPT + 5)
    state = play(games + "OOPS " * (2 * REMATCHES_KEPT + 1))
    assert (state["phase"], names(state)) == ("seating", ["Fox", "Owl"])


def test_undo_after_finish_takes_back_only_the_finishing():
    assert game_of(play(TWO + "2H HORSES GO OOPS")) == game_of(play(TWO + "2H"))


def test_another_card_drops_a_question_and_counts():
    state = play(TWO + "HORSES 2H")
    assert (state["question"], scores(state)["Fox"]) == (None, 1)


def test_an_unknown_tag_drops_a_question_and_costs_no_turn():
    state = state_of(after(table_after(TWO + "HORSES"), TapTag("01:02:03:04")))
    assert game_of(state) == game_of(play(TWO))
    assert "unknown" in state["said"]


@pytest.mark.parametrize("taps", ["7H", "HORSES FOX", TWO, HORSES_WON_BY_OWL])
@pytest.mark.parametrize("answer", ["GO", "OOPS"])
def test_goodnight_keeps_the_game(taps, answer):
    assert play(taps + " GOODNIGHT")["question"] == "goodnight"
    assert game_of(play(f"{taps} GOODNIGHT {answer}")) == game_of(play(taps))


def test_a_token_says_its_score():
    assert play(TWO + "2H FOX")["said"] == "Fox has one horse. Fox leads. Your turn, Owl."


@pytest.mark.parametrize(
    ("taps", "question"),
    [
        ("2H 3H OOPS OOPS 4H", "redo"),
        ("2H 3H OOPS FOX OOPS AS 4H", "redo"),
        ("2H 3H OOPS 4H", None),
        ("2H 3H OOPS OOPS 3H", None),
        ("2H 3H OOPS OOPS 3H 4H", None),
        ("2H 3H OOPS OOPS HORSES GO OOPS 4H", None),
    ],
)
def test_redo_is_offered_after_a_missed_tap_only(taps, question):
    assert play(TWO + taps)["question"] == question


def test_redone_moves_are_taken_back_one_at_a_time():
    assert game_of(play(TWO + "2H 2S OOPS OOPS 4H GO OOPS")) == game_of(play(TWO + "4H 2H"))


def test_redo_asks_nothing_and_stops_at_the_first_illegal_move():
    two = f"PRAIRIE FOX OWL GO {DEAL} "
    state = play(two + "2S 2S GO 5S GO 3C GO OOPS OOPS OOPS OOPS 6S GO")
    assert game_of(state) == game_of(play(two + "6S 2S 2S GO"))


def test_a_name_is_text_and_unique():
    table = after(table_after(TWO), naming("QS", " {who}  <b> "))
    assert play("2H", table)["said"] == "One for Fox! Your turn, {who} <b>."
    for bad in ("", "fox", "x" * 31, "a\x01b"):
        with pytest.raises(TablehandError):
            after(table, naming("QS", bad))


def test_a_game_names_the_cards_that_it_lacks_and_starts_all_the_same():
    deck = {uid: card for uid, card in DECK.items() if card not in ("JH", "AS")}
    table = table_after("")._replace(deck=deck)
    assert "Not enrolled: jack of hearts." in play("HORSES", table)["said"]
    state = play(TWO, table)
    assert (state["phase"], "jack of hearts" in state["said"]) == ("playing", True)
    assert "enrolled" not in play(TWO + "2H", table)["said"]
