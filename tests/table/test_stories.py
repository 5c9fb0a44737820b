import pytest

from tablehand.table.commands import Choose
from tests.rounds import DEAL, HORSES_GAME, PRAIRIE_GAME, after, heard, naming, said, table_after

TWO = "HORSES FOX OWL GO "
DEATH = "you stay in"


def test_the_first_game_has_its_scene_its_cards_its_rules_and_then_who_starts():
    line = heard(table_after(TWO))
    parts = ["the stable door", "28 Dead Horses cards", "discard pile", "Your turn, Fox."]
    assert sorted(parts, key=line.index) == parts
    assert "stable" not in said(TWO)


@pytest.mark.parametrize(
    "taps", [f"PRAIRIE FOX GO {DEAL}", "PRAIRIE FOX GO GO GO", "rule:no-map PRAIRIE FOX GO"]
)
def test_pawns_sides_and_corners_are_explained_as_the_search_begins(taps):
    line = heard(table_after(taps))
    assert all(word in line for word in ("pawn", "any side", "never across a corner"))
    assert line.endswith("Your turn, Fox.")


def test_a_story_is_told_once_and_only_when_it_fits_the_move():
    assert DEATH in heard(table_after(TWO + "2H 3H 2S"))
    assert not table_after(TWO + "2S").stories
    for taps in ("2H 3H 2S GO", "2H 3H 2S 3S", "HORSES GO GO", "2H 3H 2S HORSES GO GO 2H 3H 3S"):
        assert not table_after(TWO + taps).stories


def test_it_comes_again_when_someone_plays_who_has_not_heard_it():
    table = table_after(TWO + "2H 3H 2S HORSES GO")
    assert "stable door" in heard(table_after("HORSES FOX BEAR GO", table))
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
    assert "stable door" in heard(table_after(TWO + "OOPS GO"))
    assert "stable door" not in heard(table_after(TWO + "2H HORSES GO GO OOPS GO"))


@pytest.mark.parametrize(
    ("card", "line"),
    [
        ("7H", "Keep that one: the seven of hearts."),
        ("AS", "Put that one aside: the ace of spades."),
    ],
)
def test_while_seating_a_card_says_whether_the_game_needs_it(card, line):
    assert said(f"HORSES FOX {card}") == line
