from twenty_one import TwentyOne

from tablehand.testing import check_game, play


def after(taps):
    return play(TwentyOne(), f"game:twenty-one FOX OWL GO {taps}")


def test_whoever_is_closer_than_the_box_wins():
    state = after("KS 9H GO 10C 7C GO 10D 7D")
    assert state["winners"] == ["Fox"]
    assert state["said"] == "The box has 17. Fox beats the box!"


def test_an_ace_counts_eleven_until_that_is_too_many():
    assert after("AS 5H")["players"][0]["score"] == 16
    assert after("AS 5H 9C")["players"][0]["score"] == 15


def test_the_box_need_not_play_when_everyone_has_too_many():
    state = after("KS QS JS KH QH JH")
    assert (state["phase"], state["winners"]) == ("over", [])


def test_nobody_wins_a_game_that_is_finished_early():
    state = after("KS 9H HORSES GO")
    assert (state["phase"], state["winners"]) == ("over", [])


def test_oops_after_go_asks_for_no_card_back():
    assert after("9H GO OOPS")["said"] == "Fox, you have not stopped after all. Your turn, Fox."


def test_it_keeps_the_tables_promises():
    check_game(TwentyOne(), games=6)
