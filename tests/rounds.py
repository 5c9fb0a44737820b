"""Ways to play rounds at the table, for tests that read like one."""

import random

from tablehand.formats.taplist import parse_taps, play_taps
from tablehand.games.registry import installed_games
from tablehand.language.languages import Languages
from tablehand.language.speech import announcement
from tablehand.model.cards import ANIMALS, CARDS
from tablehand.table.apply import apply, new_table, resolved
from tablehand.table.commands import EditPeople, PersonEdit, Tap
from tablehand.table.public import Answer
from tablehand.table.publish import names_at, public_state, public_update

GAMES = installed_games()
LANGUAGES = Languages(GAMES)
ENGLISH = LANGUAGES["en"]
PRAIRIE_GAME, HORSES_GAME = GAMES.find("prairie-rescue"), GAMES.find("dead-horses")
EVERY_GAME = GAMES.shelf
DEAL = """
    2S AS AH AD AC 3S 4S 5S
    6S 7S 8S 9S 10S 2H 3H 4H
    5H 6H 7H 8H 9H 10H 2D 3D
    4D 5D 6D 7D 8D 9D 10D 2C
    3C 4C 5C 6C 7C 8C 9C 10C
"""
HORSES_WON_BY_OWL = """HORSES FOX OWL GO
    2S 3S 4S 5S 6S 7S JS JC JH JD KH 2H QH 3H
    4H 5H 6H 7H 8H 9H 2D 3D 4D 5D 6D 7D 8D 9D"""
PRAIRIE_WON_BY_FOX = f"PRAIRIE FOX OWL GO {DEAL} AS AS GO AH 2S AD AS AC"
DECK = {f"04:A1:B2:C3:D4:{number:02X}:80": card for number, card in enumerate(CARDS)}
UIDS = {card: uid for uid, card in DECK.items()}


def cards_of(taps):
    return [entry.card for entry in parse_taps(taps, GAMES)]


def table_after(taps, table=None):
    table = table or new_table(GAMES)
    return [table, *play_taps(table, parse_taps(taps, table.games))][-1]


def state_of(table):
    return public_state(table, ENGLISH).as_dict()


def play(taps, table=None):
    """The public state after these taps, as a dictionary."""
    return state_of(table_after(taps, table))


def update_after(taps, table=None):
    """What an output gets for the last of these taps."""
    table = table_after(taps, table)
    return public_update(table, ENGLISH, number=table.revision)


def after(table, *commands):
    for command in commands:
        table = apply(table, resolved(table, command(table) if callable(command) else command))
    return table


def naming(token, name, say_as=None):
    """What the People page sends to name an animal's holder. Call it with the table.

    If the name belongs to someone who has no animal, that person takes this one instead.
    """

    def command(table):
        roster = table.roster
        known = roster.named(name)
        is_free = known is not None and not roster.animal_of(known)
        key = known if is_free else roster.holders[token]
        spelling = roster.people[key].say_as if say_as is None else say_as
        return EditPeople((PersonEdit(key, name, spelling, token),))

    return command


def said(taps, table=None):
    return play(taps, table)["said"]


def heard(table):
    """All that the voice says for the last answer, stories included."""
    answer = Answer(table.events, table.stories)
    phrases = announcement(answer, names_at(table, ENGLISH), ENGLISH).phrases
    return " ".join(phrase for phrase in phrases if isinstance(phrase, str))


def names(state):
    return [player["name"] for player in state["players"]]


def scores(state):
    return {player["name"]: player["score"] for player in state["players"]}


def game_of(state):
    """The state without the fields that every tap changes."""
    passing = ("revision", "said", "events", "device")
    return {key: value for key, value in state.items() if key not in passing}


def random_taps(seed, count, slips=0.15, table=None):
    """Yields each card of a random evening, with the table after it.

    Most taps are sensible. `slips` is the share that are any card at all.
    """
    chance = random.Random(seed)
    table = table or new_table(GAMES)
    for _ in range(count):
        slip = chance.random() < slips
        card = chance.choice([*CARDS, *["OOPS"] * 25]) if slip else _sensible(table, chance)
        table = apply(table, Tap(card))
        yield card, table


def busy_taps(seed, count, slips=0.15, table=None):
    """Like `random_taps`, but people also come and go, ask with GO, and catch up after OOPS."""
    chance = random.Random(seed)
    table, planned = table or new_table(GAMES), []
    for _ in range(count):
        if not planned and table.phase == "playing" and chance.random() < 0.08:
            token = chance.choice(list(ANIMALS))
            planned = chance.choice([[token] * 2, [token] * 3, ["GO"] * 3, ["OOPS"] * 2])
        if planned:
            card = planned.pop()
        elif chance.random() < slips:
            card = chance.choice([*CARDS, *["OOPS"] * 10])
        else:
            card = _sensible(table, chance)
        table = apply(table, Tap(card))
        yield card, table


def _sensible(table, chance):
    match = table.match
    if table.asking == "another-day":
        return chance.choice(["GO", "PRAIRIE"])
    if table.asking:
        return "OOPS" if table.asking == "goodnight" else chance.choice(["GO", "GO", "OOPS"])
    if table.phase in ("menu", "over"):
        return chance.choice(["PRAIRIE", "HORSES", "GO"])
    if match is None:
        return chance.choice([*ANIMALS, "GO", "GO", "GO"] + ["OOPS"] * (len(table.seats) > 4))
    state = match.now.state
    if match.game.start_card is None:
        return chance.choice(match.game.legal(state))
    if match.view.dealing:
        return chance.choice(match.game.undealt(state))
    if match.game is PRAIRIE_GAME:
        return chance.choice(sorted(state.steps(match.on_turn)))
    return chance.choice([card for card in match.game.cards if card not in match.view.face_up])


def legal_game(game, seed, players=3, most=150):
    """A table at which this game has begun, and the taps of a random game with no slip."""
    chance, commands = random.Random(seed), []
    seats = " ".join(list(ANIMALS)[:players])
    start = table = table_after(f"game:{game.shelf_id} {seats} GO")
    while table.phase != "over" and len(commands) < most:
        card = chance.choice(game.legal(table.match.now.state))
        commands.append(Tap(card, again=table.match.is_repeat(card)))
        table = apply(table, commands[-1])
    return start, commands
