"""Laying out the prairie, on the first day and on later ones."""

from math import ceil, sqrt

from tablehand.games import Ask, Card, Refusal, Setup, Step, Words
from tablehand.games.prairie_rescue.messages import Prairie
from tablehand.games.prairie_rescue.state import DECK, WIDTH, Search

MOST_MISSING = 3


def first_day(setup: Setup) -> Step:
    search = Search(
        setup.seated, setup.seated.who, setup.rules, {}, frozenset(), 1, frozenset(DECK), WIDTH, {}
    )
    return _morning(search, Prairie.DEAL, Prairie.LAY)


def next_day(search: Search) -> Step:
    search = search._replace(day=search.day + 1, trails={}, round=1, insisted=False)
    if "same-prairie" in search.rules:
        return Step(search.new_round(), (Prairie.SAME_PRAIRIE(),))
    if "small-prairie" in search.rules:
        deck = search.deck - search.face_up
        width, words = ceil(sqrt(len(deck))), (Prairie.NEW_SMALL_DAY, Prairie.LAY_FEWER)
    else:
        deck = search.deck.difference(search.rescues)
        width, words = WIDTH, (Prairie.NEW_DAY, Prairie.LAY_AGAIN)
    cleared = search._replace(
        dealt=(), dealing=True, mapped=True, face_up=frozenset(), calls=frozenset()
    )
    return _morning(cleared._replace(deck=deck, width=width), *words)


def deal(search: Search, card: Card) -> Step | Refusal | Ask:
    if card == "GO":
        return _cut_short(search)
    if card not in search.deck:
        return Refusal(Prairie.NOT_TODAY())
    if card in search.dealt:
        return Refusal(Prairie.DEALT_ALREADY())
    search = search._replace(dealt=(*search.dealt, card))
    if len(search.dealt) == len(search.deck):
        state, events = _set_off(search)
        return Step(state, (Prairie.DEALT(), *events))
    words = Prairie.DEALT if len(search.dealt) % search.width else Prairie.ROW_DEALT
    return Step(search, (words(),))


def _cut_short(search: Search) -> Ask:
    """Answers GO during a deal: play without the few missing cards, or without a map."""
    absent = search.deck.difference(search.dealt)
    if not search.dealt or len(absent) > MOST_MISSING:
        state, events = _set_off(search._replace(mapped=False))
        return Ask("skip-map", Prairie.SKIP_MAP(), Step(state, (Prairie.CUT_SHORT(), *events)))
    short = search._replace(deck=search.deck - absent, missing=search.missing | absent)
    state, events = _set_off(short)
    fewer = [Prairie.FEWER_LOST(count=short.lost)] if 0 < short.lost < search.lost else []
    step = Step(state, (Prairie.CUT_SHORT(), *fewer, *events))
    return Ask("short-deck", Prairie.SHORT_DECK(count=len(absent)), step)


def _morning(search: Search, with_map: Words, without_map: Words) -> Step:
    if "no-map" in search.rules:
        return Step(_open_day(search._replace(mapped=False)), (without_map(width=search.width),))
    return Step(search, (with_map(width=search.width),))


def _set_off(search: Search) -> Step:
    if not search.lost:
        return Step(search._replace(dealing=False))
    return Step(_open_day(search), (Prairie.SET_OFF(),))


def _open_day(search: Search) -> Search:
    return search._replace(dealing=False).new_round()
