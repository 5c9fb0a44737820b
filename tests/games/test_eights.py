"""Crazy Eights. The card that is turned up is the seven of hearts."""

import re

import pytest

from tablehand.formats.taplist import parse_taps, play_taps
from tablehand.games.eights.rules import CrazyEights
from tablehand.language.speech import announcement
from tablehand.model.errors import TablehandError
from tablehand.table.commands import ChangeSeat, Mend
from tablehand.table.play.mending import recent_moves
from tablehand.table.publish import public_state, public_update
from tablehand.testing import check_game
from tests.rounds import (
    ENGLISH,
    GAMES,
    LANGUAGES,
    after,
    game_of,
    heard,
    play,
    said,
    scores,
    state_of,
    table_after,
    update_after,
)
from tests.serving import Site
from tests.web.reading import PAGE, words

TWO, THREE = "game:eights FOX OWL GO 7H ", "game:eights FOX OWL BEAR GO 7H "
FOX_HAS_ONE = THREE + "3H GO GO 4H GO GO 5H GO GO 6H GO GO "
STOCK_IS_EMPTY = THREE + "3H 4H 5H " + "GO " * 36


def board(taps):
    return play(taps)["board"]


def begin_at(site, taps):
    site.request("/api/taps", {"game": "eights"})
    return site.tap(taps.removeprefix("game:eights"))


def test_five_each_or_seven_for_two_and_one_card_turned_up():
    dealing = play("game:eights FOX OWL GO GO")
    assert (dealing["phase"], dealing["board"]["hands"]) == ("dealing", [7, 7])
    assert (board(THREE)["hands"], board(THREE)["stock"]) == ([5, 5, 5], 36)
    assert said(TWO) == "Fox, play hearts or a seven, or tap GO. Your turn, Fox."


@pytest.mark.parametrize("card", ["8C", "QC", "AC", "2C"])
def test_the_card_that_is_turned_up_has_no_effect(card):
    state = play(f"game:eights FOX OWL BEAR GO {card} 5C")
    assert (state["turn"], state["board"]["hands"]) == ("Owl", [4, 5, 5])


def test_a_card_matches_by_suit_or_by_rank():
    state = play(THREE + "10H 10C")
    assert (state["turn"], state["board"]["top"], state["board"]["suit"]) == ("Bear", "10C", "C")
    assert (state["board"]["hands"], "clubs" in state["said"]) == ([4, 4, 5], True)


@pytest.mark.parametrize(
    ("before", "card", "why"),
    [
        ("3H", "4C", "No match! Owl, play hearts or a three, or tap GO."),
        ("3H", "7H", "That card is in the discard pile."),
        ("8C", "8C", "That card is in the discard pile."),
        ("8C 4D", "5C", "No match! Owl, play diamonds or an eight, or tap GO."),
    ],
)
def test_a_card_that_cannot_be_played_changes_nothing(before, card, why):
    state = play(f"{THREE}{before} {card}")
    assert (game_of(state), state["said"][: len(why)]) == (game_of(play(THREE + before)), why)


def test_go_draws_one_and_the_next_player_moves():
    state = play(THREE + "GO")
    assert (state["board"]["hands"], state["turn"]) == ([6, 5, 5], "Owl")
    assert state["events"][0] == {"id": "draw", "who": "KS", "count": 1}


def test_an_eight_asks_for_a_suit_and_the_card_that_shows_it_is_kept():
    assert said(THREE + "8C") == "Fox, tap the suit you want."
    assert said(THREE + "8C 4D") == "The suit is diamonds. Your turn, Owl."
    assert board(THREE + "8C 4D GO GO 4D")["hands"] == [3, 6, 6]
    assert (board(THREE + "8C GO")["suit"], board(THREE + "8C GO")["hands"]) == ("C", [4, 5, 5])


@pytest.mark.parametrize(
    ("taps", "line", "hands"),
    [
        (THREE + "QH", "Owl misses a turn. Your turn, Bear.", [4, 5, 5]),
        (TWO + "QH", "Owl misses a turn. Fox, play again.", [6, 7]),
        (THREE + "AH", "Other way round! Your turn, Bear.", [4, 5, 5]),
        (TWO + "AH", "Other way round! Your turn, Owl.", [6, 7]),
        (THREE + "2H", "Owl, draw two. Your turn, Bear.", [4, 7, 5]),
        (TWO + "2H", "Owl, draw two. Fox, play again.", [6, 9]),
        (THREE + "AH 2H", "Owl, draw two. Your turn, Fox.", [4, 7, 4]),
    ],
)
def test_queens_aces_and_twos(taps, line, hands):
    assert (said(taps), board(taps)["hands"]) == (line, hands)


def test_an_empty_stock_is_made_again_from_the_discards():
    state = play(STOCK_IS_EMPTY + "GO")
    assert state["said"] == "Fox, reshuffle, and draw one. Your turn, Owl."
    assert [state["board"][key] for key in ("stock", "discards", "top")] == [2, 1, "5H"]
    assert board(STOCK_IS_EMPTY + "GO 3H")["top"] == "3H"


def test_with_nothing_to_draw_the_player_draws_what_there_is():
    nothing_left = STOCK_IS_EMPTY + "GO GO GO "
    assert said(nothing_left + "GO") == "No cards are left for Fox to draw. Your turn, Owl."
    assert board(nothing_left + "GO")["hands"] == [17, 17, 17]
    assert board(nothing_left + "2H")["hands"] == [16, 18, 17]


@pytest.mark.parametrize("card", ["9H", "8C", "2H", "QH", "AH"])
def test_it_calls_the_last_card_and_any_last_card_wins_at_once(card):
    assert said(THREE + "3H GO GO 4H GO GO 5H GO GO 6H") == "Last card for Fox! Your turn, Owl."
    state = play(FOX_HAS_ONE + card)
    assert state["said"] == "Fox has no cards left, and wins! Cards in hand: Fox 0, Owl 9, Bear 9."
    assert state["winners"] == ["Fox"]
    assert (scores(state), state["board"]["hands"]) == ({"Fox": 1, "Owl": 0, "Bear": 0}, [0, 9, 9])


def test_the_animals_are_playing_cards():
    state = play(TWO + "KH KS KC KD QD QC QS")
    assert (state["board"]["top"], state["board"]["hands"]) == ("QS", [2, 5])
    assert not re.search("Bear|Duck|Frog|Mouse", heard(table_after(TWO + "KH KC QD")))


def test_nor_does_the_table_call_them_animals_in_its_own_lines(site):
    begin_at(site, TWO + "QH QD")
    assert "queen of diamonds" in words(site, "/moves")
    assert not re.search(
        "(Mouse|Fox), the", words(site, "/moves") + site.request("/board").json["html"]
    )
    with pytest.raises(TablehandError, match="change, the king of clubs could not"):
        after(table_after(TWO + "KH KC"), Mend(1, "3H", remove=True))


def test_the_quiet_reminder_says_what_would_fit():
    order, _turn = update_after(TWO + "KH KC").details.reminder
    assert ENGLISH.sentence(order, {"KS": "Fox"}) == "Fox, play clubs or a king, or tap GO."


@pytest.mark.parametrize(
    ("before", "card", "order"),
    [
        ("game:eights FOX OWL GO ", "7H", "Fox, put that card back."),
        (THREE, "QH", "Fox, take that card back."),
        (THREE, "8C", "Fox, take that card back."),
        (THREE + "8C ", "4D", "Fox, tap a card to choose the suit again."),
        (THREE, "GO", "Fox, put that card back."),
        (THREE, "2H", "Fox, take that card back. Owl, put two cards back."),
        (STOCK_IS_EMPTY, "GO", "Fox, slide your draw and the draw pile under the discards."),
        (STOCK_IS_EMPTY + "GO GO GO ", "GO", "Fox has not passed after all."),
        (FOX_HAS_ONE, "2H", "Fox, take that card back."),
    ],
)
def test_oops_says_what_to_put_back(before, card, order):
    state = play(f"{before}{card} OOPS")
    assert (game_of(state), state["said"][: len(order)]) == (game_of(play(before)), order)


def test_a_forgotten_draw_is_mended():
    mended = after(table_after(THREE + "3H 8C 4D"), Mend(2, "GO"))
    assert game_of(state_of(mended)) == game_of(play(THREE + "3H GO 8C 4D"))


def test_a_latecomer_draws_five_and_a_hand_waits_while_its_player_is_away():
    table = after(table_after(THREE + "3H"), ChangeSeat("QC", "join"))
    assert state_of(table)["said"] == "Welcome, Frog! Frog, draw five. Your turn, Frog."
    state = play("QH", after(table, ChangeSeat("QS", "away")))
    assert (state["turn"], state["board"]["hands"]) == ("Fox", [4, 4, 5, 5])


def test_oops_after_a_join_sends_the_latecomers_hand_back():
    joined = after(table_after(THREE + "3H"), ChangeSeat("QC", "join"))
    state = play("OOPS", joined)
    assert len(state["players"]) == 3
    assert "five" in state["said"]


def every_output(taps):
    """All that the voice, the lights, MQTT, the board and Moves are given at each tap."""
    for table in play_taps(table_after(THREE), parse_taps(taps, GAMES)):
        update = public_update(table, ENGLISH)
        spoken = announcement(update.answer, update.names, ENGLISH)
        yield update.json, update.details, spoken, repr(update.answer), recent_moves(table.match)


@pytest.mark.parametrize(
    "taps", ["8C {} 5D GO 6D", "3H 8C {} 5D OOPS OOPS OOPS OOPS 4H GO", "8C {} GO GO 4D GAMES GO"]
)
def test_no_output_depends_on_which_card_showed_the_suit(taps):
    first, *others = (list(every_output(taps.format(card))) for card in ("4D", "8D", "QD"))
    assert others == [first, first]


def test_nor_does_an_offer_to_redo():
    taken_back = "8D GO 4D OOPS OOPS "
    assert list(every_output(taken_back + "4D")) == list(every_output(taken_back + "5D"))


def test_nor_does_a_mend_that_guesses_at_that_card():
    def mended(shown):
        table = table_after(f"{THREE}3H 8C {shown} 5H")
        return state_of(after(table, Mend(1, "4H", remove=True)))

    assert mended("4H") == mended("6H")


def test_go_keeps_the_suit_even_just_after_moves_were_taken_back():
    assert said(THREE + "3H 4H OOPS OOPS 8C GO") == "The suit is clubs. Your turn, Owl."


def test_no_page_gives_that_card_away_while_oops_can_resume_the_game(tmp_path):
    def pages(card):
        with Site(tmp_path / card) as site:
            begin_at(site, THREE + "8C")
            for taps in (card, "5D", "GAMES GO", "GO 3C"):
                site.tap(taps)
                history = ("/history", "/history/1", "/history/1?step=3", "/history/1.taps")
                for path in ("/board", "/moves", *history):
                    page = site.request(path, control=False, headers=PAGE)
                    yield page.status, re.sub(r"\d\d:\d\d", "", page.text)
            assert card in site.request("/history/1.taps").text  # a paired phone may

    assert list(pages("4D")) == list(pages("JD"))


def test_it_survives_a_restart_and_replays_from_the_history(site):
    before = begin_at(site, FOX_HAS_ONE + "GO GO GO 8C")
    site.restart()
    assert game_of(site.state()) == game_of(before)
    ended = site.tap("KD GO GO 4D")
    assert "Fox has no cards left" in words(site, "/history/1")
    assert game_of(play(site.request("/history/1.taps").text)) == game_of(ended)


def test_it_speaks_other_languages():
    assert public_state(table_after(THREE + "4C"), LANGUAGES["es"]).said == (
        "¡No vale! Zorro, juega corazones o un siete, o acerca VAMOS. Te toca, Zorro."
    )


def test_it_keeps_the_tables_promises():
    check_game(CrazyEights(), games=1)


@pytest.mark.sweep
def test_it_keeps_them_with_any_number_of_players():
    check_game(CrazyEights(), seed=1)
