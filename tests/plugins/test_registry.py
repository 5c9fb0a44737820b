import re

import pytest

from tablehand.games import Game, Step
from tablehand.games.registry import Games
from tests.plugins.games import GOLF_DEAL, Golf, Say, games_with, play_with
from tests.released.examples.higher_or_lower import HigherOrLower
from tests.rounds import GAMES, HORSES_WON_BY_OWL, scores
from tests.serving import Site

WITH_GOLF = games_with(golf="tests.plugins.games:Golf")

WHOLE = """
from tests.plugins.games import Golf
class Mine(Golf):
    id, start_card = "mine", "AD"
"""


def ids(games):
    return [game.id for game in games]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "No module named 'no_such_module'"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "no attribute 'Mine'"),
        ("Mine = dict", "it is not a Game"),
        ("from tablehand.games import Game as Mine", "abstract"),
        (WHOLE + "    id = 'dead-horses'", "an id of its own"),
        (WHOLE + "    id = '../mine'", "an id of small letters"),
        (WHOLE + "    start_card = 'HORSES'", "a start card of its own"),
        (WHOLE + "    start_card = 'KS'", "a free start card"),
        (WHOLE + "    players = range(2, 9)", "1 to 6 players"),
        (WHOLE + "    cards = ('2C', 'OOPS')", "only ordinary playing cards"),
        (WHOLE + "    house_rules = {'Wild Twos': ''}", "house rules that are named like ids"),
        (WHOLE + "    def view(self, state): return 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_broken_game_is_reported_and_skipped(source, cause, tmp_path, monkeypatch):
    (tmp_path / f"{tmp_path.name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    games = games_with(a_game=f"{tmp_path.name}:Mine", golf="tests.plugins.games:Golf")
    assert ids(games) == [*ids(GAMES), "golf"]
    (problem,) = games.problems
    assert "a_game" in problem
    assert cause in problem


def test_an_entry_point_that_names_nothing_is_skipped():
    games = games_with(odd="not a module!")
    assert (ids(games), len(games.problems)) == (ids(GAMES), 1)


@pytest.mark.parametrize(
    ("taps", "seats"), [("", 0), ("HORSES FOX OWL", 2), (HORSES_WON_BY_OWL, 0)]
)
def test_a_start_card_works_at_the_menu_while_seating_and_after_a_game(taps, seats):
    state = play_with(WITH_GOLF, taps + " AH")
    assert (state["phase"], state["game"], len(state["players"])) == ("seating", "golf", seats)


def test_in_another_game_a_start_card_is_an_ordinary_card():
    assert scores(play_with(WITH_GOLF, "PRAIRIE FOX GO GO GO AH")) == {"Fox": 1}
    assert play_with(WITH_GOLF, "HORSES FOX OWL GO AH")["said"].startswith("Not in this game.")


def test_the_menu_names_every_start_card():
    assert play_with(WITH_GOLF, "")["said"] == (
        "Welcome! Tap PRAIRIE, HORSES or the ace of hearts to choose a game."
    )


def test_a_game_defines_its_own_winner():
    start = f"AH FOX OWL GO {GOLF_DEAL} "
    assert play_with(WITH_GOLF, start + "9C 2C OWL")["said"] == (
        "Owl has 2 strokes. Owl leads. Your turn, Fox."
    )
    state = play_with(WITH_GOLF, start + GOLF_DEAL)
    assert (state["winners"], scores(state)) == (["Owl"], {"Fox": 30, "Owl": 24})


class OpenGolf(Golf):
    drop_in = True

    def __init__(self):
        self.told = []

    def join(self, state, seat, player):
        self.told.append(("join", seat, player))
        seats = (*state.seats[:seat], player, *state.seats[seat:])
        scores = (*state.scores[:seat], 0, *state.scores[seat:])
        return Step(
            state._replace(seats=seats, scores=scores, turn=seat), (Say.WELCOME(who=player),)
        )

    def leave(self, state, seat):
        self.told.append(("leave", seat))
        return Step(state)

    def come_back(self, state, seat):
        self.told.append(("come back", seat))
        return Step(state)


def test_a_game_that_wants_it_is_told_who_comes_and_goes():
    game, taps = OpenGolf(), f"AH FOX OWL GO {GOLF_DEAL} 2C BEAR BEAR "
    assert play_with(Games([game]), taps)["said"] == (
        "Welcome, Bear! Bear starts with nothing. Your turn, Bear."
    )
    game.told.clear()
    play_with(Games([game]), taps + "OWL " * 5)
    assert game.told == [("join", 1, "KC"), ("leave", 2), ("come back", 2)]
    assert scores(play_with(WITH_GOLF, taps)) == {"Fox": 2, "Owl": 0}


def test_a_game_with_no_board_shows_its_scores_and_is_stored(data):
    plain = type("Plain", (HigherOrLower,), {"parts": Game.parts})()
    with Site(data, games=Games([plain])) as site:
        site.tap("GAMES FOX OWL GO 9C 10C OOPS")
        site.restart()
        assert re.search(r'"score">1<', site.request("/").text)
        assert site.tap("2C 3C 10C 4C 5C 6C 7C 8C")["winners"] == ["Fox"]
        for path in ("/how/higher-or-lower", "/history/1"):
            assert "Higher or Lower" in site.request(path).text
