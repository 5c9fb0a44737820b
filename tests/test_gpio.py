import os
import subprocess
import sys

import pytest

from tablehand.model.errors import TablehandError
from tablehand.outputs.audio.buzzer import Buzzer
from tablehand.system import gpio
from tests.fakes.pins import Board
from tests.outputs.watching import Reports
from tests.running import wait_for

PRELUDE = """
import sys
from pathlib import Path
from tablehand.system import gpio
gpio.MODEL, gpio.CHIPS = Path("model"), Path("chips")
sys.excepthook = lambda kind, error, trace: print(kind.__name__, error)
"""
LGPIO = """
class error(Exception): pass
SET_PULL_NONE = BOTH_EDGES = RISING_EDGE = FALLING_EDGE = 0
def gpiochip_open(chip): {}
"""


def run(folder, code, **variables):
    """In a new process, so that no earlier import counts. Any warning fails."""
    env = {key: value for key, value in os.environ.items() if not key.startswith("GPIOZERO")}
    command = [sys.executable, "-c", PRELUDE + code]
    done = subprocess.run(command, cwd=folder, env=env | variables, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.strip()


def make_pi(folder, lgpio):
    (folder / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    (folder / "lgpio.py").write_text(lgpio)
    for number, driver in ((0, b"brcm,brcmstb-gpio\0"), (15, b"raspberrypi,rp1-gpio\0")):
        node = folder / f"chips/gpiochip{number}/of_node"
        node.mkdir(parents=True)
        (node / "compatible").write_bytes(driver)


@pytest.mark.slow
def test_off_a_pi_there_are_no_pins_and_gpiozero_is_not_imported(tmp_path):
    assert run(tmp_path, "print(gpio.open_factory(), 'gpiozero' in sys.modules)") == "None False"


@pytest.mark.slow
def test_mock_pins_are_shared_and_of_the_chosen_class(tmp_path):
    code = "print(gpio.open_factory() is gpio.open_factory(), type(gpio.open_factory().pin(4)))"
    printed = run(tmp_path, code, GPIOZERO_PIN_FACTORY="mock", GPIOZERO_MOCK_PIN_CLASS="mockpwmpin")
    assert printed == "True <class 'gpiozero.pins.mock.MockPWMPin'>"


@pytest.mark.slow
def test_an_unknown_pin_factory_is_named(tmp_path):
    printed = run(tmp_path, "gpio.open_factory()", GPIOZERO_PIN_FACTORY="mok")
    assert printed.startswith("TablehandError The pin library mok does not work")


@pytest.mark.slow
def test_a_pi_5s_header_is_found_by_its_driver_and_opened_once(tmp_path):
    make_pi(tmp_path, LGPIO.format("print('opened', chip)"))
    assert run(tmp_path, "gpio.open_factory(); gpio.open_factory()") == "opened 15"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lgpio", "fix"),
    [
        ("", "apt install python3-lgpio"),
        ("raise ModuleNotFoundError('lgpio')", "apt install python3-lgpio"),
        ("open('.lgd-nfy-3', 'rb')", "working directory {folder}."),
        (LGPIO.format("raise error('can not open gpiochip')"), "group gpio"),
    ],
)
def test_a_broken_pin_library_says_how_to_fix_it(tmp_path, lgpio, fix):
    make_pi(tmp_path, lgpio)
    printed = run(tmp_path, "gpio.open_factory()")
    assert printed.startswith("TablehandError")
    assert fix.format(folder=tmp_path.resolve()) in printed


def test_a_part_without_pins_reports_nothing():
    reports, asked = Reports(), []
    buzzer = Buzzer(12, lambda: asked.append("pins"), reports)
    buzzer.start()
    wait_for(lambda: asked)
    buzzer.stop()
    assert reports == {}


def test_a_part_reports_a_broken_library_once_and_recovers(monkeypatch):
    monkeypatch.setattr(gpio, "FIRST_RETRY", 0.01)
    reports, board, faults = Reports(), Board(), ["no lgpio"] * 3

    def factory():
        if faults:
            raise TablehandError(faults.pop())
        return board

    buzzer = Buzzer(12, factory, reports)
    buzzer.start()
    reports.nth("buzzer", 2)
    buzzer.stop()
    assert reports == {"buzzer": ["no lgpio", None]}
