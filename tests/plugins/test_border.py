"""A plug-in's fault is its own: it costs a tap or that one game, and never the table."""

import sys
from fractions import Fraction

import pytest

from tablehand.games import Step
from tablehand.games.registry import Games
from tablehand.testing import GameFault, check_game
from tests.plugins.games import GOLF_DEAL, Golf, Say, play_with
from tests.released.examples.higher_or_lower import HigherOrLower
from tests.rounds import HORSES_GAME, PRAIRIE_GAME, PRAIRIE_WON_BY_FOX, game_of
from tests.serving import Site
from tests.web.reading import words

START = f"AH FOX OWL GO {GOLF_DEAL} "


def shelf(**methods):
    """Dead Horses, and a Golf in which these methods have been replaced."""
    return Games([HORSES_GAME, type("Upgraded", (Golf,), methods)()])


def raises(*_):
    raise KeyError("9C")


def exits(*_):
    sys.exit(3)


def view_after_a_flip(**changes):
    return lambda game, state: Golf.view(game, state)._replace(**changes if state.played else {})


def flip_gives(result):
    return lambda game, state, card: (
        Golf.play(game, state, card) if len(state.dealt) < 9 else result
    )


@pytest.mark.parametrize(
    ("method", "code", "taps"),
    [
        ("winners", raises, GOLF_DEAL),
        ("summary", raises, GOLF_DEAL),
        ("layout", raises, "2C"),
        ("in_play", raises, "2C"),
        ("play", exits, "2C"),
        ("play", exits, GOLF_DEAL),
    ],
)
def test_an_upgrade_that_breaks_a_game_ends_that_game_and_says_why(data, method, code, taps):
    with Site(data, games=shelf()) as site:
        site.tap(START + taps)
    with Site(data, games=shelf(**{method: code})) as site:
        assert site.state()["phase"] == ("over" if taps == GOLF_DEAL else "menu")
        assert f"Golf has a bug in its own code ({method}:" in words(site)
        assert site.request("/history").status == 200
        assert site.tap("HORSES FOX OWL GO 2H")["turn"] == "Owl"


UNUSABLE = {
    "a fraction on the board": {"view": view_after_a_flip(board={"odds": Fraction(1, 3)})},
    "half a point": {"view": view_after_a_flip(scores=(0.5, 0))},
    "a huge score": {"view": view_after_a_flip(scores=(10**30, 0))},
    "one score for two": {"view": view_after_a_flip(scores=(1,), turn=0)},
    "a turn with no seat": {"view": view_after_a_flip(turn=5)},
    "no outcome": {"play": flip_gives(None)},
    "text for an event": {"play": flip_gives(Step(None, ("Well done",)))},
    "a missing field": {"play": flip_gives(Step(None, (Say.TOOK(count=1),)))},
    "an exit": {"play": lambda *call: exits() if len(call[1].dealt) == 9 else Golf.play(*call)},
}


@pytest.mark.parametrize("methods", UNUSABLE.values(), ids=UNUSABLE)
def test_what_the_table_cannot_use_is_refused_before_it_is_stored(data, methods):
    with Site(data, games=shelf(**methods)) as site:
        before = site.tap(START)
        assert site.request("/api/taps", {"card": "2C"}).status == 503
        assert game_of(site.state()) == game_of(before)
        assert site.request("/api/backup").status == 200
        site.restart()
        assert game_of(site.state()) == game_of(before)
    with pytest.raises(GameFault):
        check_game(type("Upgraded", (Golf,), methods)(), games=3)


def test_a_replay_and_a_preview_fail_as_a_tap_does_and_name_no_card(data, monkeypatch):
    with Site(data, games=shelf()) as site:
        revision = site.tap(START + GOLF_DEAL)["revision"]
        monkeypatch.setattr(Golf, "play", raises)
        for path in ("/history/1", f"/moves/9?revision={revision}&how=remove"):
            answer = site.request(path)
            assert (answer.status, "KeyError" in answer.text) == (503, True)
            assert "9C" not in answer.text


def test_a_game_that_cannot_name_its_winners_can_still_be_left():
    state = play_with(shelf(winners=raises), START + "2C HORSES GO")
    assert (state["phase"], state["said"][:5]) == ("menu", "Sorry")


def test_a_game_that_cannot_name_the_next_starter_stops_no_other():
    assert (
        play_with(shelf(next_starter=raises), START + GOLF_DEAL + " HORSES")["phase"] == "seating"
    )


def test_tidying_up_starts_no_game():
    games = Games([PRAIRIE_GAME, type("OnAnAce", (HigherOrLower,), {"start_card": "AC"})()])
    assert play_with(games, PRAIRIE_WON_BY_FOX + " AC")["said"] == (
        "GO plays again. PRAIRIE starts afresh."
    )
    assert play_with(games, PRAIRIE_WON_BY_FOX + " AC OOPS")["phase"] == "playing"
