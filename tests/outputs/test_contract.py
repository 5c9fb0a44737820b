"""Outputs that raise, hang or fall behind."""

import math
import threading
from dataclasses import replace

import pytest

from tablehand.outputs.contract import HANGS, MAILBOX, Output, Problems, Runner, stop_all
from tests.rounds import update_after
from tests.running import wait_for

FIRST = replace(update_after("HORSES"), number=0)


class Recorder(Output):
    """An output that raises `error`, and hangs while `gate` is shut."""

    def __init__(self, name="screen"):
        self.name, self.seen, self.error = name, [], None
        self.gate = threading.Event()
        self.gate.set()

    def start(self, first):
        self._note("start")

    def show(self, update):
        self._note(update.number)

    def stop(self):
        self._note("stop")

    def _note(self, call):
        error = self.error
        self.seen.append(call)
        self.gate.wait()
        if error:
            raise error


@pytest.fixture
def run(reports):
    started = {}

    def start(output, hung=0.02):
        runner = started[output] = Runner(output, reports, hung)
        runner.start(FIRST)
        wait_for(lambda: output.seen)
        return runner

    yield start
    for output in started:
        output.gate.set()
    stop_all(list(started.values()))


def post(runner, *numbers):
    for number in numbers:
        runner.post(replace(FIRST, number=number))


def test_an_output_gets_each_update_in_order_and_a_sound_one_is_never_mentioned(run, reports):
    runner = run(output := Recorder(), hung=60)
    post(runner, 1, 2, 2, 3)
    wait_for(lambda: 3 in output.seen)
    runner.check()
    stop_all([runner])
    assert (output.seen, reports) == (["start", 1, 2, 2, 3, "stop"], {})


@pytest.mark.parametrize("error", [ValueError("no ink"), SystemExit("no ink")])
def test_one_that_raises_is_reported_once_and_well_again_after_a_tap(run, reports, error):
    runner = run(output := Recorder())
    output.error = error
    post(runner, 1, 2)
    wait_for(lambda: 2 in output.seen)
    assert f"{type(error).__name__}: no ink" in reports.nth("screen", 1)
    output.error = None
    post(runner, 3)
    assert reports.nth("screen", 2) is None


def test_the_update_that_carries_a_fault_neither_withdraws_nor_repeats_it(run, reports):
    runner = run(output := Recorder())
    for count, error in enumerate([ValueError("first"), None, ValueError("second"), None], start=2):
        output.error = error
        post(runner, 1)
        wait_for(lambda count=count: len(output.seen) == count)
    (problem,) = reports["screen"]
    assert "first" in problem


def test_a_failed_start_is_tried_again_with_the_next_update(run, reports):
    output = Recorder()
    output.error = OSError("busy")
    runner = run(output)
    assert "busy" in reports.nth("screen", 1)
    output.error = None
    post(runner, 1)
    assert reports.nth("screen", 2) is None
    assert output.seen == ["start", "start", 1]


def test_one_that_hangs_is_reported_holds_up_no_other_and_catches_up(run, reports):
    stuck, other = Recorder(), Recorder("other")
    runners = [run(stuck), run(other, hung=60)]
    stuck.gate.clear()
    for runner in runners:
        post(runner, 1)
    wait_for(lambda: runners[0].check() or (reports and 1 in stuck.seen))
    for runner in runners:
        post(runner, *range(2, 1001))
    wait_for(lambda: 1000 in other.seen)
    assert reports == {"screen": [HANGS]}
    stuck.gate.set()
    wait_for(lambda: 1000 in stuck.seen)
    assert stuck.seen == ["start", 1, *range(1001 - MAILBOX, 1001)]
    assert reports == {"screen": [HANGS, None]}


@pytest.mark.parametrize("hangs_in", ["show", "stop"])
def test_stop_leaves_a_hung_output_behind_and_stops_the_others(run, hangs_in):
    stuck, other = Recorder(), Recorder("other")
    runners = [run(stuck), run(other)]
    stuck.gate.clear()
    if hangs_in == "show":
        post(runners[0], 1)
        wait_for(lambda: 1 in stuck.seen)
    stop_all(runners, patience=0.05)
    wait_for(lambda: other.seen == ["start", "stop"])


def test_an_output_is_woken_at_the_time_it_asks_for(run):
    class Alarm(Recorder):
        due = None

        def tick(self, now):
            self.due = self.due or now + 0.02
            if now < self.due:
                return self.due
            self.seen.append("rang")
            return math.inf

    run(alarm := Alarm())
    wait_for(lambda: alarm.seen == ["start", "rang"])


def test_a_part_is_well_only_once_every_source_says_so(reports):
    problems = Problems(reports)
    first, second = problems.source(), problems.source()
    second("lights", "a pin is busy")
    first("lights", "it hangs")
    first("lights", None)
    second("lights", None)
    first("lights", None)
    assert reports == {"lights": ["a pin is busy", "it hangs", "a pin is busy", None]}
