"""Imaginary games tell the voice what to prepare."""

from itertools import chain

import pytest

from tablehand.language.speech import phrases_of
from tablehand.model.cards import ANIMALS
from tablehand.runtime.rehearsal import rehearsals
from tablehand.table.public import Answer
from tests.rounds import DEAL, ENGLISH, EVERY_GAME, after, legal_game, naming, table_after


def phrases(table, games=4):
    answers = chain.from_iterable(one.answers for one in rehearsals(table)[:games] if one)
    return list(phrases_of(answers, ANIMALS, ENGLISH))


@pytest.mark.parametrize("game", EVERY_GAME, ids=lambda game: game.shelf_id)
def test_most_of_a_real_game_was_rehearsed(game):
    table, commands = legal_game(game, seed=99, most=80)
    rehearsed, known = set(phrases(table, 16)), []
    for command in commands:
        table = after(table, command)
        line = phrases_of([Answer(table.events, table.stories)], ANIMALS, ENGLISH)
        known.append(set(line) <= rehearsed)
    assert sum(known) > 0.7 * len(known)


def test_before_anyone_sits_it_expects_those_who_have_a_name():
    table = after(table_after(""), naming("QD", "Ada"), naming("KC", "Theo"))
    turns = {phrase for phrase in phrases(table) if phrase.startswith("Your turn")}
    assert turns == {"Your turn, Mouse.", "Your turn, Bear."}


def test_it_knows_nothing_of_the_real_deal():
    deals = DEAL, " ".join(reversed(DEAL.split()))
    one, other = (phrases(table_after(f"PRAIRIE FOX OWL GO {deal}")) for deal in deals)
    assert one == other and len(one) > 50
