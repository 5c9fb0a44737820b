"""The natural voice: its memory beside stock Piper's, and how well it keeps up on a slow Pi."""

import math
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import msgspec

from tablehand.language.speech import phrases_of
from tablehand.model.cards import ANIMALS
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.output import VoiceOutput, VoiceQueries
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.piper_voice import Job, cache_name
from tablehand.outputs.speech.voice import Voice
from tablehand.runtime.publisher import next_answers
from tablehand.runtime.rehearsal import rehearsals
from tablehand.settings import VoiceSettings
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import Choose, ChooseGame, Tap
from tablehand.table.publish import public_update
from tests.fakes.speaker import BYTES_A_SECOND
from tests.outputs.listening import ACCENT
from tests.outputs.watching import Reports
from tests.piper import install_model
from tests.rounds import ENGLISH, GAMES, LANGUAGES, after, naming
from tools.bench.narration import A_DEALT_CARD, A_MOVE
from tools.bench.players import PLAYERS, any_card, whole_game
from tools.bench.report import show

OURS = ("-m", "tablehand.outputs.speech.piper_child")
STOCK = (
    "-c",
    """import json, sys
from piper import PiperVoice
voice = PiperVoice.load(f"{sys.argv[1]}/voice/{sys.argv[2]}.onnx")
for line in sys.stdin:
    list(voice.synthesize(json.loads(line)["text"]))
    print(flush=True)""",
)
WORST = ["so many horses " * 33, "1234567 " * 20]  # as long as a phrase may be, or all digits
SLOWNESS = 2  # seconds to make a second of speech, as assumed for a Zero 2 W
A_STEP_OF_THE_PLAN = 0.05  # seconds there, with its rest
EVENING = ("dead-horses", "prairie-rescue", "dead-horses", "pairs")
NAMES = ("Ada", "Grandpa", "Theo", "Mia")
EVENINGS, SLIPS = 8, 0.04


def real_lines():
    """Every third of the phrases in a game of each of the first two, with their stories."""
    games = (whole_game(new_table(GAMES), GAMES.find(one), 4, 700) for one in EVENING[:2])
    updates = (public_update(table, ENGLISH) for tables in games for table in tables)
    phrases = (phrases_of([one.answer], one.spoken_names, ENGLISH) for one in updates)
    return list(dict.fromkeys(phrase for line in phrases for phrase in line))[::3]


def cost(program, data, lines, speed=100):
    """The peak of private memory in MB, and the processor's seconds, loading included."""
    jobs = b"".join(
        msgspec.json.encode(Job(one, accent_of(ENGLISH, speed))) + b"\n" for one in lines
    )
    command, peak = [sys.executable, *program, data, ACCENT.piper], 0
    before = sum(os.times()[2:4])
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(jobs)
        child.stdin.close()
        while child.poll() is None:
            with suppress(OSError, IndexError):  # it has just ended
                status = Path(f"/proc/{child.pid}/status").read_text()
                peak = max(peak, int(status.split("RssAnon:")[1].split()[0]) / 1024)
            time.sleep(0.003)
        assert child.stdout.read() == b"\n" * len(lines)
    return peak, sum(os.times()[2:4]) - before


class SlowBox:
    """The table's real plan and queue, on a clock that only counts. No phrase is really made."""

    def __init__(self, data, pace):
        self.table, self._pace = apply(new_table(GAMES), Choose({"voice.mute": True})), pace
        voice = Voice(VoiceSettings("auto"), data, Reports(), print, ACCENT)
        self._queue, self._ready_at, self._now, self._free_at = voice._speech.filler.queue, {}, 0, 0
        queries = VoiceQueries(
            next_answers=lambda: next_answers(self.table, lambda _: False),
            rehearsals=lambda: rehearsals(self.table),
        )
        self._output = VoiceOutput(voice, SimpleNamespace(), GAMES, LANGUAGES, queries, 60)
        self.lines = []  # for each, whether it was in the natural voice

    def show(self, table, pause):
        """Says the table's answer, and then lets people take their time."""
        self.table, update = table, public_update(table, ENGLISH)
        language = ENGLISH.for_game(update.state.game)
        line = [*phrases_of([update.answer], update.spoken_names, language)]
        if line:
            self.lines.append(all(self._ready_at.get(one, math.inf) <= self._now for one in line))
            if not self.lines[-1]:
                self._queue.want(line, ACCENT, next_turn=False)
        self._output._apply_settings(update)
        self._output._prepare()
        self._free_at = max(self._free_at, self._now)
        self._now += pause + self._pace * len("".join(line))
        while self._free_at < self._now and (job := self._queue.next(with_plan=True)):
            if not job[0]:
                self._free_at += A_STEP_OF_THE_PLAN
            elif job[0] not in self._ready_at:
                self._free_at += SLOWNESS * self._pace * len(job[0])
                self._ready_at[job[0]] = self._free_at

    def play_an_evening(self, seed, seats):
        chance, self.lines = random.Random(seed), []
        for game in map(GAMES.find, EVENING):
            self.show(apply(self.table, ChooseGame(game.shelf_id)), A_MOVE)
            for card in seats if not self.table.last else ():
                self.show(apply(self.table, Tap(card)), A_MOVE)
            self.show(apply(self.table, Tap("GO")), A_MOVE)
            choose, memory = PLAYERS.get(game.id, any_card), {}
            while not (match := self.table.match).over:
                if undealt := game.undealt(match.now.state):
                    self.show(apply(self.table, Tap(chance.choice(undealt))), A_DEALT_CARD)
                    continue
                card = choose(match, game.legal(match.now.state), chance, memory)
                self.show(apply(self.table, Tap(card, again=True)), A_MOVE)
                if chance.random() < SLIPS and not self.table.match.over:
                    self.show(apply(self.table, Tap("OOPS")), A_MOVE)
        return self.lines


def evenings(data, pace):
    """Whether each line was natural: an hour after the install, and soon after four new names."""
    plain, named = [], []
    for seed in range(700, 700 + EVENINGS):
        seats = random.Random(seed).sample([*ANIMALS], len(NAMES))
        for lines, names in ((plain, ()), (named, NAMES)):
            box = SlowBox(data, pace)
            box.show(box.table, 3600)
            if names:
                box.show(after(box.table, *map(naming, seats, names)), 600)
            lines += box.play_an_evening(seed, seats)
    return plain, named


def run():
    with tempfile.TemporaryDirectory() as scratch:
        install_model(data := Path(scratch))
        lines = real_lines()
        preparing, _ = cost(OURS, data, lines[:1])
        pairs = [(cost(OURS, data, lines), cost(STOCK, data, lines)) for _ in range(3)]
        ours, stock = sorted(pairs, key=lambda pair: pair[0][1] / pair[1][1])[1]
        made = [PhraseCache(data).get(cache_name(ACCENT), line) for line in lines]
        worst = max(cost(OURS, data, WORST, speed)[0] for speed in (60, 100))
        pace = sum(map(len, made)) / BYTES_A_SECOND / sum(map(len, lines))  # seconds a letter
        PhraseCache(data).clear()
        plain, named = (sum(said) / len(said) for said in evenings(data, pace))
    rows = [
        (
            "private memory",
            f"{ours[0]:.0f} MB",
            f"{stock[0]:.0f} MB",
            "a third",
            ours[0] <= stock[0] / 3,
        ),
        (
            "processor time",
            f"{ours[1]:.1f} s",
            f"{stock[1]:.1f} s",
            "1.2×",
            ours[1] <= 1.2 * stock[1],
        ),
        ("memory for the longest phrases", f"{worst:.0f} MB", "", "100 MB", worst <= 100),
        ("memory to prepare the model", f"{preparing:.0f} MB", "", "120 MB", preparing <= 120),
        (
            "natural lines, an hour after the install",
            f"{plain:.1%}",
            "",
            "98%",
            plain >= 0.98,
        ),
        ("the same, ten minutes after four new names", f"{named:.1%}", "", "95%", named >= 0.95),
    ]
    return show("The natural voice, beside stock Piper", rows)
