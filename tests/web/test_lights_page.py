"""The tests of each light and button, on mock pins."""

import re
import time

import pytest
from gpiozero import Device

from tablehand.outputs.lights import rhythms
from tests.fakes.pins import Board, bounce, press
from tests.running import wait_for
from tests.serving import SHORT_WAITS, Site
from tests.web.reading import TWO, words

GO, OOPS, STATUS = 5, 6, 4
slow = pytest.mark.slow


@pytest.fixture
def board(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", Board())
    return Device.pin_factory


def with_pins(site):
    wait_for(lambda: {"lights", "buttons"} <= site.state()["device"].keys())
    return site


@slow
def test_each_light_shows_alone_and_then_the_game_is_back(board, site, monkeypatch):
    with_pins(site).tap(TWO)
    for pin in (17, 27, 22, 23, 24, 26, 13, 16, STATUS):
        assert f'name="pin" value="{pin}"' in site.request("/lights").text
        answer = site.form("/lights", pin=pin)
        wait_for(lambda pin=pin: board.lit() == {pin})
        assert f"towards GPIO {pin}," in words(site, answer.headers["Location"].partition("#")[0])
    monkeypatch.setattr(rhythms, "TESTED", ((True, 0.1),))
    site.form("/lights", pin=26)
    wait_for(lambda: board.lit() == {17, 13, STATUS})


@slow
def test_no_press_reaches_the_game_during_the_test(board, site):
    before = with_pins(site).tap(TWO + "2H")["revision"]
    site.form("/lights/buttons")
    assert 'http-equiv="refresh"' in site.request("/lights").text
    press(board.pin(OOPS))
    wait_for(lambda: "No press yet. OOPS GPIO 6 It works: 1 press." in words(site, "/lights"))
    for pin in (GO, OOPS):
        bounce(board.pin(pin), down=True)
    wait_for(lambda: "It works: 2 presses." in words(site, "/lights"))
    for pin in (GO, OOPS):
        bounce(board.pin(pin), down=False)
    assert site.tap("3H")["revision"] == before + 1
    site.form("/lights/buttons", stop="now")
    wait_for(lambda: press(board.pin(OOPS)) or site.state()["revision"] > before + 1)


@slow
def test_a_forgotten_test_ends_by_itself_and_says_how_to_fix(board, data):
    with Site(data, waits=SHORT_WAITS._replace(button_trial=0.1)) as site:
        before = with_pins(site).state()["revision"]
        site.form("/lights/buttons")
        wait_for(lambda: "between GPIO 5 and ground" in words(site, "/lights?buttons"))
        assert "refresh" not in site.request("/lights").text
        press(board.pin(GO))
        wait_for(lambda: site.state()["revision"] == before + 1)


def test_only_control_may_test_and_only_a_light(board, site):
    assert with_pins(site).form("/lights", control=False, pin=17).status == 401
    assert site.form("/lights/buttons", control=False).status == 401
    assert "<button" not in site.request("/lights", control=False).text
    assert [site.form("/lights", pin=pin).status for pin in (GO, 99, "x")] == [400] * 3


def test_a_machine_without_pins_says_so(site):
    assert words(site, "/lights").count("This machine has no pins") == 2


@slow
def test_holding_oops_steps_the_volume_says_so_and_undoes_nothing(board, data):
    with Site(data, "[voice]\nvolume = 80\nmute = true") as site:
        before = with_pins(site).tap(TWO + "2H HORSES")
        for said in ("Volume 4 of 5.", "Volume 5 of 5.", "Volume 1 of 5."):
            bounce(board.pin(OOPS), down=True)
            wait_for(lambda said=said: site.state()["said"] == said)
            bounce(board.pin(OOPS), down=False)
            time.sleep(0.05)
        assert [site.state()[key] for key in ("players", "question")] == [
            before["players"],
            "finish",
        ]
        site.restart()
        assert re.search(r'name="volume"[^>]* value="20"', site.request("/settings").text)
