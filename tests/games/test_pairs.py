"""Pairs, played as a family would."""

import pytest

from tablehand.games.pairs.messages import Say
from tablehand.games.pairs.rules import RANKS, TOYS, Pairs
from tablehand.inputs.practice import faces, playable
from tablehand.testing import check_game
from tests.rounds import game_of, heard, play, said, scores, table_after

TWO, ALONE = "game:pairs FOX OWL GO", "game:pairs FOX GO"
EVERY_PAIR = " ".join(f"{rank}H {rank}D" for rank in RANKS)


def test_a_pair_scores_and_keeps_the_turn():
    assert said(f"{TWO} AH") == "The drum!"
    state = play(f"{TWO} AH AD")
    assert state["said"] == "A pair! Go again, Fox."
    assert (scores(state), state["board"]["pairs_left"]) == ({"Fox": 1, "Owl": 0}, 9)


def test_a_miss_passes_the_turn_and_both_cards_can_be_flipped_again():
    assert said(f"{TWO} AH 2D") == "The bell! No pair. Your turn, Owl."
    assert said(f"{TWO} AH 2D 3H 4H") == "The bird! Not twins. Your turn, Fox."
    assert said(f"{TWO} AH 2D 3H 4H 5H 6H") == "The clock! Your turn, Owl."
    assert scores(play(f"{TWO} AH 2D 2D GO 2H")) == {"Fox": 0, "Owl": 1}


@pytest.mark.parametrize("slip", ["2H", "AH", "2S", "JH"])
def test_the_first_card_again_a_taken_one_or_a_stray_changes_nothing(slip):
    before = f"{TWO} AH AD 2H"
    assert game_of(play(f"{before} {slip}")) == game_of(play(before))


def test_the_last_pair_ends_the_game():
    assert play(f"{TWO} {EVERY_PAIR.removesuffix(' 10D')}")["phase"] == "playing"
    assert said(f"{TWO} AH 2H {EVERY_PAIR}") == "The last pair, Owl! Owl wins with 10! Fox 0."


def test_alone_the_result_is_the_tries_of_a_whole_game():
    match = table_after(f"{ALONE} AH 2H {EVERY_PAIR}").match
    assert match.game.solo_result(match.view) == 11
    assert said(f"{ALONE} AH 2H {EVERY_PAIR}").endswith("Every pair found, in 11 tries!")
    given_up = table_after(f"{ALONE} AH AD GAMES GO").match
    assert given_up.over
    assert given_up.game.solo_result(given_up.view) is None


def test_each_rank_has_its_own_word_tune_and_picture():
    art = (Pairs().folder / "art.svg").read_text()
    assert len({said(f"{TWO} {rank}H") for rank in RANKS}) == 10
    assert len({Say[toy.upper()].sound.notes for toy in TOYS}) == 10
    assert len({name for name in Pairs.pictures.values() if f'id="{name}"' in art}) == 10


def test_the_small_game_stops_at_six():
    small = f"rule:pairs-small {TWO}"
    assert said(f"{small} 7H") == "That card is not in this game. Your turn, Fox."
    assert play(f"{small} {EVERY_PAIR.partition(' 7H')[0]}")["phase"] == "over"


def test_in_the_big_game_colour_counts_and_the_small_rule_does_not():
    big = f"rule:pairs-small rule:pairs-big {TWO}"
    assert said(f"{big} 9S") == "The ball! In black."
    state = play(f"{big} 9S 9H 9S 9C")
    assert (scores(state), state["board"]["pairs_left"]) == ({"Fox": 0, "Owl": 1}, 19)


@pytest.mark.parametrize(
    ("taps", "order"),
    [
        ("AH", "Fox, turn that card face down again."),
        ("AH AD", "Fox, put both back, the first one face up."),
        ("AH 2D", "Fox, turn only your first card face up again."),
    ],
)
def test_oops_says_what_to_put_back(taps, order):
    assert said(f"{TWO} {taps} OOPS") == f"{order} Your turn, Fox."


def test_a_newcomer_moves_at_once_unless_a_try_has_begun():
    assert said(f"{TWO} AH 2H BEAR BEAR") == "Welcome, Bear! Your turn, Bear."
    assert scores(play(f"{TWO} AH 2H 3H BEAR BEAR 3D")) == {"Fox": 0, "Bear": 0, "Owl": 1}


def test_whoever_leaves_in_a_try_turns_their_card_back_and_is_skipped():
    left = f"{TWO} AH FOX FOX FOX"
    assert said(left) == "See you soon, Fox! Fox, turn your card face down. Your turn, Owl."
    assert scores(play(f"{left} AD 2D 3H 3D")) == {"Fox": 0, "Owl": 1}


def test_on_the_practice_deck_a_miss_shows_until_the_next_flip():
    missed, flipped = (table_after(f"{TWO} {taps}").match for taps in ("AH 2D", "AH 2D 3H"))
    assert set(faces(missed, "seed")) == {None, "AH", "2D"}
    assert playable(missed) == {"AH", "2D"}
    assert set(faces(flipped, "seed")) == {None, "3H"}
    assert faces(missed, "seed").count(None) == 18


def test_a_first_game_is_explained_aloud():
    assert "Each number has its own toy" in heard(table_after(TWO))
    assert "face down where they were" in heard(table_after(f"{TWO} AH 2D"))


def test_it_keeps_the_tables_promises():
    check_game(Pairs(), games=2)


@pytest.mark.sweep
def test_it_keeps_them_with_any_players_and_house_rules():
    check_game(Pairs(), games=24)
