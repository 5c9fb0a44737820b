"""Simulates power cuts by killing QEMU during taps, and checks that no answered tap is lost."""

import json
import random
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from itertools import cycle, islice

import tablehand
from tools.box.cards import HORSES_GAME
from tools.box.evening import switched_on
from tools.box.page import wait_for

CUTS = 10
COMPARED = ("phase", "game", "players", "turn", "direction", "winners", "board")


def power_cuts(box):
    switched_on(box)
    start, stored, answered, unanswered = box.page.state()["revision"], 0, 0, 0
    for _ in range(CUTS):
        answers = []
        stream = threading.Thread(target=_tap_until_cut, args=(box.page, stored, answers))
        stream.start()
        wait_for(lambda answers=answers: len(answers) >= 5, "five answers")
        time.sleep(random.uniform(0, 2))
        assert stream.is_alive(), "the taps stopped before the cut"
        box.cut_power()
        stream.join()
        box.switch_on()
        found = box.page.state()
        # The tap that was under way may have been stored without an answer.
        extra = found["revision"] - start - stored - len(answers)
        assert extra in (0, 1), f"answered {answers[-1]}, but found {found}"
        stored += len(answers) + extra
        answered, unanswered = answered + len(answers), unanswered + extra
        assert _compared(found) == _compared(_replayed(stored)), found
        assert found["device"]["storage"]["ok"]
    return f"{CUTS} cuts, {answered} answered taps, none lost; {unanswered} stored unanswered"


def _cards(start, stop=None):
    return islice(cycle(HORSES_GAME.split()), start, stop)


def _tap_until_cut(page, start, answers):
    with suppress(OSError, HTTPException, json.JSONDecodeError):
        for card in _cards(start):
            answers.append(page.tap(card))


def _replayed(count):
    """The state that so many taps lead to, worked out on the host."""
    *_, state = tablehand.replay(" ".join(_cards(0, count)))
    return json.loads(json.dumps(state))


def _compared(state):
    return {key: state[key] for key in COMPARED}
