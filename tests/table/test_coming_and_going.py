import pytest

from tablehand.model.errors import TablehandError
from tablehand.table.commands import ChangeSeat, TapTag
from tests.rounds import DEAL, after, game_of, names, play, said, scores, state_of, table_after

TWO, THREE = "HORSES FOX OWL GO ", "HORSES FOX OWL BEAR GO "
PRAIRIE = f"PRAIRIE FOX OWL GO {DEAL} "
QUICK = "rule:no-map PRAIRIE FOX OWL BEAR GO "
FOX_GOES, OWL_GOES = "FOX FOX FOX ", "OWL OWL OWL "


def turns(start, cards):
    cards = cards.split()
    return [play(start + " ".join(cards[:count]))["turn"] for count in range(len(cards) + 1)]


@pytest.mark.parametrize(
    ("taps", "seats", "next_player"),
    [
        ("", "Fox Owl Bear Frog", "Fox"),
        ("2H", "Fox Frog Owl Bear", "Owl"),
        ("KH", "Fox Owl Bear Frog", "Bear"),
        ("KH 2H", "Fox Owl Frog Bear", "Owl"),
        ("2H KH", "Fox Frog Owl Bear", "Fox"),
    ],
)
def test_a_newcomer_sits_just_before_the_player_on_turn_and_moves_now(taps, seats, next_player):
    state = play(f"{THREE} {taps} FROG FROG")
    assert (names(state), state["turn"], scores(state)["Frog"]) == (seats.split(), "Frog", 0)
    assert play(f"{THREE} {taps} FROG FROG 9D")["turn"] == next_player


def test_the_tap_before_the_last_asks_and_never_orders():
    for taps in (TWO + "BEAR", THREE + "FOX FOX", THREE + FOX_GOES + "FOX"):
        assert "? Another tap means yes." in said(taps)


@pytest.mark.parametrize(
    "taps",
    [
        TWO + "BEAR AS BEAR",
        TWO + "BEAR GO BEAR",
        TWO + FOX_GOES,
        THREE + "FOX FOX OWL FOX",
        "rule:no-map rule:same-prairie PRAIRIE FOX GO " + FOX_GOES,
        "rule:no-map PRAIRIE FOX OWL BEAR FROG GO DUCK DUCK",
        "PRAIRIE FOX OWL GO BEAR BEAR " + FOX_GOES,
    ],
)
def test_nobody_comes_or_goes_without_room_a_turn_and_taps_in_a_row(taps):
    assert game_of(play(taps)) == game_of(play(taps.partition("GO")[0] + "GO"))


def test_an_unknown_tag_between_two_taps_starts_the_count_again():
    assert (
        len(play("BEAR", after(table_after(TWO + "BEAR"), TapTag("01:02:03:04")))["players"]) == 2
    )


def test_a_player_who_is_away_is_skipped_keeps_the_herd_and_can_win():
    away = THREE + "2H 2S 3S " + FOX_GOES
    assert [player["away"] for player in play(away)["players"]] == [True, False, False]
    assert turns(away, "4S JH JD") == ["Owl", "Bear", "Owl", "Bear"]
    assert play(away + "JH 4S 5S HORSES GO")["winners"] == ["Fox"]


@pytest.mark.parametrize(("son", "herds"), [("JH", [0, 1, 0, 1]), ("JD", [0, 1, 1, 0])])
def test_the_sons_pass_among_those_present(son, herds):
    state = play(f"HORSES FOX OWL BEAR FROG GO 2H 3H {OWL_GOES} {son}")
    assert list(scores(state).values()) == herds


def test_play_reaches_one_who_is_back_in_the_usual_order():
    assert turns(THREE + FOX_GOES + "FOX FOX ", "2H 3H") == ["Owl", "Bear", "Fox"]


@pytest.mark.parametrize("start", [THREE + "2H ", QUICK + "AS ", PRAIRIE + "BEAR BEAR 2S "])
@pytest.mark.parametrize(
    ("before", "taps"), [("", "FROG FROG"), ("", OWL_GOES), ("", FOX_GOES), (OWL_GOES, "OWL OWL")]
)
def test_the_page_does_the_same_in_one_step_which_oops_takes_back(start, before, taps):
    table = table_after(start + before)
    changed = after(table, ChangeSeat({"FRO": "QC", "OWL": "QS", "FOX": "KS"}[taps[:3]]))
    assert game_of(state_of(changed)) == game_of(play(taps, table)) != game_of(state_of(table))
    assert game_of(play("OOPS", changed)) == game_of(state_of(table))


@pytest.mark.parametrize(("taps", "token"), [("", "KS"), (TWO, "KS"), (TWO, "7H")])
def test_the_page_cannot_do_what_a_token_cannot(taps, token):
    with pytest.raises(TablehandError, match="cannot join"):
        after(table_after(taps), ChangeSeat(token))


@pytest.mark.parametrize(
    ("taps", "players", "starter"),
    [
        ("2S 2H " + FOX_GOES, "Owl Bear", "Owl"),
        ("2S 3S 2H FROG FROG", "Fox Owl Bear Frog", "Bear"),
        ("2S 2H " + FOX_GOES + "FOX FOX", "Fox Owl Bear", "Owl"),
        ("2S 3S 2H" + " FROG" * 5, "Fox Owl Bear", "Bear"),
    ],
)
def test_a_rematch_is_for_those_present_at_the_end(taps, players, starter):
    state = play(f"{THREE} {taps} HORSES GO GO")
    assert (names(state), state["turn"]) == (players.split(), starter)


def test_one_who_joins_before_a_rounds_first_move_opens_the_later_rounds():
    start = QUICK + "2S 3S 4S FROG FROG "
    assert turns(start, "5S 6S 7S 8S") == ["Frog", "Fox", "Owl", "Bear", "Frog"]
    assert play(start + "5S 6S 7S 8S")["board"]["round"] == 3


def test_one_who_joins_within_a_round_does_not_open_the_next():
    assert turns(QUICK + "2S FROG FROG ", "3S 4S 5S 6S") == ["Frog", "Owl", "Bear", "Fox", "Frog"]


def test_a_newcomer_enters_at_an_edge_and_leaves_the_others_their_rescues():
    joined = PRAIRIE + "2S AC 6S BEAR BEAR "
    assert scores(play(joined)) == {"Fox": 0, "Bear": 0, "Owl": 1}
    assert play(joined + "7S")["question"] == "insist"


def test_a_searcher_comes_back_where_they_stood_and_has_lost_the_rounds():
    state = play(PRAIRIE + "2S 5S " + FOX_GOES + "4H 5S FOX FOX 4H")
    assert (state["turn"], state["board"]["round"]) == ("Fox", 5)
    assert state["players"][0]["position"] == (0, 0)


def test_dusk_counts_only_those_present():
    day = "rule:no-map PRAIRIE FOX OWL BEAR FROG GO " + "2S 3S 4S 5S 6S 7S 8S 9S " * 4
    assert play(day + "2S 3S 4S 5S 6S 7S 8S FROG FROG FROG")["question"] == "another-day"
    assert play(day + "2S 3S 4S 5S 6S 7S 8S FROG FROG FROG GO 2S 3S 4S")["turn"] == "Fox"
