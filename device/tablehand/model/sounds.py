"""Sounds as notes, for the speaker and the buzzer alike, and the lights that go with them."""

from typing import Literal, NamedTuple

from tablehand.model.signals import Cue


class Timbre(NamedTuple):
    harmonics: tuple[float, ...]
    fade: float  # seconds in which a note falls to about a third


class Note(NamedTuple):
    hertz: float | None  # None is a rest
    seconds: float


# Which seat lights are lit. "left" and "right" run along the seats, one at a time.
Seats = Literal["none", "all", "odd", "even", "mover", "winners", "left", "right"]
Flashes = tuple[tuple[Seats, float], ...]  # each with its seconds


class Sound(NamedTuple):
    name: str
    timbre: Timbre
    notes: tuple[Note, ...]
    flashes: Flashes = ()


# Each has overtones, since a small speaker cannot play a low note's fundamental.
WOOD = Timbre((1, 0.3, 0.5, 0.1, 0.2), 0.02)
FLUTE = Timbre((1, 0.25, 0.1), 0.4)
BELL = Timbre((1, 0.6, 0.1, 0.35, 0, 0.15), 0.25)
FIDDLE = Timbre((1, 0.7, 0.5, 0.45, 0.3, 0.25, 0.15, 0.1), 2.0)
BRASS = Timbre((1, 0.8, 0.6, 0.35, 0.2), 0.8)

_SCALE = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")


def compose(name: str, timbre: Timbre, beat: float, score: str, flashes: Flashes = ()) -> Sound:
    """In a score, `C5` lasts one beat, `C5*3` lasts three, and `-` is a rest."""
    notes = []
    for word in score.split():
        pitch, _, beats = word.partition("*")
        notes.append(Note(None if pitch == "-" else _hertz(pitch), beat * int(beats or 1)))
    return Sound(name, timbre, tuple(notes), flashes)


def _hertz(name: str) -> float:
    semitones_from_a4 = _SCALE.index(name[:-1]) - 9 + 12 * (int(name[-1]) - 4)
    return 440 * 2 ** (semitones_from_a4 / 12)


_CELEBRATION: Flashes = (("winners", 0.25), ("none", 0.25)) * 4
_RESCUE: Flashes = (("mover", 0.3), ("all", 0.3), ("mover", 0.5))
_STOCK = (
    compose(Cue.ACCEPTED, FLUTE, 0.05, "E5 A5*2"),
    compose(Cue.TICK, WOOD, 0.06, "C6"),
    compose(Cue.CHIME, BELL, 0.1, "G5 C6*3"),
    compose(Cue.REFUSED, FLUTE, 0.04, "E4*3 - C4*5"),
    compose(Cue.QUESTION, FLUTE, 0.08, "C5 D5 A5*3"),
    compose(Cue.UNDO, FLUTE, 0.05, "A5 F5 D5 A4*2"),
    compose(Cue.START, BRASS, 0.09, "G4 C5 E5 G5*3"),
    compose(Cue.HOOFBEATS, WOOD, 0.06, "G4 D4 A4 - G4 D4 A4"),
    compose(Cue.REVERSE, FLUTE, 0.06, "C5 E5 G5 C6 G5 E5 C5*2"),
    compose(Cue.PASS_LEFT, WOOD, 0.045, "C4 D4 E4 - G4 A4 C5 - D5 E5 G5", (("left", 0.6),)),
    compose(Cue.PASS_RIGHT, WOOD, 0.045, "G5 E5 D5 - C5 A4 G4 - E4 D4 C4", (("right", 0.6),)),
    compose(Cue.FIDDLE, FIDDLE, 0.07, "D5 F#5 A5 B5 A5 F#5 D5*2"),
    compose(Cue.TOLL, BELL, 0.22, "E4 A3*2"),
    compose(Cue.RESCUE, BRASS, 0.06, "C5 E5 G5 C6*2 G5 C6*3", _RESCUE),
    compose(Cue.WIN, BRASS, 0.09, "G4 G4 G4 C5*3 E5 D5 E5 G5*2 E5 G5 C6*5", _CELEBRATION),
    compose(Cue.GOODNIGHT, BELL, 0.22, "G5 E5 D5 C5*3"),
)
_BY_CUE = {sound.name: sound for sound in _STOCK}

# Each differs from the others in pitch, rhythm and timbre, so that a small child knows their own.
ANIMAL_CALLS = {
    "KS": compose("fox", BRASS, 0.05, "A5 D6 - A5 D6"),
    "QS": compose("owl", FLUTE, 0.05, "G4*2 - E4*4"),
    "KC": compose("bear", FIDDLE, 0.07, "C3 B2 A2*3"),
    "QC": compose("frog", WOOD, 0.035, "D4 D4 D4 - - G4 G4 G4"),
    "KD": compose("duck", FIDDLE, 0.05, "F#4 F4 - F#4 F4"),
    "QD": compose("mouse", BELL, 0.04, "G6 - A6 - B6"),
}


def sound_of(cue: Cue | Sound) -> Sound:
    return cue if isinstance(cue, Sound) else _BY_CUE[cue]
