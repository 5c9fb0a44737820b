"""Simulated players who play each game of the shelf about as well as a family does."""

import random
from itertools import permutations

from tablehand.games.safe.lock import compare
from tablehand.model.cards import ANIMALS
from tablehand.table.commands import Tap
from tests.rounds import after, table_after


def whole_game(start, game, players, seed):
    """The table after the start, and after each step until the game is over."""
    chance, seats = random.Random(seed), " ".join(list(ANIMALS)[:players])
    tables = [table_after(f"game:{game.shelf_id} {seats} GO", start)]
    choose, memory = PLAYERS.get(game.id, any_card), {}
    while not (match := tables[-1].match).over:
        undealt = game.undealt(match.now.state)
        legal = game.legal(match.now.state)
        card = chance.choice(undealt) if undealt else choose(match, legal, chance, memory)
        tables.append(after(tables[-1], Tap(card, again=True)))
    return tables


def any_card(match, legal, chance, memory):
    return chance.choice(legal)


def searcher(match, legal, chance, memory):
    """Steps onto a face-down card if there is one, and takes each day that is offered."""
    return chance.choice([card for card in legal if card not in match.view.face_up] or legal)


def pairer(match, legal, chance, memory):
    """Remembers each card that they have seen, half of the time."""
    flipped = match.view.board["flipped"]
    known = [card for card in legal if card in memory and chance.random() < 0.5]
    if len(flipped) == 1:
        good = [card for card in known if card[:-1] == flipped[0][:-1]]
    else:
        good = [card for card in known if sum(card[:-1] == one[:-1] for one in known) > 1]
    card = chance.choice(good or [card for card in legal if card not in memory] or legal)
    memory[card] = True
    return card


def rancher(match, legal, chance, memory):
    wants_to_pen = "GO" in legal and match.view.board["total"] >= chance.randint(12, 24)
    return "GO" if wants_to_pen else chance.choice([card for card in legal if card != "GO"])


def safe_cracker(match, legal, chance, memory):
    """Heeds only the last two clues."""
    board = match.view.board
    if not board["guess"]:
        memory["plan"] = chance.choice(
            [
                plan
                for plan in permutations(legal, board["code_length"])
                if all(compare(tuple(one["cards"]), plan) == one for one in board["guesses"][-2:])
            ]
        )
    return memory["plan"][len(board["guess"])]


def shedder(match, legal, chance, memory):
    """Holds real cards, plays one that fits if there is one, and otherwise draws."""
    hands, state = memory.setdefault("hands", {}), match.now.state
    for seat, size in enumerate(match.view.board["hands"]):
        held = {card for hand in hands.values() for card in hand}.union(state.discards)
        hand = hands.setdefault(seat, [])
        hand += chance.sample(
            [one for one in match.game.cards if one not in held], size - len(hand)
        )
    if match.turn is None:
        return chance.choice([one for one in legal if all(one not in h for h in hands.values())])
    hand = hands[match.turn]
    card = chance.choice([one for one in hand if one in legal] or ["GO"])
    if card in hand and not state.is_choosing:
        hand.remove(card)
    return card


PLAYERS = {
    "prairie-rescue": searcher,
    "pairs": pairer,
    "round-up": rancher,
    "safe": safe_cracker,
    "eights": shedder,
}
