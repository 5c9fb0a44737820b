import math
import time

import pytest
from gpiozero import LED

from tablehand.inputs.buttons import Buttons, Presses
from tablehand.settings import Pins
from tests.fakes.pins import Board, bounce, press
from tests.outputs.watching import Reports
from tests.running import wait_for


def chatter(button, down, at):
    return [(at, button, down), (at + 2, button, not down), (at + 4, button, down)]


def held(button, start, end):
    return chatter(button, True, start) + chatter(button, False, end)


def cards_from(edges):
    """Edges are milliseconds, button and whether it went down."""
    cards = []
    presses = Presses(cards.append)
    for at, button, down in sorted(edges):
        presses.edge(button, down, at / 1000)
    assert presses.advance(1000) == math.inf
    return cards


@pytest.mark.parametrize(
    ("edges", "cards"),
    [
        (held("OOPS", 0, 84) + held("OOPS", 388, 472), ["OOPS", "OOPS"]),
        (held("GO", 0, 3000) + held("OOPS", 40, 3100), ["GOODNIGHT"]),
        (held("GO", 0, 60_000) + held("OOPS", 900, 59_000), ["GOODNIGHT"]),
        (held("GO", 0, 400) + held("OOPS", 40, 5000), []),
        (held("GO", 0, 2000) + held("OOPS", 0, 2000) + held("GO", 2200, 2300), ["GOODNIGHT", "GO"]),
        (
            held("GO", 0, 5000) + held("OOPS", 6000, 9500) + held("GO", 9600, 9900),
            ["GAMES", "VOLUME", "VOLUME", "GO"],
        ),
        (held("OOPS", 0, 900_000), ["VOLUME"] * 5),
        (held("GO", 0, 80) + held("OOPS", 90, 170), ["GO", "OOPS"]),
        ([(0, "GO", True), (5, "GO", False)], []),
        ([*held("GO", 0, 200), (100, "GO", False), (103, "GO", True)], ["GO"]),
    ],
    ids=[
        "two bouncing presses",
        "joint hold",
        "slow and endless joint hold",
        "joint hold given up",
        "goodnight and yes",
        "long presses",
        "a stuck button",
        "one after the other",
        "spike on the wire",
        "gap in a press",
    ],
)
def test_presses(edges, cards):
    assert cards_from(edges) == cards


@pytest.fixture
def rig():
    board, cards, reports = Board(), [], Reports()
    buttons = Buttons(Pins(), board, cards.append, reports)
    yield board, buttons, cards, reports
    buttons.stop()


def test_bouncing_pins_give_two_undos_then_goodnight_alone(rig):
    board, buttons, cards, reports = rig
    buttons.start()
    assert reports.nth("buttons", 1) is None
    go, oops = board.pin(5), board.pin(6)
    press(oops)
    press(oops)
    bounce(go, down=True)
    time.sleep(0.04)
    bounce(oops, down=True)
    wait_for(lambda: "GOODNIGHT" in cards)
    bounce(go, down=False)
    bounce(oops, down=False)
    time.sleep(0.1)
    press(go)
    wait_for(lambda: "GO" in cards)
    assert cards == ["OOPS", "OOPS", "GOODNIGHT", "GO"]


def test_one_button_works_while_the_others_pin_is_busy(rig):
    board, buttons, cards, reports = rig
    with LED(5, pin_factory=board):
        buttons.start()
        assert "GPIO 5 " in reports.nth("buttons", 1)
        press(board.pin(6))
    assert reports.nth("buttons", 2) is None
    press(board.pin(5))
    wait_for(lambda: cards == ["OOPS", "GO"])
