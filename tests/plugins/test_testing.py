import itertools

import pytest

from tablehand.games import Message, Refusal, Step, Words
from tablehand.testing import GameFault, check_game, play
from tests.plugins.games import GOLF_DEAL, Golf, Say
from tests.rounds import HORSES_GAME, PRAIRIE_GAME, scores


@pytest.mark.slow
@pytest.mark.parametrize("game", [HORSES_GAME, PRAIRIE_GAME, Golf()], ids=lambda game: game.id)
def test_a_sound_game_passes(game):
    check_game(game, games=5, revealing_rules=["friends-call"])


@pytest.mark.slow
def test_the_friends_call_is_found_to_tell_of_hidden_cards():
    with pytest.raises(GameFault, match=r"a hidden card shows.*after: .*rule:friends-call"):
        check_game(PRAIRIE_GAME)


class ShowsTheRow(Golf):
    def view(self, state):
        return super().view(state)._replace(board={"row": list(state.dealt)})


class HintsAtTheBestCard(Golf):
    def view(self, state):
        view = super().view(state)
        low = not view.dealing and state.dealt.index("2C") < 4
        return view._replace(board={"look_left": low})


class ChangesItsState(Golf):
    def start(self, setup):
        state, events = super().start(setup)
        return Step(state._replace(scores=list(state.scores)), events)

    def play(self, state, card):
        outcome = super().play(state, card)
        if isinstance(outcome, Refusal):
            return outcome
        state.scores[:] = outcome.state.scores
        return Step(outcome.state._replace(scores=state.scores), outcome.events)


class UsesChance(Golf):
    tickets = itertools.count()

    def start(self, setup):
        state, events = super().start(setup)
        return Step(state._replace(scores=(next(self.tickets),) * len(setup.seats)), events)


class RaisesOnARepeat(Golf):
    def play(self, state, card):
        if not self.undealt(state):
            self.undealt(state._replace(dealt=state.played)).index(card)
        return super().play(state, card)


class ForgetsAField(Golf):
    def summary(self, view):
        return (Say.TOOK(count=1),)


class NeverEnds(Golf):
    def view(self, state):
        return super().view(state)._replace(over=False)


class BoardIsNoJson(Golf):
    def view(self, state):
        return super().view(state)._replace(board={"rules": Golf})


class ForgetsTheCount(Golf):
    class words(Words):
        LEFT = Message("One is left.", plural="Some are left.")

    def summary(self, view):
        return (self.words.LEFT(),)


class Mistyped(Golf):
    class words(Words):
        OOPS = Message("Well done, {who!")


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (ShowsTheRow, "a hidden card shows"),
        (HintsAtTheBestCard, "a hidden card shows"),
        (ChangesItsState, "OOPS did not restore the game"),
        (UsesChance, "the same taps gave another game"),
        (RaisesOnARepeat, "ValueError"),
        (ForgetsAField, "the field who"),
        (ForgetsTheCount, "LEFT has a plural, so it needs the field count"),
        (NeverEnds, "no card is a legal move"),
        (BoardIsNoJson, "a board that JSON can hold"),
        (Mistyped, "cannot be loaded"),
    ],
)
def test_a_faulty_game_is_caught(game, fault):
    with pytest.raises(GameFault, match=fault):
        check_game(game())


def test_the_taps_in_a_fault_show_it_again():
    with pytest.raises(GameFault) as fault:
        check_game(RaisesOnARepeat())
    *before, last = str(fault.value).partition("after: ")[2].split()
    assert play(RaisesOnARepeat(), " ".join(before))["phase"] == "playing"
    with pytest.raises(ValueError, match=last):
        play(RaisesOnARepeat(), " ".join([*before, last]))


def test_play_gives_the_state_after_a_tap_list():
    assert scores(play(Golf(), f"AH FOX OWL GO {GOLF_DEAL} 7C")) == {"Fox": 7, "Owl": 0}


def test_a_class_in_place_of_a_game_is_named_as_the_mistake():
    with pytest.raises(TypeError, match=r"give Golf\(\)"):
        play(Golf, "AH")
    with pytest.raises(GameFault, match=r"give Golf\(\)"):
        check_game(Golf)


def test_play_refuses_a_game_that_the_table_would_not_load():
    class SuitFirst(Golf):
        cards = ("C2", "C3")

    with pytest.raises(ValueError, match="only ordinary playing cards"):
        play(SuitFirst(), "AH FOX GO")


def test_play_names_the_method_at_fault():
    with pytest.raises(Exception, match="summary: it must give the field who"):
        play(ForgetsAField(), f"AH FOX GO {GOLF_DEAL} {GOLF_DEAL}")


def test_an_event_without_words_is_published_but_not_said():
    class Quiet(Golf):
        def narrate(self, before, after, events):
            return tuple(event.without_words() for event in events)

    state = play(Quiet(), f"AH FOX OWL GO {GOLF_DEAL} 7C")
    assert (state["said"], state["events"][0]["id"]) == ("Your turn, Owl.", "took")
