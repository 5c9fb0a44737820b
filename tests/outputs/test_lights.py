import math
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

import pytest
from gpiozero import LED
from gpiozero.pins.mock import MockFactory, MockPin
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace as with_fields

from tablehand.model.signals import Cue
from tablehand.model.sounds import sound_of
from tablehand.outputs.contract import Runner, stop_all
from tablehand.outputs.lights.output import Lights, scene_of, shown_sound
from tablehand.outputs.lights.rhythms import Mood, Scene, frame
from tablehand.settings import Pins
from tablehand.system import gpio
from tablehand.table.public import Device, PartHealth
from tests.fakes.pins import Board
from tests.rounds import DEAL, GAMES, HORSES_WON_BY_OWL, update_after
from tests.running import wait_for

PINS = Pins()
TICK, REFUSED, UNDO, WIN = map(sound_of, (Cue.TICK, Cue.REFUSED, Cue.UNDO, Cue.WIN))
PASS_LEFT, PASS_RIGHT = map(sound_of, (Cue.PASS_LEFT, Cue.PASS_RIGHT))
THREE = "HORSES FOX OWL BEAR GO"
SEATS, STATUS, CLOCKWISE, COUNTERCLOCKWISE = (17, 27, 22, 23, 24, 26), 4, 13, 16


@pytest.fixture
def board():
    return Board()


@contextmanager
def running(board, reports):
    """Runs the lights as the table does. Gives a function that shows what follows some taps."""
    runner = Runner(Lights(PINS, board, reports), lambda *fault: None, hung=5)
    runner.start(update_after(""))
    yield lambda taps, **changes: runner.post(replace(update_after(taps), **changes))
    stop_all([runner])


@pytest.fixture
def show(board, reports, monkeypatch):
    monkeypatch.setattr(gpio, "FIRST_RETRY", 0.05)
    with running(board, reports) as post:
        yield post


def film(scene, sound, seconds=4):
    return [frame(PINS, scene, sound, tick / 20 + 0.001).lit for tick in range(seconds * 20)]


def seats_in_order(scene, sound):
    seen = [lit & set(SEATS) for lit in film(scene, sound)]
    return [lit for lit, before in zip(seen, [None, *seen], strict=False) if lit != before]


def test_six_states_of_the_status_light_differ_by_rhythm():
    states = [(mood, None) for mood in Mood] + [(Mood.READY, TICK), (Mood.READY, REFUSED)]
    rhythms = {tuple(STATUS in lit for lit in film(Scene(mood), sound)) for mood, sound in states}
    assert len(rhythms) == 6


def test_a_sweep_runs_the_way_the_herds_pass_and_ends_on_the_turn():
    sweep = [{pin} for pin in SEATS]
    assert seats_in_order(Scene(turn=2), PASS_LEFT) == [*sweep, {22}]
    assert seats_in_order(Scene(turn=2), PASS_RIGHT) == [*reversed(sweep), {22}]


def test_winners_blink_and_stay_lit():
    assert seats_in_order(Scene(winners=(0, 2)), WIN) == [{17, 22}, set()] * 4 + [{17, 22}]


def shown(taps):
    update = update_after(taps)
    return scene_of(update), shown_sound(update.answer.events)


def test_a_horse_a_death_and_the_fiddler_each_look_different():
    dark, owl = set(), {27}
    assert seats_in_order(*shown(f"{THREE} 2H")) == [dark, {17}, dark, owl]
    assert seats_in_order(*shown(f"{THREE} 2S")) == [set(SEATS), dark, owl]
    assert seats_in_order(*shown(f"{THREE} JS")) == [{17, 22, 24}, {27, 23, 26}] * 2 + [owl]


def test_a_seat_lights_when_it_is_taken_and_a_sweep_leaves_the_empty_ones_out():
    assert seats_in_order(*shown("HORSES FOX OWL")) == [{17, 27}]
    assert set().union(*seats_in_order(*shown(f"{THREE} JH"))) == {17, 27, 22}


def test_a_rescue_flashes_the_rescuer_and_then_everyone():
    rescue = shown(f"PRAIRIE FOX OWL GO {DEAL} AS")
    assert seats_in_order(*rescue) == [{17}, set(SEATS), {17}, {27}]


def test_a_call_blinks_the_seat_of_whoever_hears_it():
    taps = f"rule:friends-call PRAIRIE FOX OWL GO {DEAL} 9C 2S"
    assert seats_in_order(*shown(taps)) == [set(), {27}] * 2 + [{17}]


def test_a_question_does_not_hide_the_move_and_saying_it_again_does_not_repeat_it():
    assert seats_in_order(*shown(f"{THREE} 2H 3H OOPS OOPS 2S"))[0] == set(SEATS)
    assert seats_in_order(*shown(f"{THREE} 2S GO")) == [{27}]


def test_no_sound_of_a_game_needs_more_flashes_than_the_limit_allows():
    for sound in {words.sound for game in GAMES for words in game.words if words.sound}:
        for turn in (0, 1):
            frames = [set(), *film(Scene(turn=turn, mover=0, winners=(0,)), sound)]
            for pin in SEATS:
                rises = [at for at, (a, b) in enumerate(pairwise(frames)) if pin in b - a]
                assert all(d - a > 20 for a, d in zip(rises, rises[3:], strict=False)), sound.name


@pytest.mark.parametrize(
    ("taps", "scene"),
    [
        ("HORSES FOX", Scene(taken=1, is_gathering=True)),
        ("PRAIRIE FOX GO AS", Scene(taken=1, is_gathering=True)),
        (f"{THREE} KH", Scene(turn=2, clockwise=False, mover=0, taken=3)),
        (f"{THREE} HORSES", Scene(Mood.QUESTION, turn=0, clockwise=True, taken=3)),
        (HORSES_WON_BY_OWL, Scene(winners=(1,), mover=1, taken=2)),
    ],
    ids=["seating", "dealing", "reversed", "a question", "over"],
)
def test_the_scene_follows_the_table(taps, scene):
    assert shown(taps)[0] == scene


def test_a_readers_fault_outranks_a_question_and_enrolling_shows_no_game():
    update = update_after(f"{THREE} HORSES")
    broken = with_fields(update.state, device=Device((PartHealth(False, "unplugged"),)))
    assert scene_of(replace(update, state=broken)).mood == Mood.FAULT
    update = update_after(HORSES_WON_BY_OWL)
    enrolling = with_fields(update.state, phase="enrolling")
    assert scene_of(replace(update, state=enrolling)) == Scene(Mood.ENROLLING)


@given(
    st.sampled_from([*map(sound_of, Cue)]),
    st.sampled_from(Mood),
    st.integers(0, 5),
    st.floats(0, 1e7),
)
def test_turn_and_direction_are_right_outside_a_short_animation(sound, mood, turn, age):
    if sound in (WIN, PASS_LEFT, PASS_RIGHT, sound_of(Cue.RESCUE)):
        age += 2
    lit, until = frame(PINS, Scene(mood, turn, clockwise=False), sound, age)
    assert lit - {STATUS} == {SEATS[turn], COUNTERCLOCKWISE}
    assert until >= age


def test_a_ready_table_needs_no_timer():
    assert frame(PINS, Scene(turn=0), WIN, 2.1).until == math.inf


def test_lights_that_are_switched_off_are_left_out():
    pins = Pins(seats=(17, None), status=None)
    assert [frame(pins, Scene(turn=turn), None, 0).lit for turn in range(3)] == [{17}, set(), set()]


def test_pins_follow_each_turn_and_are_dark_and_free_after_stop(board, reports):
    with running(board, reports) as show:
        for taps, lit in [
            ("", {17, CLOCKWISE}),
            ("2S", {27, CLOCKWISE}),
            ("KH", {22, COUNTERCLOCKWISE}),
        ]:
            show(f"{THREE} {taps}")
            wait_for(lambda lit=lit: board.lit() - {STATUS} == lit)
    assert [state for _, state in board.pin(CLOCKWISE).states] == [0, 1, 0]
    assert board.outputs() == set()
    assert reports == {"lights": [None]}


def test_a_tap_ends_a_celebration_but_a_change_without_a_sound_does_not(board, show):
    show(HORSES_WON_BY_OWL, number=1)
    show(HORSES_WON_BY_OWL + " 2H", number=1)
    wait_for(lambda: len(board.pin(27).rises) >= 2)
    show(THREE)
    wait_for(lambda: board.lit() == {17, CLOCKWISE, STATUS})


@pytest.mark.slow
@pytest.mark.parametrize("gap", [pytest.param(0.2, marks=pytest.mark.sweep), 0.03])
def test_no_light_flashes_more_than_three_times_a_second(board, show, gap):
    for tap in range(round(2 / gap)):
        show(f"{THREE} {('2H', 'KH', 'AS', 'KH JD', '2H HORSES GO')[tap % 5]}", number=tap + 1)
        time.sleep(gap)
    show(f"{THREE} 2H", number=1000)
    wait_for(lambda: board.lit() == {27, CLOCKWISE, STATUS})
    assert len(board.pin(CLOCKWISE).rises) > 3
    for pin in board.outputs():
        rises = board.pin(pin).rises
        assert all(fourth - first > 1 for first, fourth in zip(rises, rises[3:], strict=False))


def test_a_busy_pin_is_reported_once_and_the_rest_work_on(board, reports, monkeypatch):
    monkeypatch.setattr(gpio, "FIRST_RETRY", 0.05)
    other_program = LED(STATUS, pin_factory=board)
    with running(board, reports) as show:
        show(THREE)
        wait_for(lambda: board.lit() == {17, CLOCKWISE})
        assert "GPIO 4 " in reports.nth("lights", 1)
        other_program.close()
        wait_for(lambda: board.lit() == {17, CLOCKWISE, STATUS})
        assert reports.nth("lights", 2) is None


def test_a_pin_that_fails_in_play_comes_back(board, show, reports):
    reports.nth("lights", 1)
    board.pin(17).broken = True
    show(THREE)
    assert "GPIO 17 cannot be used (GPIO busy)" in reports.nth("lights", 2)
    board.pin(17).broken = False
    assert reports.nth("lights", 3) is None
    wait_for(lambda: board.lit() == {17, CLOCKWISE, STATUS})


def test_stop_switches_a_light_off_before_it_lets_the_pin_go(reports):
    plain = MockFactory(pin_class=MockPin)  # unlike a PWM pin, it keeps its level when closed
    with running(lambda: plain, reports):
        reports.nth("lights", 1)
    assert [state for _, state in plain.pin(STATUS).states] == [False, True, False]
