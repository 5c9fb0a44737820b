"""A whole table, with colour lights at the far end of a real socket or of a model of the chain."""

import time
from contextlib import closing
from itertools import pairwise

import pytest

from tablehand.doctor import examine
from tablehand.outputs.colour import output
from tablehand.outputs.colour.limits import for_leds
from tablehand.outputs.colour.picture import film
from tablehand.settings import LightSettings, Settings, TableSettings
from tests.fakes.led_wires import LedChain, WledController
from tests.rounds import update_after
from tests.running import wait_for
from tests.serving import Site
from tests.web.reading import form_on, words

THREE = "HORSES FOX OWL BEAR GO"
ON_SPI = '[lights]\napa102 = "1.0"\n'
WHITE, DARK = (102, 102, 102), (0, 0, 0)

pytestmark = pytest.mark.slow


@pytest.fixture
def wled():
    with closing(WledController()) as controller:
        yield controller


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(output, "REPEAT", 0.05)
    monkeypatch.setattr(output, "PROOF", 0.2)


def still(taps, **settings):
    return for_leds(film(update_after(taps), LightSettings(**settings))[-1].pixels, 40)


def lights_form(site):
    return form_on(site, "/lights", "/lights/colour")


def problem(site, name):
    return site.state()["device"].get(name, {}).get("problem")


def test_wled_follows_the_game_through_undo_and_restart_and_ends_dark(data, wled):
    with Site(data, f'[lights]\nwled = "{wled.address}"') as site:
        site.tap(f"{THREE} 2H KH")
        wait_for(lambda: wled.pixels == still(f"{THREE} 2H KH"))
        site.tap("OOPS")
        wait_for(lambda: wled.pixels == still(f"{THREE} 2H"))
        sent = len(wled.frames)
        wait_for(lambda: len(wled.frames) > sent + 2)  # since a packet may be lost
        site.restart()
        wait_for(lambda: [DARK] * 24 in [pixels for _, pixels in wled.frames[sent:]])
        wait_for(lambda: wled.pixels == still(f"{THREE} 2H"))
    wait_for(lambda: wled.pixels == [DARK] * 24)
    assert wled.headers == {(2, 5)}


@pytest.mark.parametrize("count", [12, 64])
def test_every_chip_of_the_chain_shows_its_pixel(data, monkeypatch, count):
    chain = LedChain(monkeypatch, count)
    with Site(data, f"{ON_SPI}count = {count}") as site:
        site.tap(f"{THREE} 2H")
        wait_for(lambda: chain.pixels == still(f"{THREE} 2H", count=count))
        assert chain.device == (1, 0)
    assert (chain.pixels, chain.device) == ([DARK] * count, None)


def test_a_controller_that_is_off_is_reported_and_catches_up_when_it_is_back(data, wled):
    with Site(data, f'[lights]\nwled = "{wled.address}"') as site:
        wait_for(lambda: wled.pixels)
        wled.close()
        site.tap(THREE)
        wait_for(lambda: "cannot be reached" in words(site, "/lights"))
        assert wled.address in problem(site, "wled")
        with closing(WledController(wled.port)) as back:
            wait_for(lambda: back.pixels == still(THREE) and not problem(site, "wled"))


def test_a_missing_bus_is_reported_and_a_slow_one_holds_up_neither_taps_nor_wled(
    data, monkeypatch, wled
):
    chain = LedChain(monkeypatch, 24)
    chain.is_there = False
    with Site(data, f'{ON_SPI}wled = "{wled.address}"') as site:
        wait_for(lambda: "The SPI bus 1.0 cannot be used" in words(site, "/settings"))
        chain.is_there = True
        wait_for(lambda: not problem(site, "apa102"))
        chain.flowing.clear()
        site.tap(f"{THREE} 2H")
        wait_for(lambda: wled.pixels == still(f"{THREE} 2H"))
        assert chain.pixels != wled.pixels
        chain.flowing.set()
        wait_for(lambda: chain.pixels == wled.pixels)


def test_no_pixel_flashes_more_than_three_times_a_second_however_fast_people_tap(data, wled):
    with Site(data, f'[lights]\nwled = "{wled.address}"') as site:
        site.tap(THREE)
        for card in ["2H", "OOPS", "JH", "OOPS", "AS", "2S", "OOPS", "KH", "OOPS"] * 5:
            site.tap(card)
            time.sleep(0.04)
        site.tap("3H")
        wait_for(lambda: wled.pixels == still(f"{THREE} 3H"))
    for at in range(24):
        rises = [
            when
            for (_, old), (when, new) in pairwise(wled.frames)
            if any(map(int.__gt__, new[at], old[at]))
        ]
        # The times are those of arrival, which a busy machine blurs.
        assert len(rises) > 3 and all(b - a > 0.8 for a, b in zip(rises, rises[3:], strict=False))


def test_a_parent_connects_tests_and_removes_the_lights_on_the_page(site, wled):
    site.tap(THREE)
    sent = lights_form(site).send(wled=f" http://{wled.address}/ ", count="16", first="3")
    assert sent.status == 303 and "one white pixel" in words(site, "/lights?tried")
    wait_for(lambda: wled.pixels and wled.pixels[16 - 3] == WHITE)
    site.tap("2H")
    picture = still(f"{THREE} 2H", count=16)
    wait_for(lambda: wled.pixels == picture[3:] + picture[:3])
    site.restart()
    assert f'value="{wled.address}"' in site.request("/lights").text
    lights_form(site).send(wled="")
    wait_for(lambda: wled.pixels == [DARK] * 16 and not problem(site, "wled"))


@pytest.mark.parametrize(
    ("field", "typed"), [("wled", "my ring"), ("count", "7"), ("shape", "star")]
)
def test_a_wrong_choice_is_refused_by_name_and_the_rest_stays_typed(site, field, typed):
    answer = lights_form(site).send(**{field: typed, "brightness": "77"})
    assert answer.status == 400 and f"lights.{field}" in answer.text and 'value="77"' in answer.text


def test_a_second_phone_changes_only_what_it_changed_and_an_unpaired_one_nothing(site):
    first, second = lights_form(site), lights_form(site)
    assert [first.send(count="16").status, second.send(brightness="77").status] == [303, 303]
    assert site.form("/lights/colour", control=False, count="12").status == 401
    page = site.request("/lights").text
    assert 'value="16"' in page and 'value="77"' in page


def test_doctor_tells_a_controller_that_is_off_from_one_that_is_on(data, wled, tmp_path):
    def finding():
        settings = Settings(TableSettings(("none",)), lights=LightSettings(wled=wled.address))
        return next(one for one in examine(data, settings, None, tmp_path) if one.part == "wled")

    assert finding().status == "note"
    wled.close()
    assert finding().status == "broken" and wled.address in finding().detail


def test_a_running_table_tells_doctor_of_its_lights(data, wled):
    wled.close()
    with Site(data, f'[lights]\nwled = "{wled.address}"') as site:
        wait_for(lambda: problem(site, "wled"))
        assert "cannot be reached" in words(site, "/doctor")
