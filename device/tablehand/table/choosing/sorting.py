"""Says which cards a game needs, so that a family can sort its deck by ear."""

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tablehand.games.base import Game, Setup
from tablehand.model.card_groups import Group, grouped
from tablehand.model.cards import ANIMALS, CARDS, CONTROLS, RANKS, SUITS, Card
from tablehand.model.errors import GameFailed
from tablehand.model.events import Event, Events, Player, Term
from tablehand.model.typed import folded
from tablehand.table.messages import Say
from tablehand.table.replies import say
from tablehand.table.state import Table

MOST_GROUPS = 6  # a longer difference is harder to follow than the whole list
_WHOLE_DECK = frozenset(CARDS).difference(CONTROLS)


@lru_cache(maxsize=16)
def cards_for(game: Game[Any], rules: frozenset[str]) -> frozenset[Card]:
    """The cards that the game begins with, under these house rules."""
    seats = tuple(map(Player, ANIMALS))[: game.players[0]]
    with suppress(GameFailed):
        return frozenset(game.in_play(game.start(Setup(seats, 0, rules)).state))
    return frozenset(game.cards)


def cards_now(table: Table, game: Game[Any]) -> frozenset[Card]:
    rules = table.match.setup.rules if table.match else table.games.rules_for(game, table.rules)
    return cards_for(game, rules)


def has_own_deck(table: Table, game: Game[Any]) -> bool:
    """Whether the family keeps these cards apart, for this game or for one with the same cards."""
    owners = map(table.games.find, map(folded, table.settings.now.table.own_decks))
    return any(owner and owner.cards == game.cards for owner in owners)


def whole_list(table: Table, game: Game[Any]) -> Events:
    cards = cards_now(table, game)
    if has_own_deck(table, game):
        return (Say.USE_OWN_DECK(),)
    if table.settings.now.table.printed_deck and game.corner:
        return (Say.USE_MARKED(mark=Term(game.corner)),)
    return (Say.USE_ALL() if cards == _WHOLE_DECK else Say.USE_CARDS(cards=_named(cards)),)


def at_start(table: Table, game: Game[Any], before: Collection[Card]) -> Events:
    """What to do with the cards that are out from the game `before`, if there was one."""
    cards = cards_now(table, game)
    if cards == set(before) or has_own_deck(table, game):
        return ()
    if table.settings.now.table.printed_deck and game.corner:
        return whole_list(table, game)
    leaving, coming = _named(set(before) - cards), _named(cards.difference(before))
    is_easier = cards != _WHOLE_DECK and len(leaving) + len(coming) <= MOST_GROUPS
    if is_easier and cards.intersection(before):
        changes = Say.TAKE_OUT(cards=leaving), Say.ADD_CARDS(cards=coming)
        return tuple(change for change in changes if change.fields["cards"])
    return whole_list(table, game) if before or game.needs_card_list else ()


def check(table: Table, game: Game[Any], card: Card) -> Table:
    """Says in a word whether the game needs this card. An animal would take a seat instead."""
    verdict = Say.CARD_NEEDED() if card in cards_now(table, game) else Say.CARD_NOT_NEEDED()
    is_first = not any(one.words in (Say.CARD_NEEDED, Say.CARD_NOT_NEEDED) for one in table.events)
    return say(table, Say.ANIMALS_ASIDE(), verdict) if is_first else say(table, verdict)


def _named(cards: Collection[Card]) -> Events:
    return tuple(map(_in_words, grouped(cards)))


def _in_words(group: Group) -> Event:
    ranks = tuple(Term(RANKS[rank]) for rank in group.ranks)
    suits = tuple(Term(SUITS[suit]) for suit in group.suits)
    which = (Say.RANK_RUN(first=ranks[0], last=ranks[-1]),) if len(ranks) > 2 else ranks
    if len(suits) == len(SUITS):
        return Say.IN_EVERY_SUIT(ranks=which)
    return Say.IN_SUITS(ranks=which, suits=suits)
