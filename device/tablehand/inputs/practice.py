"""The practice deck: face-down cards on the page. Only the server knows which lies where."""

import random
from contextlib import suppress

from tablehand.games.match import Match
from tablehand.model.cards import Card
from tablehand.model.errors import GameFailed, TablehandError
from tablehand.model.wording import worded
from tablehand.table.state import Table


def spread(match: Match, seed: str) -> list[Card]:
    """Secret: the card in each slot. A game that was dealt on a map lies as it was dealt."""
    layout = match.game.layout(match.now.state)
    if layout is not None:
        return list(layout)
    cards = list(match.game.in_play(match.now.state))
    chance = random.Random(f"{seed}/{match.number}")
    if again := match.game.shuffles(match.now.state):
        chance.seed(f"{seed}/{match.number}/{again}")
    chance.shuffle(cards)
    return cards


def faces(match: Match, seed: str) -> tuple[Card | None, ...]:
    """Public: each slot's card if it is face up."""
    return tuple(card if card in match.view.face_up else None for card in spread(match, seed))


def playable(match: Match) -> frozenset[Card]:
    """Public: the face-up cards that are a move now, so that the page lets them be pressed."""
    with suppress(GameFailed):  # a bug in a move is reported if that card is really played
        if match.turn is not None and match.view.face_up:
            return frozenset(match.game.legal(match.now.state)).intersection(match.view.face_up)
    return frozenset()


def card_in(slot: int, match: Match | None, seed: str) -> Card:
    cards = spread(match, seed) if match and match.turn is not None else []
    if not 0 <= slot < len(cards):
        raise TablehandError(worded("there is no card to flip there now"))
    return cards[slot]


def shuffled_deal(match: Match | None) -> list[Card]:
    cards = list(match.game.undealt(match.now.state)) if match and not match.over else []
    if not cards:
        raise TablehandError(worded("there is nothing to deal now"))
    random.SystemRandom().shuffle(cards)
    return cards


class PracticeOffer:
    """Decides whether the page offers the practice deck, as readers come and go."""

    def __init__(self, seed: str, no_reader: bool) -> None:
        self._seed, self.no_reader = seed, no_reader
        self._last_match: int | None = None  # the one that was in play when a reader came

    def note(self, no_reader: bool, table: Table) -> None:
        if self.no_reader and not no_reader:
            self._last_match = table.match.number if table.match else None
        self.no_reader = no_reader

    def seed(self, table: Table) -> str | None:
        """What shuffles the practice deck, or None if the table plays with real cards.

        A practice game goes on after a reader is plugged in, as long as no card is enrolled.
        """
        match = table.match
        finishing = match and match.number == self._last_match and not match.closed
        return self._seed if self.no_reader or (finishing and not table.deck) else None
