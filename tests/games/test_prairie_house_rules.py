import pytest

from tests.rounds import DEAL, PRAIRIE_GAME, heard, play, said, scores, table_after

SOLO, TWO = f"PRAIRIE FOX GO {DEAL} ", f"PRAIRIE FOX OWL GO {DEAL} "
DAY = "2S 6S 2S 6S 2S 6S 2S 6S 2S AS "
CALLS = "rule:friends-call "


def test_each_deal_offers_the_way_without_tapping():
    for taps in ("PRAIRIE FOX GO", SOLO + DAY + "GO", f"rule:small-prairie {SOLO} {DAY} GO"):
        assert said(taps).endswith("GO skips tapping.")


def test_with_no_map_each_day_starts_in_play():
    start = "rule:no-map PRAIRIE FOX GO "
    for taps, day in ((start, 1), (start + DAY + "GO", 2)):
        state = play(taps)
        board = state["board"]
        assert (state["phase"], board["day"], board["grid"]) == ("playing", day, None)
    assert play(start + "OOPS")["phase"] == "seating"


@pytest.mark.parametrize("rules", ["rule:same-prairie", "rule:same-prairie rule:small-prairie"])
def test_the_same_prairie_keeps_its_cards_and_holes_and_everyone_enters_afresh(rules):
    dusk, morning = play(f"{rules} {SOLO} {DAY}"), play(f"{rules} {SOLO} {DAY} GO")
    board = morning["board"]
    assert (morning["phase"], board["day"], board["round"]) == ("playing", 2, 1)
    assert (board["grid"], morning["players"][0]["position"]) == (dusk["board"]["grid"], None)
    assert play(f"{rules} {SOLO} {DAY} GO 7S")["question"] == "insist"


def test_yesterdays_hole_is_an_ordinary_first_step_and_scores_nothing():
    state = play(f"rule:same-prairie {SOLO} {DAY} GO AS")
    assert (state["players"][0]["position"], scores(state)) == ((0, 1), {"Fox": 1})


def test_the_same_prairie_stays_without_a_map_once_it_has_none():
    state = play(f"rule:same-prairie PRAIRIE FOX GO GO GO {DAY} GO")
    assert (state["phase"], state["board"]["grid"]) == ("playing", None)


@pytest.mark.parametrize(
    ("steps", "calling"),
    [
        ("2S 3C", [True, False]),
        ("6S 3S", [False, True]),  # Fox has a friend only across a corner
        ("6S 5S 7S", [True, False]),
        ("2S AS", [False, True]),  # Owl has found Fox's friend, and hears the next
    ],
)
def test_a_lost_friend_calls_to_whoever_stands_beside_them(steps, calling):
    assert play(CALLS + TWO + steps)["board"]["calling"] == calling


def test_a_call_is_said_explained_and_marked_until_a_friend_is_found_there():
    assert said(CALLS + SOLO + "2S") == "Fox hears a call! Your turn, Fox."
    assert "But which?" in heard(table_after(CALLS + SOLO + "2S"))
    assert "A friend calls nearby." in said(CALLS + SOLO + "2S FOX")
    assert play(CALLS + SOLO + "2S 6S")["board"]["calls"] == [(0, 0)]
    assert play(CALLS + SOLO + "2S AS")["board"]["calls"] == [(0, 1)]


def test_a_call_does_not_tell_from_which_side():
    south = DEAL.replace("AS", "?").replace("6S", "AS").replace("?", "6S")
    assert play(f"{CALLS} PRAIRIE FOX GO {south} 2S") == play(CALLS + SOLO + "2S")


def test_nobody_calls_without_the_rule_or_without_a_map():
    assert "calling" not in play(SOLO + "2S")["board"]
    assert play(f"{CALLS} PRAIRIE FOX GO 2S AS GO GO 2S")["board"]["calling"] == [False]


def test_the_three_ways_to_play():
    assert [sorted(way.rules) for way in PRAIRIE_GAME.ways.values()] == [
        [],
        ["no-map"],
        ["friends-call", "same-prairie"],
    ]
