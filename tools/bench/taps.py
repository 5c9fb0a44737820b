"""Counts the taps of whole Prairie games, for 1 to 4 players in each way to play.

The players step on a face-down card if they can, or else walk towards the nearest. They do not
use the calls, and they take every day that is offered.
"""

import random
from collections import Counter
from functools import cache

from tablehand.model.cards import ANIMALS
from tablehand.table.apply import table_with_rules
from tablehand.table.commands import Tap
from tests.rounds import GAMES, PRAIRIE_GAME, after
from tools.bench.report import show

GAMES_EACH = 100
QUICK_TAPS_A_STEP = 1.15
WIDTH = 8


@cache
def distance(one, other):
    return sum(abs(a - b) for a, b in zip(divmod(one, WIDTH), divmod(other, WIDTH), strict=True))


@cache
def neighbours(place, size):
    return tuple(near for near in range(size) if distance(place, near) == 1)


def next_place(here, cards, face_up, chance):
    def beside(place):
        return list(neighbours(place, len(cards)))

    places = (
        [one for one in range(len(cards)) if len(beside(one)) < 4] if here is None else beside(here)
    )
    unturned = [place for place, card in enumerate(cards) if card not in face_up]
    chance.shuffle(places)
    return min(places, key=lambda place: min((distance(place, to) for to in unturned), default=0))


def play_game(rules, players, chance):
    """The real cards lie here, so that steps are real ones also when the table has no map."""
    seating = ["PRAIRIE", *list(ANIMALS)[:players], "GO"]
    table = after(table_with_rules(GAMES, rules), *map(Tap, seating))
    counts, day, cards, places = Counter(), 0, [], {}

    def tap(card):
        nonlocal table
        table = after(table, Tap(card))
        counts["taps"] += 1

    while table.phase != "over":
        match = table.match
        if table.asking:
            tap("GO")
        elif match.view.board["day"] != day:
            day, places = match.view.board["day"], {}
            if not cards or "same-prairie" not in rules:
                deck = PRAIRIE_GAME.in_play(match.now.state)
                cards = chance.sample(deck, len(deck))
            if table.phase == "dealing":
                counts["deals"] += 1
                for card in cards:
                    tap(card)
        else:
            place = next_place(places.get(match.turn), cards, match.view.face_up, chance)
            places[match.turn] = place
            tap(cards[place])
    counts["steps"] = table.match.now.moves
    return counts


def row(name, way, players):
    games = [play_game(way.rules, players, random.Random(seed)) for seed in range(GAMES_EACH)]
    taps, steps, deals = (sum(game[key] for game in games) for key in ("taps", "steps", "deals"))
    target, holds = {
        "quick": (f"{QUICK_TAPS_A_STEP} taps a step", taps <= QUICK_TAPS_A_STEP * steps),
        "detective": ("one deal a game", all(game["deals"] == 1 for game in games)),
    }.get(name, ("", True))
    return (
        f"{way.title}, {players} playing",
        f"{taps / GAMES_EACH:.0f} taps, {taps / steps:.2f} a step, {deals / GAMES_EACH:.1f} deals",
        f"{steps / GAMES_EACH:.0f} steps",
        target,
        holds,
    )


def run():
    ways = PRAIRIE_GAME.ways.items()
    rows = [row(name, way, players) for name, way in ways for players in PRAIRIE_GAME.players]
    return show("Taps in a game of Prairie Rescue, seating aside", rows)
