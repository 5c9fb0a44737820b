"""The two example games of 2.1.0, which lie in examples/ just as that release had them."""

import pytest

from tablehand.testing import check_game, play
from tests.released.examples.higher_or_lower import HigherOrLower
from tests.released.examples.twenty_one import TwentyOne


def test_higher_or_lower_plays_unchanged():
    state = play(HigherOrLower(), "game:higher-or-lower FOX OWL GO 9C 2C")
    assert [player["score"] for player in state["players"]] == [1, 0]
    assert state["said"] == "Not higher. Now beat two. Your turn, Fox."


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        ("KS 9H GO 10C 7C GO 10D 7D", "The box has 17. Fox beats the box!"),
        ("9H GO OOPS", "Fox, you have not stopped after all. Your turn, Fox."),
    ],
)
def test_twenty_one_plays_unchanged(taps, line):
    assert play(TwentyOne(), f"game:twenty-one FOX OWL GO {taps}")["said"] == line


@pytest.mark.parametrize("game", [HigherOrLower, TwentyOne])
def test_it_keeps_the_tables_promises(game):
    check_game(game(), games=2)
