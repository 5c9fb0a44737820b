from higher_or_lower import HigherOrLower

from tablehand.testing import check_game, play


def test_a_higher_card_scores():
    state = play(HigherOrLower(), "game:higher-or-lower FOX OWL GO 9C 2C")
    assert [player["score"] for player in state["players"]] == [1, 0]
    assert state["said"] == "Not higher. Now beat two. Your turn, Fox."


def test_it_keeps_the_tables_promises():
    check_game(HigherOrLower())
