"""Choosing a game from the shelf, and what a game may do with the whole deck and with GO."""

from typing import NamedTuple

import pytest

from tablehand.formats.taplist import format_taps, parse_taps, play_taps
from tablehand.games import Game, Message, Refusal, Seats, Step, View, Words
from tablehand.games.registry import Games
from tablehand.language.text import Language
from tablehand.model.errors import TablehandError
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import Choose, Mend
from tablehand.table.play.mending import recent_moves
from tablehand.table.publish import public_state
from tablehand.testing import GameFault, check_game
from tests.plugins.games import Golf
from tests.rounds import HORSES_GAME, PRAIRIE_GAME, names
from tests.serving import Site


class Say(Words):
    TOOK = Message("Taken. Another, or GO?", repeatable=True)
    USED = Message("Used.")


class Hoard(NamedTuple):
    seats: Seats
    used: tuple = ()


class Kings(Game):
    """Take kings, one point each, until GO passes the turn. The card after a heart is secret."""

    id, title, about = "kings", "Kings", "Take the kings."
    players, cards, words = range(1, 4), ("KS", "KH", "KD", "KC", "2C"), Say
    house_rules = {"no-map": "A rule whose name another game has too."}
    takes_go = keeps_turn = needs_real_cards = True

    def start(self, setup):
        return Step(Hoard(setup.seated))

    def play(self, state, card):
        if card == "GO":
            return Step(state._replace(seats=state.seats.passed_on()))
        if card in state.used:
            return Refusal(Say.USED())
        return Step(Hoard(state.seats.scored(1), (*state.used, card)), (Say.TOOK(),))

    def view(self, state):
        over, is_secret = len(state.used) == len(self.cards), state.used[-1:] == ("KH",)
        return View.of(state.seats, {}, (), over, secret_move=is_secret)


SHELF = Games([Kings(), Golf(), HORSES_GAME, PRAIRIE_GAME])
START = "game:kings FOX OWL GO "


def table_after(taps, table=None):
    return [*play_taps(table or new_table(SHELF), parse_taps(taps, SHELF))][-1]


def play(taps, table=None):
    return public_state(table_after(taps, table), Language(SHELF)).as_dict()


def test_games_goes_round_the_shelf_and_keeps_the_seats():
    chosen = [play("GAMES FOX" + " GAMES" * more) for more in range(6)]
    assert [state["game"] for state in chosen] == [
        *("prairie-rescue", "prairie-rescue", "dead-horses", "golf", "kings", "prairie-rescue")
    ]
    assert names(chosen[-1]) == ["Fox"]
    assert chosen[4]["said"] == (
        "Kings! For one to three players. Take the kings. Next animal, or tap GO."
    )


@pytest.mark.parametrize("choice", ["GAMES", "game:golf"])
def test_in_a_game_the_shelf_asks_to_finish_and_afterwards_moves_on(choice):
    assert play(f"HORSES FOX OWL GO 2H {choice}")["question"] == "finish"
    state = play(f"HORSES FOX OWL GO 2H {choice} GO {choice}")
    assert (state["phase"], state["game"], state["players"]) == ("seating", "golf", [])


def test_a_hidden_game_is_passed_over_and_an_unknown_one_is_named():
    hiding = apply(new_table(SHELF), Choose({"table.hidden_games": ["Dead-Horses", "golf"]}))
    assert play("GAMES GAMES GAMES", hiding)["game"] == "kings"
    with pytest.raises(TablehandError, match="unknown game 'chess'; choose prairie-rescue"):
        play("game:chess")


def test_an_animals_card_is_played_and_go_passes_the_turn():
    assert play(START + "KS")["said"] == "Taken. Another, or GO?"
    state = play(START + "KS KC GO")
    assert ([one["score"] for one in state["players"]], state["said"]) == (
        [2, 0],
        "Your turn, Owl.",
    )
    assert play(START + "KS OWL")["said"].endswith("Taken. Another, or GO? Your turn, Fox.")


def test_a_join_in_a_game_that_uses_the_animals_is_recorded_and_replays():
    match = table_after(START + "KC join:bear KS").match
    taps = format_taps("", "game:kings", match.setup, match.steps(), False)
    assert names(play(taps)) == ["Fox", "Owl", "Bear"]
    assert [move.change for move in recent_moves(match)] == [None, "join", None]


def test_a_card_that_is_only_shown_is_in_no_list_offer_or_error():
    table = table_after(START + "KH 2C KS")
    assert [move.card for move in recent_moves(table.match)] == ["KH", None, "KS"]
    assert play("OOPS OOPS KD", table)["question"] is None
    with pytest.raises(TablehandError) as error:
        apply(table, Mend(0, remove=True))
    assert "clubs" not in str(error.value)


def test_a_house_rule_can_be_chosen_for_one_of_two_games_that_name_it():
    assert play("rule:kings:no-map " + START)["rules"] == ["no-map"]
    assert play("rule:kings:no-map PRAIRIE FOX GO")["phase"] == "dealing"
    assert play("rule:no-map PRAIRIE FOX GO")["phase"] == "playing"


def test_check_game_plays_go_and_the_animals_and_compares_what_is_legal():
    check_game(Kings(), games=6)
    with pytest.raises(GameFault, match="`legal` does not list"):
        check_game(type("Wrong", (Kings,), {"legal": lambda game, state: game.cards})())


def test_a_program_chooses_a_game_and_it_is_stored_and_exported(data):
    with Site(data, games=SHELF) as site:
        assert site.request("/api/taps", {"game": "chess"}).status == 400
        assert site.request("/api/taps", {"game": "kings"}).json["game"] == "kings"
        site.tap("FOX OWL GO KS GO KD OOPS OOPS")
        site.restart()
        assert site.tap("KC GO")["turn"] == "Owl"  # GO is a move here, and never a redo
        site.tap("GAMES GO")
        assert "game:kings KS QS GO\nKS KC GO\n" in site.request("/history/1.taps").text
        assert site.request("/history/1.taps", control=False).status == 401
