import pytest

from tablehand.table.commands import Choose
from tests.rounds import (
    DEAL,
    HORSES_GAME,
    PRAIRIE_GAME,
    after,
    heard,
    naming,
    said,
    table_after,
    update_after,
)

TWO = "HORSES FOX OWL GO "
DEATH = "you stay in"


def test_the_first_game_has_its_scene_and_its_cards_and_then_the_rules_of_a_turn():
    line = heard(table_after(TWO))
    parts = ["farmer's barn", "two through nine", "28 Dead Horses cards", "Your turn, Fox."]
    assert sorted(parts, key=line.index) == parts
    assert ("barn" in said(TWO), "discard pile" in line) == (False, False)
    assert "discard pile" in update_after(TWO).details.reminder_story
    assert "discard pile" in heard(table_after(TWO + "2H"))


def test_each_part_can_be_asked_for_again_by_ear_even_with_stories_off():
    brief = after(table_after(""), Choose({"table.story": False}))
    cards, _scores, turn, scene = (heard(table_after(TWO + "GO " * n, brief)) for n in (1, 2, 3, 4))
    assert ["of hearts" in cards, "discard pile" in turn, "barn" in scene] == [True] * 3
    assert DEATH in heard(table_after(TWO + "2H 3H 2S GO GO GO", brief))
    assert "pioneer" in heard(table_after("PRAIRIE PRAIRIE", brief))
    assert "Use the ace through ten" in said("PRAIRIE FOX GO GO OOPS", brief)


def test_a_scene_of_ones_own_is_told_as_typed_and_afresh():
    scene = "It is {1836}. Fox <b>waits</b>."
    table = after(
        table_after(TWO + "2H HORSES GO"), Choose({"table.scenes": {"Dead-Horses": scene}})
    )
    assert heard(table_after("GO", table)).startswith(scene)


def test_prairie_detective_is_pointed_to_once_at_a_dusk_that_asks_for_a_second_deal():
    day = f"{DEAL} {'2S 6S ' * 5}"
    dusks = [
        f"PRAIRIE FOX GO {day}",
        f"PRAIRIE FOX GO {day} GO {day}",
        f"PRAIRIE GAMES FOX GO {day}",
    ]
    assert ["Detective" in heard(table_after(taps)) for taps in dusks] == [True, False, False]


@pytest.mark.parametrize(
    "taps", [f"PRAIRIE FOX GO {DEAL}", "PRAIRIE FOX GO GO GO", "rule:no-map PRAIRIE FOX GO GO"]
)
def test_pawns_sides_and_corners_are_explained_as_the_search_begins(taps):
    line = heard(table_after(taps))
    assert all(
        word in line for word in ("your token", "side that you choose", "never across a corner")
    )
    assert line.endswith("Your turn, Fox.")


def test_a_story_is_told_once_and_only_when_it_fits_the_move():
    assert DEATH in heard(table_after(TWO + "2H 3H 2S"))
    assert not table_after(TWO + "GO 2S").stories
    for taps in ("2H 3H 2S GO", "2H 3H 2S 3S", "GO HORSES GO GO", "2H 3H 2S HORSES GO GO 2H 3H 3S"):
        assert not table_after(TWO + taps).stories


def test_it_comes_again_when_someone_plays_who_has_not_heard_it():
    table = table_after(TWO + "2H 3H 2S HORSES GO")
    assert "farmer's barn" in heard(table_after("HORSES FOX BEAR GO", table))
    assert DEATH in heard(table_after("HORSES FOX BEAR GO 2H 3H 2S", table))
    assert not table_after("GO 2H 3H 2S", after(table, naming("KS", "Anna"))).stories


@pytest.mark.parametrize(
    ("game", "taps"), [(HORSES_GAME, TWO), (PRAIRIE_GAME, "PRAIRIE FOX GO GO GO")]
)
def test_a_latecomer_hears_the_scene_and_the_rules_of_a_turn(game, taps):
    table = table_after(f"{taps} 2H BEAR BEAR")
    assert [story.text for story in table.stories] == [game.opening, game.turn_story]
    assert heard(table).startswith("Welcome, Bear!")
    assert heard(table).endswith("Your turn, Bear.")


def test_stories_can_be_switched_off_and_start_afresh_when_switched_on():
    off = after(table_after(TWO + "2H 3H 2S"), Choose({"table.story": False}))
    assert not table_after("JS", off).stories
    assert DEATH in heard(table_after("3S", after(off, Choose({"table.story": True}))))


def test_a_start_that_is_taken_back_does_not_count_as_heard():
    assert "farmer's barn" in heard(table_after(TWO + "OOPS GO"))
    assert "farmer's barn" not in heard(table_after(TWO + "2H HORSES GO GO OOPS GO"))
