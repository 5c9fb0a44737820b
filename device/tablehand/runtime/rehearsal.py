"""Plays imaginary games, to find out what the table will say most, and so must prepare first."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from tablehand.games.base import Game
from tablehand.games.match import Match
from tablehand.model.cards import ANIMALS, GO, OOPS, Card
from tablehand.table.apply import apply, new_table
from tablehand.table.choosing.sorting import cards_now
from tablehand.table.commands import ChooseGame, Tap
from tablehand.table.public import Answer, Rehearsal
from tablehand.table.state import LastGame, Table

MOST_STEPS = 130  # since a game that is played at random may never end
SLIPS = 0.04
USUAL_PLAYERS = 4


def rehearsals(table: Table) -> list[Rehearsal | None]:
    """Most pressing first. None stands for the rarer things that the table itself says.

    They start from an empty table, and so know of no face-down card.
    """
    shelf = table.games.on_shelf(table.settings.now.table.hidden_games, practice=False)
    first = [game for game in shelf if game.start_card] or shelf
    games, later = [table.game] * 16 if table.game else [], []
    if table.game is None or table.phase == "over":
        games, later = [*games, *first * 14], [*shelf * 4, *first * 14]
    pressing, games = len(games), games + later
    empty, seated = new_table(table.games, table.settings), [*table.seats]
    named = [token for token in ANIMALS if table.roster.people[table.roster.holders[token]].name]
    # How to sort the cards depends on the game before.
    before = [None, *(LastGame(one.id, (), 0, cards=cards_now(empty, one)) for one in first)]
    planned = []
    for seed, game in enumerate(games):
        start = empty._replace(last=before[games[:seed].count(game) % len(before)])
        planned.append(Rehearsal(game, _answers(start, game, seated, named, random.Random(seed))))
    return [*planned[:pressing], None, *planned[pressing:]]


def _answers(
    table: Table,
    game: Game[Any],
    seated: Sequence[Card],
    named: Sequence[Card],
    chance: random.Random,
) -> Iterator[Answer]:
    """Until enough have sat down, it guesses who will: those with a name, or any animal."""
    seats = list(seated)
    if len(seats) not in game.players:
        likely = named if len(named) > 1 else chance.sample([*ANIMALS], USUAL_PLAYERS)
        seats = chance.sample(likely, min(len(likely), game.players[-1]))
    with suppress(Exception):  # a game's fault is reported if it comes up in real play
        table = apply(table, ChooseGame(game.shelf_id))
        yield Answer(table.events, table.stories)
        for card in (*seats, GO):
            table = apply(table, Tap(card))
            yield Answer(table.events, table.stories)
        for _ in range(MOST_STEPS):
            if not (match := table.match) or match.over:
                return
            if chance.random() < SLIPS:
                slip = apply(table, Tap(chance.choice([OOPS, GO, chance.choice(game.cards)])))
                yield Answer(slip.events, slip.stories)
            table = apply(table, Tap(_likely_card(match, chance), again=True))
            yield Answer(table.events, table.stories)


def _likely_card(match: Match, chance: random.Random) -> Card:
    cards = match.game.undealt(match.now.state) or match.game.legal(match.now.state)
    if GO in cards and chance.random() < 0.25:
        return GO
    return chance.choice([card for card in cards if card not in match.view.face_up] or cards)
