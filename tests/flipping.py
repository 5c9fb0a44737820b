"""Flip games for tests: some to read, and any number at random."""

import json
import random

from tablehand.formats.gamefile import parse_game
from tablehand.games.flip.description import EFFECTS, USABLE_CARDS, WITH_AMOUNT
from tablehand.games.flip.pictures import SYMBOLS
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import SaveGame
from tests.rounds import GAMES

ACORNS = """id = "acorn-hunt"
title = "Acorn Hunt"
story = "Winter is coming. Who can gather the most acorns?"
thing = ["acorn", "acorns"]

[[kinds]]
name = "acorn"
cards = ["2H", "3H", "4H", "5H"]   # or `count = 4`, and free cards are allotted
effect = "gain"
amount = 1
picture = "acorn"
say = "An acorn for {who}!"

[[kinds]]
name = "crow"
cards = ["2S"]
effect = "lose-all"
"""
ACORNS_BEGUN = "game:acorn-hunt FOX OWL GO "
# What a template, a page, a spreadsheet, a voice or a PDF might take for an order.
TRICKY = "=1 y %(x)s {0} <b>b</b>&lt;"
TRICKY_SAY = "{who.__class__} {{x}} { y %(x)s [[h]] <i>{who}</i> }"


def game_file(*kinds, **fields):
    """A file with these kinds, each a dictionary."""

    def lines(values):
        return [f"{key} = {json.dumps(one, ensure_ascii=False)}" for key, one in values.items()]

    parts = [lines({"id": "ours", "title": "Ours", **fields})]
    parts += [["[[kinds]]", *lines({"name": one.get("effect", "x"), **one})] for one in kinds]
    return "\n".join(line for part in parts for line in part) + "\n"


def tricky_file():
    kind = {"name": TRICKY, "cards": ["2H", "3H"], "effect": "gain", "amount": 2, "say": TRICKY_SAY}
    holds = {"name": "Fox", "cards": ["4H"], "effect": "hold"}
    return game_file(kind, holds, title=TRICKY, story=TRICKY_SAY, thing=["{one", "<i>}s"])


def random_file(seed):
    chance = random.Random(seed)
    cards, kinds = chance.sample(USABLE_CARDS, 46), []
    for number in range(chance.randint(1, 11)):
        kind, count = {"name": f"kind {number}"}, chance.randint(1, 4)
        kind["effect"] = chance.choice([*EFFECTS, "gain", "gain"])
        kind |= chance.choice([{"count": count}, {"cards": [cards.pop() for _ in range(count)]}])
        if kind["effect"] in WITH_AMOUNT:
            kind["amount"] = chance.choice([1, 1, 2, 5, 99])
        kind |= chance.choice([{}, {"picture": chance.choice(list(SYMBOLS))}])
        kinds.append(kind | chance.choice([{}, {"say": "Oh, {who}!"}, {"say": TRICKY_SAY}]))
    return game_file(*kinds, **chance.choice([{}, {"thing": ["egg", "eggs"], "story": TRICKY}]))


def with_game(text, table=None):
    """A table that has this file's game on its shelf."""
    return apply(table or new_table(GAMES), SaveGame(parse_game(text.encode())))
