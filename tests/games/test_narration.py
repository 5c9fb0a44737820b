"""What the games add while stories are on."""

import random
import re
from collections import Counter

import pytest

from tablehand.games.prairie_rescue.sights import SIGHTS
from tablehand.model.cards import ANIMALS
from tablehand.table.apply import new_table, table_with_rules
from tablehand.table.commands import Choose, Tap
from tablehand.table.public import Answer
from tests.games.whole_games import whole_game
from tests.rounds import (
    DEAL,
    ENGLISH,
    GAMES,
    HORSES_GAME,
    PRAIRIE_GAME,
    after,
    busy_taps,
    heard,
    said,
    state_of,
    table_after,
)
from tests.storing import reopened, saved_after, tap

BRIEF = after(new_table(GAMES), Choose({"table.story": False}))
HORSES = "HORSES FOX OWL GO "
SOLO, TWO = f"PRAIRIE FOX GO {DEAL} ", f"PRAIRIE FOX OWL GO {DEAL} "
NO_MAP = "rule:no-map PRAIRIE FOX OWL GO "
DAY_WITH_A_RESCUE = "2S 6S 2S 6S 2S 6S 2S 6S 2S AS "
NO_HORSES = "2S 3S 4S 5S 6S 7S JS JC JH JD KH QH "


def practice_line(taps):
    table = table_after(taps)
    return ENGLISH.line(Answer(table.events).on_screen().events, ANIMALS)


def test_a_turned_card_is_named_by_the_picture_that_is_printed_on_it():
    faces = [face for face in PRAIRIE_GAME.printed().faces if face.about]
    assert (len(faces), len({face.title for face in faces})) == (36, 18)
    for face in faces:
        table = table_after(NO_MAP + face.card)
        assert face.title.lower() in state_of(table)["said"].lower()
        assert face.about in heard(table)
        if face.card in HORSES_GAME.cards:  # a horse or Death has the big picture there
            assert face.scenery == face.art


def test_a_fact_is_told_until_everyone_has_heard_it():
    first = table_after(NO_MAP + "GO 2C")
    assert heard(first) == "An armadillo! It wears armour made of bone. Your turn, Owl."
    assert heard(table_after("PRAIRIE GO GO 2C", first)) == "An armadillo! Your turn, Fox."
    assert "bone" in heard(table_after("PRAIRIE GO PRAIRIE FOX BEAR GO 2C", first))


def test_a_card_that_is_face_up_already_is_not_named_again():
    lines = {said(SOLO + "2S 6S " * rounds) for rounds in (2, 3, 4)}
    assert len(lines) == 3
    assert not any(sight.spoken in line for sight in SIGHTS.values() for line in lines)


@pytest.mark.parametrize(
    ("steps", "news"),
    [
        (5, "Halfway to dusk."),
        (7, "Three more rounds."),
        (8, "Two more rounds."),
        (9, "Last round!"),
    ],
)
def test_the_table_counts_down_to_dusk(steps, news):
    assert said(SOLO + " ".join(DAY_WITH_A_RESCUE.split()[:steps])) == f"{news} Your turn, Fox."


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        (NO_MAP + "AS", "Fox found a friend! Your turn, Owl."),
        (NO_MAP + "AS AH AD", "Fox found a friend! Fox leads! Your turn, Owl."),
        (NO_MAP + "AS 2C AH AD", "Owl found a friend! One friend to go! Your turn, Fox."),
        (NO_MAP + "AS AS GO AH AD", "Owl found a friend! Neck and neck! Your turn, Fox."),
        (HORSES + "2H 3H 4H", "Good, Fox! Your turn, Owl."),
        (HORSES + NO_HORSES + "2H", "Fox leads! Your turn, Owl."),
    ],
)
def test_a_new_leader_and_a_close_finish_are_noticed(taps, line):
    assert said(taps) == line


def test_the_last_cards_of_dead_horses_are_counted_down():
    horses = HORSES_GAME.cards[:16]
    lines = [said(HORSES + NO_HORSES + " ".join(horses[:-left])) for left in (2, 1)]
    assert (lines[0].startswith("Neck and neck, Owl!"), "Last card!" in lines[1]) == (True, True)


@pytest.mark.parametrize("rules", [[], ["horse-again"]])
def test_apart_from_orders_no_sentence_of_dead_horses_comes_more_than_three_times(rules):
    for seed in range(15):
        start, players = table_with_rules(GAMES, rules), 2 + seed % 5
        tables = whole_game(start, HORSES_GAME, players, random.Random(seed))
        talk = " ".join(ENGLISH.line(one.events, dict.fromkeys(ANIMALS, "X")) for one in tables)
        counts = Counter(re.split(r"(?<=[.!?]) ", talk))
        assert counts.pop("Your turn, X.") == 27
        assert max(count for line, count in counts.items() if not line.startswith("X, ")) <= 3


@pytest.mark.parametrize(
    ("taps", "order"),
    [
        ("2H 3H 2S", "Fox, discard your horse."),
        ("2H 2S 3H 3S 4H 5H 4S", "Fox, discard your three horses."),
        ("2S 2H 3H 3S", "Owl, discard your horse."),
    ],
)
def test_death_is_an_order_that_go_repeats(taps, order):
    assert said(HORSES + taps).startswith(order)
    assert said(f"{HORSES} {taps} GO").startswith(order)
    assert "discard" not in practice_line(HORSES + taps)


def test_a_move_that_is_taken_back_and_made_again_says_the_same():
    for start, card in ((HORSES + "2H 3H", "4H"), (SOLO + "2S 6S", "2S")):
        assert said(f"{start} {card} OOPS {card}") == said(f"{start} {card}")


def test_stories_change_only_the_words_and_without_them_a_step_says_only_its_own_events():
    steps, told = 0, new_table(GAMES)
    for card, brief in busy_taps(seed=3, count=900, slips=0.03, table=BRIEF):
        told = after(told, Tap(card))
        unworded = {"said": "", "revision": 0}
        assert state_of(told) | unworded == state_of(brief) | unworded
        if brief.phase == "playing" and brief.match.now.card == card and not brief.asking:
            own = brief.match.now.events
            steps += brief.events[: len(own)] == own != told.events[: len(own)]
    assert steps > 100


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        (HORSES + "2H 3H", "One for Owl! Your turn, Fox."),
        (HORSES + "2S 2H 3H 3S", "Owl, discard your horse. Your turn, Fox."),
        (HORSES + NO_HORSES + "2H", "One for Fox! Your turn, Owl."),
        (TWO + "2S", "Your turn, Owl."),
        (SOLO + "2S 6S " * 4, "Your turn, Fox."),
        (
            SOLO + DAY_WITH_A_RESCUE + "GO",
            "New day! Dealer, shuffle without rescued aces. Lay eight wide. GO skips tapping.",
        ),
    ],
)
def test_with_stories_off_the_table_is_brief(taps, line):
    assert heard(table_after(taps, BRIEF)) == line.replace("GO", "Go")


@pytest.mark.parametrize(
    "taps",
    [SOLO, "PRAIRIE FOX GO GO GO", NO_MAP + "GO", SOLO.replace("10C", "") + "GO GO"],
    ids=["dealt", "skipped", "no-map", "short"],
)
def test_the_aces_and_the_ten_steps_are_explained_however_the_deal_went(taps):
    line = heard(table_after(taps))
    assert "The aces are the lost friends. You each have ten steps a day." in line
    assert line.endswith("Your turn, Fox.")


@pytest.mark.parametrize("start", [SOLO, "rule:no-map PRAIRIE FOX GO "])
def test_before_a_later_deal_the_dealer_hears_to_keep_rescued_aces_out(start):
    assert "without rescued aces" in said(start + DAY_WITH_A_RESCUE + "GO")
    assert "aces" not in said(f"rule:same-prairie {start} {DAY_WITH_A_RESCUE} GO")
    assert "aces" not in practice_line(start + DAY_WITH_A_RESCUE + "GO")


def test_go_repeats_the_order_after_a_restart(tmp_path):
    saved = reopened(saved_after(tmp_path, HORSES + "2S 2H 3H 3S"))
    line = state_of(tap(saved, "GO").table)["said"]
    saved.close()
    assert line == "Owl, discard your horse. Your turn, Fox."
