"""Gathers cards into the few groups that a person would name, such as the red twos to nines."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from tablehand.model.cards import RANKS, SUITS, Card

_NUMBERS, _PICTURES = list(RANKS)[:10], list(RANKS)[10:]


class Group(NamedTuple):
    """Each of these ranks in each of these suits."""

    ranks: tuple[str, ...]
    suits: tuple[str, ...]


def grouped(cards: Collection[Card]) -> list[Group]:
    """People think of number cards as runs within a suit, and of picture cards by their rank."""
    suits_of_run, ranks_in_suits = defaultdict(list), defaultdict(list)
    for suit in SUITS:
        for is_there, run in groupby(
            _NUMBERS, {one[:-1] for one in cards if one[-1] == suit}.__contains__
        ):
            if is_there:
                suits_of_run[tuple(run)].append(suit)
    for rank in _PICTURES:
        if suits := tuple(suit for suit in SUITS if rank + suit in cards):
            ranks_in_suits[suits].append(rank)
    runs = [Group(ranks, tuple(suits)) for ranks, suits in suits_of_run.items()]
    runs.sort(key=lambda group: -len(group.ranks) * len(group.suits))
    return runs + [Group(tuple(ranks), suits) for suits, ranks in ranks_in_suits.items()]
