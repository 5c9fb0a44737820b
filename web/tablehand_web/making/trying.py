"""Tries a game out, so that its maker can hear it and be warned."""

import random

from tablehand.games import Seats
from tablehand.games.flip.effects import Spread, flip
from tablehand.games.flip.game import FlipGame
from tablehand.model.cards import ANIMALS
from tablehand.model.events import Events, Player

_TRIALS = 40
_SEATS = tuple(map(Player, ANIMALS))[:3]


def one_flip(game: FlipGame) -> Events:
    """What the game's first card does in mid-game, while everyone has three things."""
    spread, card = Spread(Seats(_SEATS, (3, 3, 3))), game.cards[0]
    _, outcome = flip(spread, card, game.kind_of[card])
    return game.tell(spread, game.kind_of[card], outcome)


def seldom_has_a_winner(game: FlipGame) -> bool:
    """Whether most shuffles leave three players with nothing. The answer is always the same."""
    chance, won = random.Random(0), 0
    for _trial in range(_TRIALS):
        spread = Spread(Seats(_SEATS, (0, 0, 0)))
        for card in chance.sample(game.cards, len(game.cards)):
            spread, _ = flip(spread, card, game.kind_of[card])
        won += any(spread.seats.scores)
    return won < _TRIALS / 2
