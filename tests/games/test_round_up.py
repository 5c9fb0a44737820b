"""Round-up, played as a family would."""

import pytest

from tablehand.games.round_up.rules import RoundUp
from tablehand.inputs.practice import faces
from tablehand.testing import check_game
from tests.rounds import game_of, play, said, scores, table_after

TWO, ALONE = "game:round-up FOX OWL GO", "game:round-up FOX GO"
FOX_AT_55 = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S GO"
# Stampedes that use up every card but the four tens.
ALL_BUT_TENS = " ".join(f"{rank}S {rank}H {rank}D {rank}C" for rank in "A23456789")


def test_the_table_adds_aloud_and_go_pens():
    assert said(f"{TWO} AS") == "One cow."
    assert said(f"{TWO} AS 7H") == "Up to 8."
    state = play(f"{TWO} AS 7H GO")
    assert state["said"] == "8 for Fox! Your turn, Owl."
    assert scores(state) == {"Fox": 8, "Owl": 0}


def test_a_rank_twice_loses_only_this_turns_cattle():
    state = play(f"{TWO} 5S GO 2S GO 7H 3D 7C")
    assert state["said"] == "They bolt! Your turn, Owl."
    assert scores(state) == {"Fox": 5, "Owl": 2}
    assert state["board"]["discards"] == ["5S", "2S", "7H", "3D", "7C"]


@pytest.mark.parametrize(("taps", "slip"), [("5S GO", "GO"), ("5S", "5S"), ("5S GO 5H", "5S")])
def test_go_too_soon_or_a_card_that_is_out_changes_nothing(taps, slip):
    assert game_of(play(f"{TWO} {taps} {slip}")) == game_of(play(f"{TWO} {taps}"))


def test_the_round_in_which_someone_reaches_sixty_is_played_out():
    at_sixty = f"{TWO} {FOX_AT_55} AH GO 5H GO"
    assert said(at_sixty).endswith("Last round! Your turn, Owl.")
    assert said(f"{at_sixty} 2H 2D").endswith("Fox wins with 60! Owl 1.")
    assert play(f"{TWO} {FOX_AT_55} AH GO 4H GO 2H GO")["phase"] == "playing"


def test_the_table_says_when_penning_would_reach_sixty_or_pass_whoever_has():
    assert said(f"{TWO} {FOX_AT_55} AH GO 2H 3H") == "5! Pen them, and you reach sixty!"
    last_chance = f"{TWO} {FOX_AT_55} {FOX_AT_55.replace('S', 'H')} 9D GO"
    assert said(f"{last_chance} 2D 7D") == "Up to 9."
    assert said(f"{last_chance} 2D 7D AD") == "10! Pen them, and you lead!"


def test_a_rematch_ends_with_the_seat_before_its_starter():
    rematch = f"{TWO} AS GAMES GO GO {FOX_AT_55} AH GO 5H GO"
    assert said(rematch).endswith("Last round! Your turn, Fox.")
    assert play(f"{rematch} 2H GO")["phase"] == "over"


def test_an_empty_pile_is_shuffled_without_a_tap_and_without_this_turns_cards():
    table = table_after(f"{TWO} {ALL_BUT_TENS} 10S 10H 10D GO 10C")
    assert said("", table) == "10 cattle. Fox, shuffle the discards."
    assert [card for card in faces(table.match, "seed") if card] == ["10C"]
    assert play("10C", table)["board"]["pile"] == 39
    assert play("AS GO", table)["board"]["discards"] == ["10C", "AS"]
    assert said("OOPS", table).startswith("Fox, unshuffle: the pile is just the ten of clubs.")


def test_a_stampede_on_the_last_card_is_shuffled_in_too():
    assert play(f"{TWO} {ALL_BUT_TENS} 10S 10H 10D 10C")["board"]["pile"] == 40


def test_alone_you_flip_for_the_box_which_pens_at_eighteen():
    assert said(f"{ALONE} 5S GO") == ("Fox has 5. Fox, now flip for me.")
    at_17 = f"{ALONE} 5S GO 10H 7H"
    assert said(at_17) == "I am at 17. One more for me!"
    assert game_of(play(f"{at_17} GO")) == game_of(play(at_17))
    state = play(f"{at_17} AH")
    assert state["said"] == "I pen 18, and have 18. Back to you, Fox."
    assert (scores(state), state["board"]["rival"]) == ({"Fox": 5}, 18)
    assert play(f"{at_17} 7D")["board"]["rival"] == 0


def test_the_box_has_the_last_turn_and_can_win():
    at_sixty = f"{ALONE} {FOX_AT_55} AH AD 5H GO"
    assert play(at_sixty)["phase"] == "playing"
    assert said(f"{at_sixty} 10H 9H").endswith("You beat me, 60 to 19!")
    lost = table_after(f"{ALONE} " + " ".join(f"A{suit} GO 10{suit} 9{suit}" for suit in "SHDC"))
    assert said("", lost).endswith("I win this one, 76 to 4. Good riding!")
    assert lost.match.winners == ()


@pytest.mark.parametrize(
    ("taps", "order"),
    [
        ("5S", "Fox, put that card back on the pile."),
        ("5S GO", "Fox, take your cards back from the discards."),
        ("5S 5H", "Fox, fetch those cards. The last goes on the pile."),
    ],
)
def test_oops_says_what_to_put_back(taps, order):
    assert said(f"{TWO} {taps} OOPS") == f"{order} Your turn, Fox."


def test_after_oops_a_player_alone_hears_that_the_cards_are_the_boxs():
    assert "back on the pile. My turn. Fox, flip for me." in said(f"{ALONE} 5S GO 10H OOPS")
    assert "fetch my cards" in said(f"{ALONE} 5S GO 10H 9H OOPS")


def test_the_box_makes_way_for_a_newcomer():
    state = play(f"{ALONE} 5S GO 10H OWL OWL 2H GO")
    assert (scores(state), state["board"]["rival"]) == ({"Fox": 5, "Owl": 2}, None)


def test_a_turn_that_has_begun_survives_a_join_and_is_penned_on_leaving():
    assert scores(play(f"{TWO} 5S BEAR BEAR GO")) == {"Fox": 5, "Owl": 0, "Bear": 0}
    assert scores(play(f"{TWO} 5S FOX FOX FOX 2S GO 3S GO")) == {"Fox": 5, "Owl": 5}


def test_the_last_round_ends_although_its_starter_has_left():
    assert play(f"{TWO} {FOX_AT_55} AH GO 5H GO FOX FOX FOX 2H GO")["phase"] == "over"


def test_it_keeps_the_tables_promises():
    check_game(RoundUp(), games=2)


@pytest.mark.sweep
def test_it_keeps_them_with_any_players():
    check_game(RoundUp(), games=24)
