"""From the call that follows a stored tap to the light, and to the first sample at the speaker."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count, pairwise, product
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace as with_fields

from tablehand.language.speech import announcement, likely_phrases, phrases_of
from tablehand.model.cards import ANIMALS
from tablehand.model.events import Player
from tablehand.outputs import installed
from tablehand.outputs.audio.children import Children
from tablehand.outputs.speech import espeak, pico
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.output import VoiceQueries
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.piper_voice import Piper
from tablehand.outputs.speech.voice import Voice
from tablehand.settings import LightSettings, Pins, Settings, VoiceSettings
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import Choose
from tablehand.table.publish import public_update
from tests.fakes.led_wires import WledController
from tests.fakes.pins import Board
from tests.fakes.speaker import BYTES_A_SECOND, FakeSpeaker
from tests.outputs.listening import ACCENT, samples_of
from tests.outputs.watching import Reports
from tests.piper import install_model
from tests.rounds import DEAL, ENGLISH, GAMES, LANGUAGES, table_after, update_after
from tests.running import wait_for

TAPS = 60
IDLE_SECONDS = 10
TABLE = apply(new_table(GAMES), Choose({"table.story": False, "voice.volume": 100}))
SIX = f"HORSES {' '.join(ANIMALS)} GO"
SEATS = [*map(Player, ANIMALS)]
HORSES = ["2H", "3H", "4H", "5H", "6H", "7H"]
PASS = update_after(f"{SIX} JH", TABLE)
# A card that is out has no flashes, so the seat's light comes on at once.
TURNS = [update_after(f"{SIX} {' '.join(HORSES[:seat])} AS", TABLE) for seat in range(6)]
ON_THE_PRAIRIE = update_after(f"PRAIRIE FOX OWL BEAR FROG GO {DEAL} AS", TABLE)
NUMBERS = count(1000)


def anew(update):
    return replace(update, number=next(NUMBERS))


def phrases_made_since(moment, folder):
    return sum(path.stat().st_mtime > moment for path in folder.glob("voice/phrases/*"))


@contextmanager
def table(folder, device):
    """The outputs of a game for six, once all its phrases have been made."""
    board, reports = Board(), Reports()
    settings = Settings(voice=VoiceSettings("espeak", device))
    with patch.object(installed, "open_factory", board):
        outputs = installed.Outputs(folder, settings, GAMES, LANGUAGES, reports, VoiceQueries())
    outputs.start(PASS)
    try:
        *_, last = likely_phrases([GAMES.find(PASS.state.game)], SEATS, ANIMALS, ENGLISH)
        wait_for(lambda: PhraseCache(folder).get(espeak.cache_name(ACCENT), last), seconds=300)
        reports.nth("speaker", 1)
        yield outputs, board
    finally:
        outputs.stop()


def light_delays(outputs, board, names=None):
    """Also gives how long each `post` took. `names` makes new ones, whose phrases must be made."""
    delays, posts = [], []
    for tap in range(TAPS):
        pin, update = board.pin(Pins().seats[tap % 6]), anew(TURNS[tap % 6])
        if names:
            update = replace(update, spoken_names=names(tap // 10))
        start = time.monotonic()
        outputs.post(update)
        posts.append(time.monotonic() - start)
        time.sleep(0.08)
        wait_for(lambda pin=pin: pin.state)
        delays.append(pin.rises[-1] - start)
    return delays, posts


def frame_delays(outputs, shape, updates):
    """To the first packet at a WLED controller. Each tap falls between two frames of the last."""
    delays = []
    with closing(WledController()) as wled:
        lights = LightSettings(wled=wled.address, shape=shape, count=60)
        for tap in range(TAPS):
            update = anew(updates[tap % len(updates)])
            update = replace(update, settings=with_fields(update.settings, lights=lights))
            seen, start = len(wled.frames), time.monotonic()
            outputs.post(update)
            time.sleep(0.13)
            delays.append(wled.frames[seen][0] - start)
        outputs.post(anew(TURNS[0]))
    return delays


def numbered_names(number):
    return {token: f"{name} {number}" for token, name in ANIMALS.items()}


def ordinary_turns(folder, engine, language):
    """Seconds to the end of the last word, for each animal after a horse and after a step."""
    rounds = [f"HORSES {before} {who} GO 2H" for before, who in pairwise([*ANIMALS, "KS"])]
    rounds += [f"PRAIRIE {who} GO {DEAL} 2S" for who in ANIMALS]
    updates = [public_update(table_after(taps, TABLE), language) for taps in rounds]
    accent, names = accent_of(language), updates[0].spoken_names
    if engine == "piper":
        install_model(folder)
        piper = Piper(folder, Children())
        for text in set(phrases_of((update.answer for update in updates), names, language)):
            piper.make(text, accent)
        piper.close()
    elif engine == "pico" and (lack := pico.missing(accent)):
        raise RuntimeError(lack)  # or espeak-ng would be timed in its place
    voice = Voice(VoiceSettings(engine), folder, Reports(), print, accent)
    sounds = (voice.render(announcement(update.answer, names, language)) for update in updates)
    return [len(samples_of(sound)) / BYTES_A_SECOND for sound in sounds]


def first_sample(speaker, play):
    speaker.clear()
    start = time.monotonic()
    play()
    time.sleep(0.05)
    wait_for(lambda: speaker.takes and not speaker.playing)
    return speaker.takes[0].began - start


def espeak_for_each_line(device):
    with subprocess.Popen(
        ["espeak-ng", "--stdout", PASS.state.said], stdout=subprocess.PIPE
    ) as say:
        subprocess.run(["aplay", "-q", "-B", "120000", "-D", device], stdin=say.stdout, check=True)


def start_delays(outputs, speaker):
    ours, baseline = [], []
    for _ in range(TAPS):
        ours.append(first_sample(speaker, lambda: outputs.post(anew(PASS))))
        baseline.append(first_sample(speaker, lambda: espeak_for_each_line(speaker.device)))
    return ours, baseline


def hurried_delays(outputs, speaker):
    """Each line cuts the last, whose tail of up to 93 ms the FIFO still has to play."""
    opening, delays, begin = samples_of(outputs.voice.audio(PASS))[:200], [], time.monotonic()
    for tap in range(TAPS):
        time.sleep(max(0, begin + tap / 5 - time.monotonic()))
        speaker.clear()
        outputs.post(anew(PASS))
        wait_for(lambda: opening in speaker.samples)
        delays.append(time.monotonic() - begin - tap / 5)
    return delays


def idle_share(folder):
    """Percent of a core, children included, while the speaker is missing."""
    with table(folder, FakeSpeaker(folder, plugged=False).device):
        before = sum(os.times()[:4])
        time.sleep(IDLE_SECONDS)
        return (sum(os.times()[:4]) - before) / IDLE_SECONDS * 100


def p50(delays):
    return statistics.median(delays) * 1000


def p95(delays):
    return statistics.quantiles(delays, n=20, method="inclusive")[-1] * 1000


def run() -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with FakeSpeaker(folder, speed=40) as speaker, table(folder, speaker.device) as parts:
            ours, baseline = start_delays(parts[0], speaker)
        with FakeSpeaker(folder) as speaker, table(folder, speaker.device) as parts:
            hurried = hurried_delays(parts[0], speaker)
            quiet, posts = light_delays(*parts)
            ring = frame_delays(parts[0], "ring", [PASS, *TURNS])
            panel = frame_delays(parts[0], "panel", [PASS, ON_THE_PRAIRIE])
            began = time.time()
            filling, _ = light_delays(*parts, numbered_names)
        still_filling = phrases_made_since(began, folder) > 20
        shutil.rmtree(folder / "voice")
        idle = idle_share(folder)
        voices = [("piper", "en"), *product(("pico", "espeak"), LANGUAGES.codes)]
        turns = {voice: ordinary_turns(folder, voice[0], LANGUAGES[voice[1]]) for voice in voices}
    early, late, cached = hurried[1:21], hurried[-20:], p50(ours) / p50(baseline)
    rows = [
        ("handing an update to the outputs", posts, "", None),
        ("tap to light", quiet, "p95 at most 10 ms", p95(quiet) <= 10),
        ("the same while the cache fills", filling, "same", p95(filling) <= 10 and still_filling),
        ("tap to first frame: a ring of 60", ring, "same", p95(ring) <= 10),
        ("tap to first frame: a panel", panel, "same", p95(panel) <= 10),
        ("baseline: espeak-ng for each line, to first sample", baseline, "", None),
        (
            f"cached line, to first sample: {cached:.2f}× the baseline",
            ours,
            "p50 0.5×; fails above 0.6×",  # starting aplay, which both do, is nearly half by itself
            cached <= 0.6,
        ),
        ("five taps a second: first 20 lines", early, "", None),
        (
            "five taps a second: last 20 lines",
            late,
            "p50 within 20 ms",
            p50(late) < p50(early) + 20,
        ),
        *(
            (f"an ordinary turn: {engine}, {code}", times, "p50 within 3 s", p50(times) <= 3000)
            for (engine, code), times in turns.items()
        ),
    ]
    verdicts = {True: "held", False: "MISSED", None: ""}
    print("| Lights and voice | p50, ms | p95, ms | Target | |\n|---|---|---|---|---|")
    for name, delays, target, held in rows:
        print(f"| {name} | {p50(delays):.2f} | {p95(delays):.2f} | {target} | {verdicts[held]} |")
    print("\n| Idle | Share of a core | Target | |\n|---|---|---|---|")
    print(f"| looking for a missing speaker | {idle:.2f}% | under 1% | {verdicts[idle < 1]} |")
    return idle < 1 and all(held is not False for *_, held in rows)
