"""`make hear`: measures how clear each voice is, by letting a speech recogniser listen."""

import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from tablehand.language.catalogue import codes
from tablehand.language.text import Language
from tablehand.model.errors import TablehandError
from tablehand.outputs.audio.children import Children
from tablehand.outputs.audio.pcm import BYTES_A_SECOND, silence, to_wav
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.engines import chosen_but_missing
from tablehand.outputs.speech.phrases import Speech, speakable
from tablehand.outputs.speech.piper_voice import Piper
from tablehand.outputs.speech.voice import AFTER_PHRASE
from tests.piper import install_model
from tests.rounds import GAMES
from tools.hear.lines import typical_lines
from tools.hear.scoring import score

RECOGNISER = [Path(sys.prefix, "hear/bin/python"), "-P", Path(__file__).with_name("whisper.py")]
WINDOW = 28 * BYTES_A_SECOND  # Whisper hears 30 s at a time
AROUND_A_LINE = silence(0.4)
FAST_ENGINES = {"espeak-ng": "espeak", "pico": "pico"}
TARGETS = {  # the most word errors, and the fewest names right
    ("en", "espeak-ng"): (0.12, 0),
    ("en", "en_US-ljspeech-medium"): (0.05, 0.9),
    ("es", "pico"): (0.10, 0.85),
    ("de", "pico"): (0.10, 0.85),
    ("fr", "pico"): (0.15, 0.85),
}


def spoken(lines, engine, accent, data):
    """Yields each line with its audio, made by the table's own code, without sound effects."""
    children = Children()
    if engine == "piper":
        install_model(data, accent.piper)
        piper = Piper(data, children)
        for text in {speakable(phrase) for line in lines for phrase in line.phrases}:
            piper.make(text, accent)
        piper.close()
    elif lack := chosen_but_missing(engine, data, accent):
        raise TablehandError(lack)
    speech = Speech(engine, data, accent, children, lambda *_: None)
    for line in lines:
        clips = (clip + AFTER_PHRASE for clip in speech.line(line.phrases, ()))
        yield line, AROUND_A_LINE + b"".join(clips) + AROUND_A_LINE


def in_windows(recordings):
    """Joins recordings into pieces that are as long as Whisper can hear at once."""
    windows = []
    for line, sound in recordings:
        if windows and len(windows[-1][1]) + len(sound) <= WINDOW:
            windows[-1] = windows[-1][0].then(line), windows[-1][1] + sound
        else:
            windows.append((line, sound))
    return windows


def listen(recordings, accent, folder, show):
    paths = [folder / f"{number}.wav" for number in range(len(recordings))]
    for path, (_, sound) in zip(paths, recordings, strict=True):
        path.write_bytes(to_wav([sound]))
    command = [*RECOGNISER, accent.language[:2], *paths]
    heard = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    lines, transcripts = [line for line, _ in recordings], heard.splitlines()
    if show:
        for line, transcript in zip(lines, transcripts, strict=True):
            print(f"said:  {line.text}\nheard: {transcript}\n")
    return score(lines, transcripts, accent.espeak)


def report(name, lines, accent, alone, show):
    """Prints one voice's row of results, and returns whether it meets its target."""
    with tempfile.TemporaryDirectory() as scratch:
        engine = FAST_ENGINES.get(name, "piper")
        try:
            recordings = list(spoken(lines, engine, accent, Path(scratch)))
        except TablehandError as error:
            print(f"| {accent.language} | {name} | | | | not tried: {error} |")
            return (accent.language, name) not in TARGETS
        result = listen(
            recordings if alone else in_windows(recordings), accent, Path(scratch), show
        )
    most, least = (1, 0) if alone else TARGETS.get((accent.language, name), (1, 0))
    holds = result.error_rate <= most and result.name_rate >= least
    print(
        f"| {accent.language} | {name} | {len(lines)} | {result.error_rate:.1%} of {result.words} "
        f"| {result.name_rate:.1%} of {result.names} "
        f"| {'' if most == 1 else 'held' if holds else 'MISSED'} |",
        flush=True,
    )
    return holds


parser = ArgumentParser(prog="make hear ARGS=")
parser.add_argument("code", nargs="*", help="languages (default: all)")
parser.add_argument("--voice", action="append", help="espeak-ng, pico or a Piper voice; repeatable")
parser.add_argument("--alone", action="store_true", help="each line without those before it")
parser.add_argument(
    "--seed", type=int, default=100, help="the first evening's seed (default: 100; tune with 0)"
)
parser.add_argument("--story", action="store_true", help="lines with the story switched on")
parser.add_argument("--show", action="store_true", help="print what was said and what was heard")
args = parser.parse_args()
print("| Language | Voice | Lines | Word errors | Names right | Target |\n" + "|---" * 6 + "|")
held = []
for code in args.code or codes():
    language = Language(GAMES, code)
    lines, accent = typical_lines(language, args.seed, args.story), accent_of(language)
    for name in args.voice or filter(None, (*FAST_ENGINES, accent.piper)):
        held.append(report(name, lines, accent._replace(piper=name), args.alone, args.show))
sys.exit(0 if all(held) else "A target was missed.")
