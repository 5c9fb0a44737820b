import cmath
import math
from array import array

import pytest
from gpiozero.pins.mock import MockFactory, MockPin

from tablehand.model.signals import Cue
from tablehand.model.sounds import ANIMAL_CALLS, FLUTE, compose, sound_of
from tablehand.outputs.audio.buzzer import Buzzer, outline, playable
from tablehand.outputs.audio.pcm import BYTES_A_SECOND, RATE, sound
from tests.fakes.pins import Board
from tests.fakes.speaker import loudness
from tests.outputs.watching import repeat_until
from tests.rounds import GAMES
from tests.running import wait_for

OF_GAMES = [words.sound for game in GAMES for words in game.words if words.sound]
SOUNDS = {one.name: one for one in (*map(sound_of, Cue), *ANIMAL_CALLS.values(), *OF_GAMES)}


def pitches(tune):
    found, age = [], 0
    while age != math.inf:
        hertz, age = outline(playable(tune), age)
        found.append(hertz and round(hertz))
    return found


@pytest.mark.parametrize("name", SOUNDS)
def test_each_sound_is_short_audible_and_within_the_buzzers_range(name):
    samples = b"".join(sound(SOUNDS[name]))
    assert 0.05 < len(samples) / BYTES_A_SECOND < 1.8
    assert 10_000 < loudness(samples) < 30_000
    assert all(110 <= hertz <= 1760 for hertz in pitches(SOUNDS[name]) if hertz)


def test_no_two_sounds_share_an_outline():
    assert len({tuple(pitches(tune)) for tune in SOUNDS.values()}) == len(SOUNDS)


def test_a_tune_outside_the_buzzers_range_moves_by_octaves():
    assert pitches(compose("high", FLUTE, 0.1, "A6 A7"))[::2] == [880, 1760, None]
    assert pitches(compose("low", FLUTE, 0.1, "A0"))[0] == 110


def test_the_fiddler_plays_in_tune():
    def strength(samples, hertz):
        turn = -1j * math.tau * hertz / RATE
        return abs(sum(value * cmath.exp(turn * i) for i, value in enumerate(array("h", samples))))

    for note, samples in zip(SOUNDS[Cue.FIDDLE].notes, sound(SOUNDS[Cue.FIDDLE]), strict=True):
        nearby = (note.hertz * 0.98, note.hertz, note.hertz * 1.02)
        assert max(nearby, key=lambda hertz: strength(samples, hertz)) == note.hertz


@pytest.mark.slow
def test_the_buzzer_plays_the_notes_and_falls_silent(reports):
    board = Board()
    buzzer = Buzzer(12, board, reports)
    buzzer.start()
    assert reports.nth("buzzer", 1) is None
    pin = board.pin(12)
    assert pin.pitches == []

    def toll():
        pin.pitches.clear()
        buzzer.play(sound_of(Cue.TOLL))

    repeat_until(lambda: list(dict.fromkeys(pin.pitches)) == [330, 220], toll)
    wait_for(lambda: pin.frequency is None and not pin.state)
    repeat_until(lambda: pin.state, toll)
    buzzer.stop()
    assert (pin.state, pin.function) == (0, "input")
    assert reports == {"buzzer": [None]}


def test_a_pin_that_cannot_make_tones_is_only_a_missing_buzzer(reports):
    plain = MockFactory(pin_class=MockPin)
    buzzer = Buzzer(12, lambda: plain, reports)
    buzzer.start()
    buzzer.play(sound_of(Cue.TICK))
    assert "GPIO 12 cannot be used" in reports.nth("buzzer", 1)
    buzzer.stop()
