import pytest

from tablehand.model.errors import TablehandError
from tablehand.table.commands import Mend
from tablehand.table.play.mending import recent_moves
from tests.rounds import DEAL, HORSES_WON_BY_OWL, after, game_of, play, state_of, table_after

THREE = "HORSES FOX OWL BEAR GO "
PRAIRIE = f"PRAIRIE FOX OWL GO {DEAL} "
DUSK = f"PRAIRIE FOX GO {DEAL} " + "2S 6S " * 5


def mended(taps, step, *change, **more):
    return after(table_after(taps), Mend(step, *change, **more))


@pytest.mark.parametrize(
    ("taps", "mend", "right"),
    [
        (THREE + "2H 4H 2S", (1, "3H"), THREE + "2H 3H 4H 2S"),
        (THREE + "2H 4H 2S", (0, "KH", True), THREE + "KH 4H 2S"),
        (THREE + "2H 4H 2S", (1, None, True), THREE + "2H 2S"),
        (THREE + "2H FROG FROG 4H", (0, "3H"), THREE + "3H 2H FROG FROG 4H"),
        (THREE + "2H 4H HORSES GO", (1, "2S"), THREE + "2H 2S 4H HORSES GO"),
        (THREE + "2H 3H BEAR BEAR BEAR 5H 2S", (2, "4H"), THREE + "2H 3H 4H BEAR BEAR BEAR 5H 2S"),
        (THREE + "2H FROG FROG 4H", (1, None, True), THREE + "2H 4H"),
        (THREE + "2H 3H 4H 5H", (2, "KC", False, True), THREE + "2H 3H BEAR BEAR BEAR 4H 5H"),
        (THREE + "2H 3H 4H 5H", (1, "QC", False, True), THREE + "2H FROG FROG 3H 4H 5H"),
        # Owl's first step was forgotten, and Fox later stepped on that card.
        (PRAIRIE + "2S 6S 5H GO", (41, "6S"), PRAIRIE + "2S 6S 6S GO 5H"),
    ],
)
def test_a_mended_game_is_the_game_played_right_and_oops_takes_the_mend_back(taps, mend, right):
    table = mended(taps, *mend)
    assert game_of(state_of(table)) == game_of(play(right))
    assert game_of(play("OOPS", table)) == game_of(play(taps))


def test_the_table_says_the_new_scores():
    assert state_of(mended(THREE + "2H 4H", 1, "3H"))["said"] == (
        "Mended! Scores: Fox 1, Owl 1, Bear 1. Your turn, Fox."
    )


def test_later_moves_are_taken_back_before_the_mend_is():
    table = table_after("5H OOPS", mended(THREE + "2H 4H", 1, "3H"))
    assert game_of(state_of(table)) == game_of(play(THREE + "2H 3H 4H"))
    assert game_of(play("OOPS", table)) == game_of(play(THREE + "2H 4H"))
    assert game_of(play("OOPS OOPS", table)) == game_of(play(THREE + "2H"))


@pytest.mark.parametrize("ending", ["", " HORSES GO"])
def test_the_forgotten_card_ends_the_game_and_is_still_one_step(ending):
    taps = HORSES_WON_BY_OWL.replace(" 3S ", " ") + ending
    table = mended(taps, 1, "3S")
    assert game_of(state_of(table)) == game_of(play(HORSES_WON_BY_OWL))
    assert game_of(play("OOPS", table)) == game_of(play(taps))


def test_a_mend_after_the_game_moves_the_win_in_the_tally():
    table = mended(THREE + "2H HORSES GO", 0, "2S")
    assert play("FOX", table)["said"].endswith("Wins tonight: Owl 1.")
    assert play("OOPS FOX", table)["said"].endswith("Wins tonight: Fox 1.")


def test_the_list_holds_moves_and_joins_and_no_dealt_card():
    moves = recent_moves(table_after(PRAIRIE + "2S BEAR BEAR 5S").match)
    assert moves == [
        (40, "KS", "2S", 1, None),
        (41, "KC", "KC", 1, "join"),
        (42, "KC", "5S", 2, None),
    ]


def test_a_dealt_card_is_not_named_when_a_mend_does_not_fit_the_next_deal():
    """The mend rescues the ace of spades, which the next day's deal still holds."""
    others = DEAL.replace("AS", "")
    errors = set()
    for deal in (f"AS {others}", f"{others} AS"):
        with pytest.raises(TablehandError) as error:
            mended(f"{DUSK} GO {deal}", 49, "AS", remove=True)
        errors.add(str(error.value))
    assert len(errors) == 1
    assert "ace" not in errors.pop()


@pytest.mark.parametrize(
    ("taps", "mend", "message"),
    [
        ("", (0, "2H"), "no game to mend"),
        (THREE + "2H", (1, "3H"), "no such move"),
        (THREE + "2H", (-1, "3H"), "no such move"),
        (PRAIRIE + "2S", (3, "2S", True), "no such move"),
        (THREE + "2H", (0,), "choose a card"),
        (THREE + "2H", (0, "AS"), "the ace of spades is not in this game"),
        (THREE + "2H 3H", (0, "3H"), "the three of hearts was played as move 2"),
        (THREE + "2H 3H", (1, "2H"), "the two of hearts was played as move 1"),
        (THREE + "2H 3H", (1, "3H", True), "that move has that card already"),
        (THREE + "2H 3H", (1, "7H", False, True), "could not join, go away or come back"),
        (DUSK + "GO 2S", (49, "AS", True), "finish the deal first"),
        (DUSK, (40, "6S"), "the last moves would not fit"),
        (PRAIRIE + "2S 5S 6S 4H 5H 3D", (42, None, True), "could not be played as move 3"),
        (PRAIRIE + "2S 5S 6S", (42, "9H", True), "nine of hearts could not be played as move 3"),
        (THREE + "2H OWL OWL OWL 3H OWL OWL", (1, None, True), "change of seats would not fit"),
    ],
)
def test_a_mend_that_cannot_be_made_says_why(taps, mend, message):
    with pytest.raises(TablehandError, match=message):
        mended(taps, *mend)


def test_a_mend_that_moves_a_latecomers_chair_says_so():
    assert state_of(mended(THREE + "2H FROG FROG 4H", 0, "3H"))["said"].startswith(
        "Mended! Frog, sit on the left of Owl."
    )
