"""When the table owes a reminder. The test says what time it is."""

import math
import time
from dataclasses import replace

import pytest
from msgspec.structs import replace as with_fields

from tablehand.outputs.audio.buzzer import Buzzer
from tablehand.outputs.speech.output import VoiceOutput, VoiceQueries
from tablehand.outputs.speech.voice import Voice
from tablehand.settings import VoiceSettings
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import Choose
from tablehand.table.public import Device
from tests.outputs.listening import ACCENT
from tests.rounds import DEAL, GAMES, LANGUAGES, update_after

TURN = "HORSES FOX OWL GO 2H"


@pytest.fixture
def output(tmp_path, reports, buzzed):
    voice = Voice(
        VoiceSettings("off"), tmp_path, reports, lambda *sounds: buzzed.append(sounds), ACCENT
    )
    output = VoiceOutput(
        voice, Buzzer(None, None, reports), GAMES, LANGUAGES, VoiceQueries(), reminder=30
    )
    output.start(update_after("HORSES FOX OWL GO"))
    return output


def reminder_in(output, seconds_from_now=1):
    """The seconds from now until the reminder, as seen a little later."""
    now = time.monotonic()
    return output.tick(now + seconds_from_now) - now


def test_it_is_due_after_thirty_seconds_once_for_each_answer_and_never_buzzes(output, buzzed):
    assert reminder_in(output) == math.inf
    for taps in (TURN, f"{TURN} GO"):
        output.show(update := update_after(taps))
        assert 20 < reminder_in(output) <= 30
        assert reminder_in(output, 31) == math.inf
        output.show(update)
        assert reminder_in(output) == math.inf
    assert len(buzzed) == 2


@pytest.mark.parametrize(
    "taps",
    [
        f"{TURN} HORSES",
        f"{TURN} HORSES GO",
        f"{TURN} GOODNIGHT GO",
        "HORSES FOX",
        "PRAIRIE FOX GO AS AH",
        f"PRAIRIE FOX GO {DEAL} 10C",
    ],
    ids=["a question", "over", "asleep", "seating", "dealing", "a game's question"],
)
def test_there_is_none_unless_the_table_waits_for_a_move(output, taps):
    output.show(update_after(taps))
    assert reminder_in(output) == math.inf


def test_there_is_none_while_a_phone_asks_to_pair(output):
    update = update_after(TURN)
    output.show(replace(update, state=with_fields(update.state, device=Device(pairing=True))))
    assert reminder_in(output) == math.inf


def test_a_setting_turns_it_off(output):
    output.show(update_after(TURN, apply(new_table(GAMES), Choose({"table.reminder": False}))))
    assert reminder_in(output) == math.inf
