"""Measures, in seeded games of the whole shelf, how long a turn takes to say and a game to play."""

import tempfile
from functools import cache
from pathlib import Path
from statistics import mean

from tablehand.language.speech import Announcement, announcement
from tablehand.model.signals import Cue
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.voice import AFTER_PHRASE, Voice
from tablehand.settings import VoiceSettings
from tablehand.table.apply import new_table
from tablehand.table.public import Answer
from tablehand.table.publish import names_at
from tests.fakes.speaker import BYTES_A_SECOND
from tests.outputs.listening import samples_of
from tests.outputs.watching import Reports
from tests.rounds import GAMES, LANGUAGES
from tools.bench.players import whole_game
from tools.bench.report import show

GAMES_EACH = 24
USUAL_TURN, USUAL_SHARE, LONGEST_TURN = 3.5, 0.95, 5.0  # seconds, apart from the share
# The run fails only below these shares. One flip in five is an order that names a player, and
# that, with who is next, takes over 3.5 s in any language.
LEAST_SHARE = {"dead-horses": 0.75, "lost-ponies": 0.75}
MOST_PLANTS = 18  # as many as there are different ones
# Seconds that people need, besides listening. These are guesses, and no family was timed.
SETTING_OUT, A_DEALT_CARD, A_MOVE = 60, 2, 5
PAUSE = len(AFTER_PHRASE) / BYTES_A_SECOND  # the silence after the last word


def stopwatch(language, folder):
    """Gives a function that tells how long the plain voice takes for a table's last answer."""
    voice = Voice(VoiceSettings("auto"), Path(folder), Reports(), print, accent_of(language))

    @cache
    def length(cue, *parts):
        return len(samples_of(voice.render(Announcement(cue, parts)))) / BYTES_A_SECOND

    def seconds(table):
        own = language.for_game(table.game.id)
        line = announcement(Answer(table.events, table.stories), names_at(table, own), own)
        parts = (length(Cue.TICK, part) - length(Cue.TICK) for part in line.phrases)
        return length(line.cue) + sum(parts) - PAUSE * bool(line.phrases)

    return seconds


def turns(games):
    """The moves that tell nothing for the first time. A result, or dusk, is no turn."""
    moves = (table for tables in games for table in tables if table.match.now.mover)
    return [table for table in moves if not table.stories and table.match.turn is not None]


def minutes(tables, seconds):
    handling = (A_MOVE if table.match.now.mover else A_DEALT_CARD for table in tables)
    return (SETTING_OUT + sum(handling) + sum(map(seconds, tables))) / 60


def plants_named(tables):
    return sum(table.events[0].words.name.islower() for table in tables)


def run():
    played = {
        game: [
            whole_game(new_table(GAMES), game, game.players[seed % len(game.players)], 100 + seed)
            for seed in range(GAMES_EACH)
        ]
        for game in GAMES.shelf
    }
    most = max(map(plants_named, played[GAMES.find("prairie-detective")]))
    rows = [
        (
            "plants named in a Detective game, at most",
            str(most),
            "",
            str(MOST_PLANTS),
            most <= MOST_PLANTS,
        )
    ]
    for code in LANGUAGES.codes:
        with tempfile.TemporaryDirectory() as folder:
            seconds = stopwatch(LANGUAGES[code], folder)
            for game, games in played.items():
                took = [seconds(table) for table in turns(games)]
                share = sum(one <= USUAL_TURN for one in took) / len(took)
                met = share >= USUAL_SHARE and max(took) <= LONGEST_TURN
                held = share >= LEAST_SHARE.get(game.id, 0.85) and max(took) <= LONGEST_TURN + 0.5
                measure = f"{game.title}, {code}: turns within {USUAL_TURN} s; the longest"
                target = f"{USUAL_SHARE:.0%}; {LONGEST_TURN} s{'' if met else ': missed'}"
                rows.append((measure, f"{share:.1%}; {max(took):.2f} s", "", target, held))
                if code == "en":
                    usual = mean(minutes(tables, seconds) for tables in games)
                    is_right = game.minutes == max(5 * round(usual / 5), 5)
                    measure = f"{game.title}: minutes, on average"
                    rows.append(
                        (measure, f"{usual:.1f}", "", f"{game.minutes} on the shelf", is_right)
                    )
    return show("Narration", rows)
