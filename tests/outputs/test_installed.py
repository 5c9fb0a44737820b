"""The table's outputs together, on mock pins, a FIFO for a speaker and a stand-in for systemctl."""

import math
import threading
import time
from dataclasses import replace
from itertools import count

import pytest

from tablehand.outputs import installed
from tablehand.outputs.contract import HANGS
from tablehand.outputs.installed import Outputs, OutputWaits
from tablehand.outputs.power import PowerOutput
from tablehand.outputs.speech import espeak
from tablehand.outputs.speech.output import VoiceQueries
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.settings import Settings, VoiceSettings
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import Choose
from tablehand.table.messages import Say
from tablehand.table.public import Answer
from tests.fakes.pins import Board
from tests.fakes.speaker import BYTES_A_SECOND, loudness
from tests.outputs.listening import ACCENT, line, meant, samples_of
from tests.outputs.watching import repeat_until
from tests.rounds import ENGLISH, GAMES, LANGUAGES, naming, update_after
from tests.running import wait_for

NUMBERS = count(100)
TWO = "HORSES FOX OWL GO"
TABLE = apply(new_table(GAMES), Choose({"table.story": False, "voice.volume": 100}))
SECRETS = (Say.ADDRESS_AND_PORT(address="pi.local", port=80), Say.CODE(code="4, 7, 1, 1"))


def after(taps, **choices):
    paths = {name.replace("_", "."): value for name, value in choices.items()}
    return update_after(taps, apply(TABLE, Choose(paths)))


@pytest.fixture
def board(monkeypatch):
    monkeypatch.setattr(installed, "open_factory", pins := Board())
    return pins


@pytest.fixture
def start(data, board, reports):
    started = []

    def outputs(first, speaker=None, **waits):
        voice = VoiceSettings("espeak", speaker.device) if speaker else VoiceSettings("off")
        parts = (
            data,
            Settings(voice=voice),
            GAMES,
            LANGUAGES,
            reports,
            VoiceQueries(lambda: SECRETS),
        )
        started.append(Outputs(*parts, OutputWaits(**waits)))
        started[-1].start(first)
        return started[-1]

    yield outputs
    for one in started:
        one.stop()


def hear(outputs, speaker, update):
    outputs.post(update)
    samples = samples_of(outputs.voice.audio(update))
    wait_for(lambda: samples in speaker.samples)
    return samples


def buzzed(board):
    return list(dict.fromkeys(board.pin(12).pitches))


def post_until(condition, outputs, update):
    repeat_until(condition, lambda: outputs.post(replace(update, number=next(NUMBERS))))


def test_neither_the_start_nor_a_change_of_device_makes_a_sound(start, board):
    outputs = start(death := after(f"{TWO} 2S"))
    wait_for(lambda: 27 in board.lit())
    outputs.post(replace(after(f"{TWO} 2S 3S"), number=death.number))
    wait_for(lambda: 17 in board.lit())
    post_until(lambda: buzzed(board), outputs, after("PRAIRIE FOX GO AS"))
    assert buzzed(board) == [1047]
    assert not board.pin(22).rises  # a death would have lit every seat


def test_without_a_speaker_the_buzzer_plays_the_sound_and_the_next_players_call(start, board):
    outputs = start(after(TWO))

    def find_a_horse():
        board.pin(12).pitches.clear()
        outputs.post(replace(after(f"{TWO} 2H"), number=next(NUMBERS)))

    repeat_until(lambda: buzzed(board) == [392, 294, 440, 330], find_a_horse)


def test_mute_comes_with_the_update(start, board):
    outputs = start(after(TWO))
    post_until(lambda: board.pin(22).rises, outputs, after(f"{TWO} 2S", voice_mute=True))
    post_until(lambda: buzzed(board), outputs, after("PRAIRIE FOX GO AS"))
    assert buzzed(board) == [1047]


def test_a_pin_that_hangs_is_reported_as_the_lights_and_the_buzzer_plays_on(start, board, reports):
    outputs, released = start(after(TWO), hung=0.05), threading.Event()
    wait_for(lambda: 17 in board.lit())
    board.pin(17)._set_state = lambda level: released.wait()
    outputs.post(after(f"{TWO} 2H"))
    wait_for(lambda: outputs.check() or HANGS in reports.get("lights", ()))
    wait_for(lambda: buzzed(board))
    released.set()
    wait_for(lambda: reports["lights"][-1] is None and 27 in board.lit())


@pytest.fixture
def systemctl(programs, monkeypatch):
    monkeypatch.setenv("TABLEHAND_POWER_OFF", "1")

    def install(script):
        (programs / "systemctl").write_text(f'#!/bin/sh\necho "$@" >> {programs}/log\n{script}')
        (programs / "systemctl").chmod(0o755)
        return programs / "log"

    return install


def test_the_power_goes_for_a_new_goodnight_and_not_for_the_question(systemctl, reports):
    log, power = systemctl(""), PowerOutput(reports, farewell=4)
    power.start(asleep := after("GOODNIGHT GO"))
    for update in (asleep, after("GO GO GOODNIGHT")):
        power.show(update)
    assert power.tick(time.monotonic()) == math.inf
    power.show(after("GO GO GOODNIGHT GO"))
    due = power.tick(time.monotonic())
    assert log.read_text() == ""
    assert power.tick(due) == math.inf
    assert (log.read_text(), reports) == ("poweroff\n", {"power": [None]})


def test_a_table_that_is_not_installed_leaves_the_power_on(systemctl, monkeypatch, reports):
    monkeypatch.delenv("TABLEHAND_POWER_OFF")
    log, power = systemctl(""), PowerOutput(reports, farewell=0)
    power.start(after("GO"))
    power.show(after("GOODNIGHT GO"))
    assert (power.tick(time.monotonic()), log.read_text()) == (math.inf, "")


def test_a_box_that_cannot_switch_off_says_why_after_its_farewell(start, systemctl, reports):
    systemctl("echo Access denied >&2; exit 1")
    outputs, began = start(after("GO"), farewell=0.2), time.monotonic()
    outputs.post(after("GOODNIGHT GO"))
    assert "could not switch off (Access denied)" in reports.nth("power", 1)
    assert time.monotonic() - began >= 0.2


@pytest.mark.slow
@pytest.mark.parametrize("on_the_page", [False, True])
def test_the_address_and_code_reach_the_speaker_alone(
    start, start_voice, fast_speaker, data, on_the_page
):
    voice = start_voice(device="null")
    secret = meant(voice, line(ENGLISH.sentence(SECRETS[1], {})))[-2 * BYTES_A_SECOND :]
    speaker = fast_speaker
    outputs = start(after("2H"), speaker)
    asked = after("2H GO")
    if on_the_page:
        asked = replace(asked, answer=Answer((Say.CODE_ALOUD(),)))
    hear(outputs, speaker, asked)
    wait_for(lambda: secret in speaker.samples)
    assert loudness(secret) > 5000 and secret not in outputs.voice.audio(asked)
    assert not any(secret in path.read_bytes() for path in data.glob("voice/phrases/*"))


@pytest.mark.slow
def test_phrases_are_made_ahead_for_the_players_as_their_names_are_said(start, speaker, data):
    outputs = start(after("GO"), speaker)
    outputs.post(update_after(TWO, apply(TABLE, naming("QS", "Siobhan", "Shivawn")(TABLE))))
    cache = PhraseCache(data)
    wait_for(lambda: cache.get(espeak.cache_name(ACCENT), "Your turn, Shivawn."))
    order = ENGLISH.sentence(after(f"{TWO} JS").answer.events[0], {"KS": "Fox"})
    wait_for(lambda: cache.get(espeak.cache_name(ACCENT), order))
    assert not cache.get(espeak.cache_name(ACCENT), "Your turn, Bear.")


@pytest.mark.slow
def test_the_reminder_comes_once_counted_from_the_end_of_speech(start, speaker):
    outputs = start(after(TWO), speaker, reminder=0.6)
    said = hear(outputs, speaker, after(f"{TWO} 2H"))
    wait_for(lambda: len(speaker.takes) == 2 and not speaker.playing)
    turn, reminder = speaker.takes
    assert reminder.began - turn.began > len(said) / BYTES_A_SECOND + 0.3
    call_and_name = bytes(reminder.samples).rstrip(b"\0")
    assert len(call_and_name) > BYTES_A_SECOND and said.endswith(call_and_name)


@pytest.mark.slow
def test_volume_comes_with_the_update(start, speaker):
    outputs = start(after("GO"), speaker)
    outputs.post(tick := after("PRAIRIE FOX GO AS", voice_volume=50))
    quarter = loudness(samples_of(outputs.voice.audio(tick))) / 4
    wait_for(lambda: loudness(speaker.samples) == pytest.approx(quarter, abs=2))
