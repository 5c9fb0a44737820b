"""The natural voice works a turn ahead."""

from itertools import pairwise

import pytest

from tablehand.language.speech import likely_phrases, phrases_of
from tablehand.model.cards import ANIMALS
from tablehand.runtime.publisher import next_answers
from tablehand.table.public import Answer
from tests.rounds import DEAL, ENGLISH, busy_taps, table_after


def foreseen(table, practice=False):
    return set(phrases_of(next_answers(table, lambda _: practice), ANIMALS, ENGLISH))


@pytest.mark.slow
@pytest.mark.parametrize("practice", [False, True])
def test_whatever_a_tap_makes_the_table_say_was_foreseen(practice):
    tables = [table for _, table in busy_taps(seed=practice, count=250)]
    assert {"seating", "playing", "over"} <= {table.phase for table in tables}
    for before, table in pairwise(tables):
        answer = Answer(table.events, table.stories)
        answer = answer.on_screen() if practice else answer
        assert set(phrases_of([answer], ANIMALS, ENGLISH)) <= foreseen(before, practice)


def test_what_is_made_ahead_does_not_tell_whether_the_last_friend_is_within_reach():
    far = DEAL.replace("AC", "XX").replace("10C", "AC").replace("XX", "10C")
    tables = [table_after(f"PRAIRIE FOX GO {deal} AS AH AD") for deal in (DEAL, far)]
    always = set(likely_phrases([tables[0].game], tables[0].match.now.seats, ANIMALS, ENGLISH))
    near, distant = (foreseen(table) - always for table in tables)
    assert near == distant and "Every friend is home, in just one day!" in near
