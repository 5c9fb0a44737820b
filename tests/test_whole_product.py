"""Cards on the simulated RC522, through to the page, the lights and the loudspeaker."""

import threading
import time
from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect

from tablehand.runtime.app import App
from tablehand.settings import Layers, Pins, Settings, TableSettings, VoiceSettings, WebSettings
from tablehand.system.gpio import open_factory
from tests.browser import open_page
from tests.fakes.pins import bounce, press
from tests.fakes.rc522_model import Card, Chip, install
from tests.fakes.speaker import FakeSpeaker, loudness
from tests.outputs.watching import repeat_until
from tests.rounds import DEAL, GAMES, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, UIDS, cards_of, scores
from tests.running import Client, import_deck, wait_for
from tests.sweeps import sweep
from tests.web.reading import save_settings

pytestmark = pytest.mark.slow

PINS = Pins()


class Box(Client):
    def __init__(self, app, chip, speaker):
        self.port, self.token, self.code = app.port, app.pairing.token, app.pairing.code
        self.chip, self.speaker, self.pins = chip, speaker, open_factory()

    def lay(self, *names):
        cards = [Card(UIDS[name]) for name in names]
        state = self.after(lambda: self.chip.at(0, lambda: [*map(self.chip.place, cards)]))
        for card in cards:
            self.chip.remove(card)
        return state

    def lit(self):
        watched = (*PINS.seats, PINS.clockwise, PINS.counterclockwise)
        return {number for number in watched if self.pins.pin(number).state}

    def set_up(self, taps):
        self.tap(taps)
        self.wait_for_silence()

    def wait_for_silence(self):
        """Lines that cut each other off leave short gaps, which do not count."""
        while True:
            self.speaker.clear()
            time.sleep(0.7)
            if not self.speaker.takes:
                return

    def heard(self, action):
        """All that the speaker plays in answer to the action."""
        wait_for(lambda: not self.speaker.playing)
        self.speaker.clear()
        action()
        line = len(self.request("/api/audio").body) - 44
        wait_for(lambda: len(self.speaker.samples) >= line and not self.speaker.playing)
        return self.speaker.samples


@contextmanager
def running(data, settings):
    app, ready = App(data, GAMES, Layers(settings)), threading.Event()
    thread = threading.Thread(target=app.run, args=(lambda _: ready.set(),), daemon=True)
    thread.start()
    assert ready.wait(30)
    try:
        yield app
    finally:
        app.queue.stop()
        thread.join(30)


@pytest.fixture
def box(data, tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    open_factory().reset()
    install(chip := Chip())
    import_deck(data)
    with FakeSpeaker(tmp_path, speed=20) as speaker:
        table = TableSettings(("rc522?settle=0&gone_after=0.15",), story=False)
        voice = VoiceSettings("espeak", speaker.device)
        with running(data, Settings(table, WebSettings("127.0.0.1", 0), voice)) as app:
            box = Box(app, chip, speaker)
            box.wait_for_reader()
            wait_for(lambda: box.state()["device"].keys() >= {"speaker", "buttons"})
            wait_for(lambda: loudness(speaker.samples) > 1000)
            box.wait_for_silence()
            yield box
    assert box.lit() == set()
    assert not box.pins.pin(PINS.status).state
    box.pins.reset()


def lights_for(state):
    lit = {
        pin
        for pin, p in zip(PINS.seats, state["players"], strict=False)
        if p["name"] in (state["turn"], *state["winners"])
        or state["phase"] in ("seating", "dealing")
    }
    return lit | ({getattr(PINS, state["direction"])} if state["phase"] == "playing" else set())


@pytest.mark.parametrize(
    "games",
    [
        pytest.param([(HORSES_WON_BY_OWL, "Owl")], id="one game"),
        sweep([(HORSES_WON_BY_OWL, "Owl"), (PRAIRIE_WON_BY_FOX, "Fox")], id="both games"),
    ],
)
def test_whole_games_from_the_chip_to_page_lights_and_speech(box, browser, games):
    page = open_page(browser, box, paired=False)
    for taps, winner in games:
        recent = []
        for card in cards_of(taps):
            if card in recent[-3:]:
                time.sleep(0.5)  # lifted for long enough to count again
            recent.append(card)
            assert loudness(box.heard(partial(box.lay, card))) > 1000, card
            state = box.state()
            wait_for(lambda: box.lit() == lights_for(state))  # noqa: B023
            expect(page.locator("#board")).to_have_attribute(
                "data-revision", str(state["revision"])
            )
            if state["turn"]:
                expect(page.locator("#turn")).to_contain_text(state["turn"])
        assert state["winners"] == [winner]


def test_each_player_sounds_different_and_each_dealt_card_the_same(box):
    box.set_up("HORSES FOX OWL BEAR GO")
    turns = [box.heard(partial(box.tap, card)) for card in ("2H", "3H", "4H", "5H")]
    assert (len(set(turns)), turns[0]) == (3, turns[3])
    box.set_up("HORSES GO PRAIRIE GO")
    assert len({box.heard(partial(box.tap, card)) for card in DEAL.split()[:7]}) == 1
    assert box.lit() == set(PINS.seats[:3])


def test_every_dealt_card_lights_the_same(box):
    box.set_up("PRAIRIE FOX OWL GO 3S")
    status, shown = box.pins.pin(PINS.status), set()

    def deal_instead(card):
        box.set_up("OOPS")
        wait_for(lambda: status.state)
        status.clear_states()
        box.tap(card)

    for card in ("2S", "AS", "10H"):
        repeat_until(lambda: len(status.states) >= 3, partial(deal_instead, card))
        box.wait_for_silence()
        shown.add((tuple(moment.state for moment in status.states), frozenset(box.lit())))
    assert shown == {((True, False, True), frozenset(PINS.seats[:2]))}


def test_two_cards_together_make_no_move(box):
    box.tap("HORSES FOX OWL GO")
    state = box.lay("2H", "3H")
    assert (state["said"], scores(state)) == (
        "One at a time, please. Your turn, Fox.",
        {"Fox": 0, "Owl": 0},
    )


def test_the_buttons_do_what_the_cards_do(box):
    go, oops = box.pins.pin(PINS.go), box.pins.pin(PINS.oops)
    box.tap("HORSES FOX OWL")
    assert box.after(lambda: press(go))["phase"] == "playing"
    box.tap("2H 3H")
    assert scores(box.after(lambda: press(oops))) == {"Fox": 1, "Owl": 0}
    state = box.after(lambda: [bounce(pin, down=True) for pin in (go, oops)])
    assert state["question"] == "goodnight"


def test_the_control_code_is_said_by_the_tables_own_speaker_alone(box):
    box.heard(lambda: box.tap("GO"))
    public = len(box.request("/api/audio", control=False).body)
    wait_for(lambda: len(box.speaker.samples) > public + 100_000)
    assert box.code not in box.request("/api/state").text


def test_volume_and_mute_on_the_page_reach_the_speaker(box):
    def level(**choices):
        save_settings(box, story=[], **choices)
        box.wait_for_silence()
        return loudness(box.heard(lambda: box.tap("7H"))[-40_000:])

    assert level(volume=20) * 2 < level(volume=100)
    save_settings(box, story=[], volume=100, mute="on")
    box.wait_for_silence()
    box.tap("8H")
    time.sleep(0.5)
    assert loudness(box.speaker.samples) == 0
