"""Laying out the prairie, on the first day and on later ones."""

from math import ceil, sqrt

from tablehand.games import Ask, Card, Refusal, Setup, Step, Words
from tablehand.games.prairie_rescue.messages import Prairie
from tablehand.games.prairie_rescue.state import DECK, WIDTH, Search

MOST_MISSING = 3


def first_day(setup: Setup) -> Step:
    search = Search(setup, {}, frozenset(), 1, frozenset(DECK), WIDTH, ((),) * len(setup.seats))
    return _morning(search, Prairie.DEAL, Prairie.LAY)


def next_day(search: Search) -> Step:
    rules, trails = search.setup.rules, ((),) * len(search.trails)
    if "same-prairie" in rules:
        same = search._replace(
            day=search.day + 1, trails=trails, round=1, last_tapped=None, insisted=False
        )
        return Step(_open_day(same), (Prairie.SAME_PRAIRIE(),))
    if "small-prairie" in rules:
        deck = search.deck - search.face_up
        width, words = ceil(sqrt(len(deck))), (Prairie.NEW_SMALL_DAY, Prairie.LAY_FEWER)
    else:
        deck = search.deck.difference(search.rescues)
        width, words = WIDTH, (Prairie.NEW_DAY, Prairie.LAY_AGAIN)
    fresh = Search(
        search.setup, search.rescues, search.missing, search.day + 1, deck, width, trails
    )
    return _morning(fresh._replace(away=search.away), *words)


def deal(search: Search, card: Card) -> Step | Refusal | Ask:
    if card == "GO":
        return _cut_short(search)
    if card not in search.deck:
        return Refusal(Prairie.NOT_TODAY())
    if card in search.dealt:
        return Refusal(Prairie.DEALT_ALREADY())
    search = search._replace(dealt=(*search.dealt, card), last_tapped=card)
    if len(search.dealt) == len(search.deck):
        state, events = _set_off(search)
        return Step(state, (Prairie.DEALT(), *events))
    words = Prairie.DEALT if len(search.dealt) % search.width else Prairie.ROW_DEALT
    return Step(search, (words(),))


def _cut_short(search: Search) -> Ask:
    """Answers GO during a deal: play without the few missing cards, or without a map."""
    absent = search.deck.difference(search.dealt)
    if not search.dealt or len(absent) > MOST_MISSING:
        without_map = search._replace(mapped=False, last_tapped=None)
        return Ask("skip-map", Prairie.SKIP_MAP(), _set_off(without_map))
    short = search._replace(deck=search.deck - absent, missing=search.missing | absent)
    step = _set_off(short)
    if 0 < short.lost < search.lost:
        step = step._replace(events=(Prairie.FEWER_LOST(count=short.lost), *step.events))
    return Ask("short-deck", Prairie.SHORT_DECK(count=len(absent)), step)


def _morning(search: Search, with_map: Words, without_map: Words) -> Step:
    if "no-map" in search.setup.rules:
        return Step(_open_day(search._replace(mapped=False)), (without_map(width=search.width),))
    return Step(search, (with_map(width=search.width),))


def _set_off(search: Search) -> Step:
    if not search.lost:
        return Step(search._replace(dealing=False))
    return Step(_open_day(search), (Prairie.SET_OFF(),))


def _open_day(search: Search) -> Search:
    return search._replace(dealing=False, round_begun=False).with_movers(search.turn_order)
