"""What the table says, and the events behind it."""

import pytest

from tablehand.table.commands import Choose, LeaveOut
from tests.rounds import (
    DEAL,
    HORSES_GAME,
    HORSES_WON_BY_OWL,
    after,
    game_of,
    naming,
    play,
    said,
    state_of,
    table_after,
)

TWO, THREE = "HORSES FOX OWL GO ", "HORSES FOX OWL BEAR GO "
PRAIRIE = f"PRAIRIE FOX OWL GO {DEAL} "
DUSK = f"PRAIRIE FOX GO {DEAL} " + "2S 6S " * 5


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        ("2H 3H 4H 2S", "Fox, discard your horse. Your turn, Owl."),
        ("2H 3H 4H 5H 6H 7H JS", "Fox, give the fiddler your two horses. Your turn, Owl."),
        ("2H 3H 4H JS JC", "Owl, take the fiddler's horse! Your turn, Bear."),
        ("JH", "All pass right! Fox gives to Bear. Your turn, Owl."),
        ("JD", "All pass left! Fox gives to Owl. Your turn, Owl."),
    ],
)
def test_an_order_names_who_must_act_and_go_says_it_again(taps, line):
    assert said(THREE + taps) == said(f"{THREE} {taps} GO") == line
    assert said(f"{THREE} {taps} AS BEAR GO") == line


def test_an_order_is_not_said_again_after_the_next_move():
    assert said(THREE + "JH 2H GO") == "Your turn, Bear."


def test_go_gives_the_instruction_then_the_scores_then_how_a_turn_goes():
    assert [said(TWO + "2H " + "GO " * count) for count in (1, 2, 3, 5)] == [
        "Your turn, Owl.",
        "Scores: Fox 1, Owl 0. Your turn, Owl.",
        "Flip any card and tap it here. Keep the horses. Your turn, Owl.",
        "Your turn, Owl.",
    ]


@pytest.mark.parametrize("start", [TWO, "PRAIRIE FOX OWL GO GO GO ", TWO + "HORSES GO GO "])
def test_the_go_that_began_play_is_not_the_first_of_a_row(start):
    assert said(start + "GO").endswith(said(start))


def test_how_a_turn_goes_depends_on_whether_the_player_has_entered():
    assert said(PRAIRIE + "GO GO GO").startswith("Step on any edge card.")
    assert said(PRAIRIE + "2S 5S GO GO GO").startswith("Step to a card beside yours.")


@pytest.mark.parametrize(
    ("left", "line"),
    [
        (["7H"], "One card is left, the horse: seven of hearts."),
        (["7H", "2S", "JC"], "Cards left: seven of hearts, two of spades, jack of clubs."),
        (["7H", "2S", "JC", "3S"], "Your turn,"),
    ],
)
def test_go_names_the_last_three_cards(left, line):
    others = sorted(set(HORSES_GAME.cards).difference(left, ["2H"]))
    assert said(f"{TWO} {' '.join(others)} 2H GO").startswith(line)


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        (TWO + "2H", "Fox, put that horse back, face down."),
        (TWO + "2H 3H 4H 5H 2S", "Fox, turn Death over, and take two horses back."),
        (TWO + "2S", "Fox, turn that card face down again."),
        (TWO + "JH", "Everyone, hand those horses back. Fox, turn the son over."),
        (TWO + "2H 3H JS", "Fox, turn the fiddler over, and take your horse back."),
        (TWO + "2H 3H JS JC", "Owl, turn the fiddler over, and return his horse."),
        (TWO + "HORSES GO", "Not finished after all."),
        ("PRAIRIE FOX GO 2S", "Dealer, pick up the last card that you laid."),
        ("PRAIRIE FOX GO GO GO", "Back to the deal."),
        (PRAIRIE + "2S", "Fox, turn that card face down, and step back."),
        (PRAIRIE + "2S 2S GO", "Owl, step back."),
        (PRAIRIE + "AS", "Fox, put the ace back face down, and step back."),
        (DUSK + "GO", "Back to yesterday."),
    ],
)
def test_oops_says_what_must_go_back(taps, line):
    assert said(taps + " OOPS").startswith(line)


def test_the_redo_offer_names_the_flips_and_each_can_be_left_out():
    offered = table_after(THREE + "2H 3H 4H 6H 2S OOPS OOPS 5H")
    assert state_of(offered)["said"] == (
        "GO replays two flips: six of hearts, two of spades. Your turn, Owl."
    )
    redone = play("GO", after(offered, LeaveOut(1)))
    assert game_of(redone) == game_of(play(THREE + "2H 3H 4H 5H 6H"))
    assert redone["said"] == "Caught up! Scores: Fox 2, Owl 2, Bear 1. Your turn, Bear."
    assert after(offered, LeaveOut(0), LeaveOut(0)).asking is None


@pytest.mark.parametrize(
    ("flips", "line"),
    [
        ("2H 3H 4H 5H", "four flips. In order: two of hearts, three of hearts, four of hearts, fi"),
        (
            "2H 3H 4H 5H 6H",
            "five flips. In order: two of hearts, three of hearts, four of hearts, 2",
        ),
    ],
)
def test_a_long_redo_offer_counts_the_flips_before_it_names_them(flips, line):
    assert said(f"{TWO} {flips} {'OOPS ' * len(flips.split())} 9D").startswith("GO replays " + line)


def test_a_token_at_dusk_says_the_score_and_leaves_the_question_open():
    state = play(DUSK + "FOX")
    assert state["said"] == "Fox is still searching. Tap GO to carry on."
    assert (state["question"], play(DUSK + "FOX GO")["phase"]) == ("another-day", "dealing")


@pytest.mark.parametrize("aside", [Choose({"voice.volume": 5}), naming("KC", "Anna")])
@pytest.mark.parametrize("taps", ["2H 3H OOPS OOPS 4H", "2H HORSES", "GOODNIGHT"])
def test_a_saved_setting_leaves_a_question_open(aside, taps):
    table = after(table_after(TWO + taps), aside)
    assert table.asking == play(TWO + taps)["question"] is not None
    assert game_of(play("GO", table)) == game_of(play(f"{TWO} {taps} GO"))


def test_a_saved_setting_leaves_a_redo_pending():
    table = after(table_after(TWO + "2H 3H OOPS OOPS"), Choose({"voice.mute": True}))
    assert play("4H", table)["question"] == "redo"


def test_finishing_with_the_other_games_card_says_how_to_choose_it():
    assert said(TWO + "PRAIRIE GO").endswith("Tap PRAIRIE for Prairie Rescue.")
    assert "Tap HORSES" not in said(TWO + "HORSES GO")


def test_five_players_hear_that_at_most_four_can_search():
    state = play("HORSES FOX OWL BEAR FROG DUCK GO HORSES GO PRAIRIE GO")
    assert (state["phase"], state["said"][:22]) == ("seating", "At most four can play.")


def test_the_last_players_are_offered_their_seats():
    assert said(HORSES_WON_BY_OWL + " PRAIRIE").endswith("or GO for the same players.")


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        (THREE + "BEAR", "Bear has no horses. Your turn, Fox."),
        (THREE + "2H 3H BEAR", "Bear has no horses. Fox and Owl lead. Your turn, Bear."),
        (THREE + "2H 3H 4H BEAR", "Bear has one horse. All level. Your turn, Fox."),
        (
            PRAIRIE + "2S FOX",
            "Fox is still searching. Row 1, column 1. Open: south, east. Your turn, Owl.",
        ),
        (
            PRAIRIE + "AS 5S 7S FOX",
            "Fox has one rescue. Row 2, column 2. All ways open. Fox leads. Your turn, Owl.",
        ),
    ],
)
def test_a_token_says_how_things_stand(taps, line):
    assert said(taps) == line


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        ("2H", "Fox wins with 1! Owl 0, Bear 0."),
        ("2H 3H", "Fox and Owl win with 1! Bear 0."),
        ("2H 3H 4H", "Everyone wins, with 1 each!"),
        ("2S", "No winner this time."),
    ],
)
def test_the_end_gives_the_winner_and_the_scores(taps, line):
    assert said(f"{THREE} {taps} HORSES GO") == line


@pytest.mark.parametrize(("last", "start"), [("KH", "Everyone wins"), ("2S", "Owl, discard")])
def test_the_last_card_is_mentioned_only_if_there_is_something_to_do(last, start):
    others = [card for card in reversed(HORSES_GAME.cards) if card != last]  # horses come last
    state = play(f"{TWO} {' '.join(others)} {last}")
    assert state["said"].startswith(start)
    assert [event["id"] for event in state["events"]][1:] == ["over"]


def test_a_token_after_the_game_gives_the_evenings_tally():
    games = TWO + "2H HORSES GO GO 2H HORSES GO GO 2S 2H HORSES GO "
    assert said(games + "FOX") == "Scores: Fox 0, Owl 1. Wins tonight: Fox 2, Owl 1."
    assert said(games + "OOPS OOPS HORSES GO FOX").endswith("Wins tonight: Fox 2.")
    assert said(games + "GOODNIGHT GO FOX").endswith("No wins yet tonight.")


def test_a_solo_game_is_no_win_in_the_tally():
    solo = "PRAIRIE FOX GO GO GO AS PRAIRIE GO "
    assert said(solo + "FOX") == "One of four friends is home."
    assert said(f"{solo} {TWO} HORSES GO FOX").endswith("No wins yet tonight.")


def turn(who):
    return {"id": "turn", "who": who}


@pytest.mark.parametrize(
    ("taps", "events"),
    [
        (TWO, [{"id": "start", "who": None}, turn("KS")]),
        (TWO + "2H", [{"id": "horse", "who": "KS"}, turn("QS")]),
        (TWO + "2H 3H 2S", [{"id": "death", "who": "KS", "count": 1}, turn("QS")]),
        (TWO + "2S", [{"id": "death", "who": "KS", "count": 0}, turn("QS")]),
        (THREE + "QH", [{"id": "reverse", "who": "KS"}, turn("KC")]),
        (TWO + "JH", [{"id": "pass", "who": "KS", "way": "right"}, turn("QS")]),
        (TWO + "JD", [{"id": "pass", "who": "KS", "way": "left"}, turn("QS")]),
        (TWO + "JD GO", [turn("QS")]),
        (TWO + "2H 3H JS", [{"id": "fiddler-takes", "who": "KS", "count": 1}, turn("QS")]),
        (TWO + "2H 3H JS JC", [{"id": "fiddler-gives", "who": "QS", "count": 1}, turn("KS")]),
        (TWO + "2H 2H", [{"id": "refused"}, turn("QS")]),
        (TWO + "AS", [{"id": "refused"}, turn("KS")]),
        (TWO + "2H OOPS", [{"id": "undo", "who": "KS"}, turn("KS")]),
        (TWO + "HORSES", [{"id": "question", "question": "finish"}]),
        (TWO + "2H HORSES GO", [{"id": "over", "winners": ["KS"]}]),
        (TWO + "BEAR BEAR", [{"id": "join", "who": "KC"}, turn("KC")]),
        (THREE + "FOX FOX FOX", [{"id": "away", "who": "KS"}, turn("QS")]),
        (THREE + "FOX " * 5, [{"id": "back", "who": "KS"}, turn("QS")]),
        ("PRAIRIE FOX GO AS", [{"id": "dealt", "who": None}]),
        (PRAIRIE + "2S", [{"id": "step", "who": "KS"}, turn("QS")]),
        (PRAIRIE + "AS", [{"id": "step"}, {"id": "rescue", "who": "KS"}, turn("QS")]),
        (PRAIRIE + "AS AS GO", [{"id": "step"}, {"id": "rescue", "who": "QS"}, turn("KS")]),
        (f"rule:friends-call {PRAIRIE} 2S", [{"id": "step"}, {"id": "call", "who": "KS"}, {}]),
        (DUSK, [{"id": "step"}, {"id": "dusk"}, {"id": "question", "question": "another-day"}]),
        (
            f"PRAIRIE FOX GO {DEAL} AS AH AD AC",
            [{"id": "step"}, {"id": "rescue", "who": "KS"}, {"id": "over"}],
        ),
    ],
)
def test_events_say_what_a_tap_brought_about(taps, events):
    for wanted, event in zip(events, play(taps)["events"], strict=True):
        assert event.keys() >= {"id", "who"}
        assert event == {**event, **wanted}
