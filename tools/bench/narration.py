"""Measures how much the table repeats itself in seeded games, and how long a turn takes to say.

The players pick at random among the legal moves, so in Prairie Rescue they often cross cards that
are face up already. Stories that are told only once, such as a card's fact, are left out.
"""

import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from tablehand.language.speech import announcement
from tablehand.model.cards import ANIMALS
from tablehand.model.events import Player
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.voice import Voice
from tablehand.settings import VoiceSettings
from tablehand.table.apply import table_with_rules
from tablehand.table.commands import Choose
from tablehand.table.messages import Say
from tablehand.table.public import Answer
from tablehand.table.publish import names_at
from tests.fakes.speaker import BYTES_A_SECOND
from tests.games.whole_games import whole_game
from tests.outputs.listening import samples_of
from tests.outputs.watching import Reports
from tests.rounds import ENGLISH, GAMES, HORSES_GAME, LANGUAGES, PRAIRIE_GAME, after
from tools.bench.report import show

GAMES_EACH = 60
MOST_BARE_LINES = 0.25
MOST_REPEATS = 3
LONGEST_TURN = 3.5  # seconds
NAME = re.compile("|".join(ANIMALS.values()))


def seeded_games(game, story):
    """The table after each move, for games with every number of players and house rule."""
    games = []
    for seed in range(GAMES_EACH):
        chance = random.Random(seed)
        rules = [rule for rule in game.house_rules if chance.random() < 0.3]
        table = after(table_with_rules(GAMES, rules), Choose({"table.story": story}))
        games.append(whole_game(table, game, game.players[seed % len(game.players)], chance))
    return games


def line(table):
    return NAME.sub("NAME", ENGLISH.line(table.events, ANIMALS))


def share_of_bare_lines(games):
    lines = [line(table) for tables in games for table in tables]
    return lines.count("Your turn, NAME.") / len(lines)


def most_repeats(games):
    """How often the commonest sentence comes in one game, apart from who is next."""

    def repeats(tables):
        counts = Counter(re.split(r"(?<=[.!?]) ", " ".join(map(line, tables))))
        del counts["Your turn, NAME."]
        return max(counts.values())

    return max(map(repeats, games))


def ordinary_turns(games):
    """One table for each wording of a horse or a step that brings no other news.

    The last horse is news, and so is the first of a `horse-again` game, which explains that rule.
    """
    turns = {}
    for table in (table for tables in games for table in tables):
        first, *rest = table.events
        is_move = first.words.message.event in ("horse", "step")
        if is_move and [one.words for one in rest] == [Say.TURN]:
            turns[first.words] = table
    del turns[HORSES_GAME.words.LAST_HORSE], turns[HORSES_GAME.words.HORSE_AGAIN]
    return list(turns.values())


def longest_turn(turns, language):
    """Seconds to the end of the last word, for the longest wording before the longest name."""
    names = names_at(turns[0], language)
    with tempfile.TemporaryDirectory() as folder:
        voice = Voice(VoiceSettings("auto"), Path(folder), Reports(), print, accent_of(language))

        def seconds(move, token="KS"):
            answer = Answer((move, Say.TURN(who=Player(token))))
            sound = voice.render(announcement(answer, names, language))
            return len(samples_of(sound)) / BYTES_A_SECOND

        longest = max((table.events[0] for table in turns), key=seconds)
        return max(seconds(longest, token) for token in ANIMALS)


def run():
    prairie, horses = (seeded_games(game, story=True) for game in (PRAIRIE_GAME, HORSES_GAME))
    bare, repeats = share_of_bare_lines(prairie), most_repeats(horses)
    rows = [
        (
            "Prairie Rescue: moves whose line is only who is next",
            f"{bare:.0%}",
            f"{share_of_bare_lines(seeded_games(PRAIRIE_GAME, story=False)):.0%}",
            f"{MOST_BARE_LINES:.0%}",
            bare <= MOST_BARE_LINES,
        ),
        (
            "Dead Horses: most times that another sentence comes in a game",
            str(repeats),
            str(most_repeats(seeded_games(HORSES_GAME, story=False))),
            str(MOST_REPEATS),
            repeats <= MOST_REPEATS,
        ),
    ]
    turns = ordinary_turns([*prairie, *horses])
    for code in LANGUAGES.codes:
        took = longest_turn(turns, LANGUAGES[code])
        measure = f"the longest ordinary turn without Piper: {code}"
        rows.append((measure, f"{took:.2f} s", "", f"{LONGEST_TURN} s", took <= LONGEST_TURN))
    return show("Narration, against the table with stories off", rows)
