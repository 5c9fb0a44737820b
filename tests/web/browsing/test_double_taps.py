"""Every button of every page is touched twice, on a quick link and on a slow one."""

import re
import time

import pytest

from tablehand.formats.deckfile import format_deck
from tests.browser import PHONE, caught_up, open_page, settled
from tests.fakes.relay import Relay
from tests.rounds import DEAL, DECK, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, scores
from tests.running import Table, serial_spec
from tests.sweeps import sweep
from tests.web.browsing.pages import other_pages
from tests.web.reading import TWO, rename

GAP, LATEST = 0.15, 0.3  # seconds between the two touches: as intended, and at most
SLOW_LINK = 0.3  # seconds of delay
MOCK_PINS = {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
ENROLLING = "enrolling"
# A new page is a new set of buttons, so each phase starts from a backup.
PHASES = (
    *("", "PRAIRIE FOX", "PRAIRIE FOX GO", f"PRAIRIE FOX GO {DEAL}", f"{TWO} 2H 3H"),
    *(f"{TWO} 2H HORSES", f"{TWO} 2H 3H OOPS OOPS 4H", HORSES_WON_BY_OWL, ENROLLING),
)
# Buttons that differ only in their value, such as 28 face-down cards, are one button.
KINDS = """selector => Object.values(Object.fromEntries(
    [...document.querySelectorAll(selector)].map((one, place) => [one, place])
        .filter(([one]) => !one.hidden && !one.closest("header"))
        .map(([one, place]) => [
            [one.form && one.form.action, one.getAttribute("formaction"), one.name,
             one.matches(".control") && one.value], place])))"""
FILL_IN = """button => {
    const drawer = button.closest("details");
    if (drawer && !button.matches("summary")) drawer.open = true;
    const lists = button.form ? button.form.querySelectorAll("select") : [];
    for (const [place, list] of lists.entries()) {
        if (list.name !== "animal") list.selectedIndex = 1 + place;
    }
}"""


def double_tap(page, button, once_ready=lambda: None):
    button.evaluate(FILL_IN)
    button.click(trial=True)
    box = button.bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    once_ready()
    # Not the touchscreen: Chromium never acknowledges a touch that a navigation overtakes.
    began = time.monotonic()
    page.mouse.click(*centre)
    time.sleep(max(0, began + GAP - time.monotonic()))
    page.mouse.click(*centre)
    took = time.monotonic() - began
    time.sleep(GAP)
    return took


@pytest.mark.parametrize(
    ("delay", "phases", "least_buttons"),
    [
        pytest.param(0, [f"{TWO} 2H 3H"], 3, id="during a game"),
        sweep(0, PHASES, 26, id="quick link"),
        sweep(SLOW_LINK, PHASES, 26, id="slow link"),
    ],
)
def test_each_button_of_the_board_acts_once(browser, table, delay, phases, least_buttons):
    start, selector, pressed = table.request("/api/backup").body, "[form=play], [data-slot]", 0
    with Relay(table.port, delay) as relay:
        page = open_page(browser, table, PHONE, port=relay.port)

        def go_to(phase):
            table.request("/api/restore", start)
            if phase == ENROLLING:
                table.form("/deck/enrol", what="all")
                table.tap("GO")
            else:
                table.tap(f"7H {phase}")
            caught_up(page, table)
            return table.state()["revision"]

        def changes_and_posts(phase, place):
            """On a busy machine the second touch may come late, and so be meant. Then try again."""
            while True:
                before, posts = go_to(phase), len(relay.posts)
                took = double_tap(page, page.locator(selector).nth(place))
                settled(page)
                found = table.state()["revision"] - before, len(relay.posts) - posts
                if found == (1, 1) or took < LATEST:
                    return found

        for phase in phases:
            go_to(phase)
            for place in page.evaluate(KINDS, selector):
                assert changes_and_posts(phase, place) == (1, 1), phase
                pressed += 1
    assert pressed >= least_buttons


@pytest.mark.parametrize(
    ("delay", "every_page"),
    [
        pytest.param(0, False, id="restoring and pairing"),
        sweep(0, True, id="quick link"),
        sweep(SLOW_LINK, True, id="slow link"),
    ],
)
def test_each_button_of_the_other_pages_acts_once(browser, data, line, delay, every_page, tmp_path):
    with (
        Table(data, reader=serial_spec(line), env=MOCK_PINS) as table,
        Relay(table.port, delay) as relay,
    ):
        table.request("/api/deck", format_deck(DECK))
        table.form("/play", stop__enrolling="now")
        rename(table, "KS", name="Ada")
        table.tap(f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} {TWO} 2H")
        (tmp_path / "backup").write_bytes(table.request("/api/backup").body)
        page = open_page(browser, table, PHONE, port=relay.port)

        devtools = page.context.new_cdp_session(page)
        devtools.send("Animation.enable")

        def run_page_clock(rate):
            """While it stands, the second touch is prompt, however busy this machine is."""
            devtools.send("Animation.setPlaybackRate", {"playbackRate": rate})

        def visit(path):
            page.goto(re.sub(r"revision=\d+", f"revision={table.state()['revision']}", path))

        def press_once(button):
            before, posts = table.state()["revision"], len(relay.posts)
            for field in page.locator("[type=file]").all():
                field.set_input_files(tmp_path / "backup")
            for field in page.locator("[name=code], [name=game][inputmode]").all():
                field.fill("1")
            with page.expect_navigation():
                double_tap(page, button, lambda: run_page_clock(0))
            run_page_clock(1)
            # Replacing a sticker is two changes: the old one goes, and enrolment begins.
            most = 2 if relay.posts[-1:] == ["/deck/replace"] else 1
            assert len(relay.posts) - posts <= 1 and table.state()["revision"] - before <= most

        def press_and_agree(button):
            press_once(button)
            if page.locator("[name=sure]").count():
                press_once(page.locator("[name=sure]"))

        def press_each_button(path):
            visit(path)
            for place in reversed(page.evaluate(KINDS, "form button:not([name=phone])")):
                press_and_agree(page.locator("form button:not([name=phone])").nth(place))
                if re.search("/moves|/deck|/cards|/language|/copies|/erase", path):
                    table.request("/api/restore", (tmp_path / "backup").read_bytes())
                visit(path)

        table.form("/join", False, code=table.code)
        paths = [*other_pages(table), "/settings?unpaired"] if every_page else ["/settings/restore"]
        for path in paths:
            press_each_button(path)
        visit("/settings")
        press_and_agree(page.locator("li", has_text="this phone").get_by_role("button"))
        press_each_button("/join")
    assert {"/settings/restore", "/settings/unpair", "/join/tap"} <= set(relay.posts)
    if every_page:
        assert {"/people", "/deck/forget"} <= set(relay.posts)


def test_each_button_that_changes_only_this_screen_acts_once(browser, table):
    table.tap(f"PRAIRIE FOX GO {DEAL}")
    page = open_page(browser, table, PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # so that no touch comes late
    page.reload()
    for button in ("#speaker", "#turn-map", "#seats-summary"):
        page.clock.run_for(1000)
        double_tap(page, page.locator(button))
    assert page.get_by_role("switch").is_checked()
    assert page.locator("#map").get_attribute("data-quarters") == "1"
    assert page.locator("#seats").get_attribute("open") is not None


def test_undo_can_be_pressed_again_and_again(browser, table):
    table.tap(TWO + "2H 3H 4H 5H")
    page = open_page(browser, table, PHONE)
    for _ in range(3):
        page.get_by_role("button", name="Undo").click()
    settled(page)
    assert scores(table.state()) == {"Fox": 1, "Owl": 0}


@pytest.mark.parametrize("path", ["/", "/setup/way"])
def test_a_new_page_takes_no_touch_for_longer_than_a_double_tap(browser, table, path):
    page = open_page(browser, table, PHONE, reduced_motion="reduce")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.goto(path)
    button_is_hit = """time => {
        for (const one of document.getAnimations()) one.currentTime = time;
        const button = document.querySelector("main button");
        const box = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 20));
    }"""
    assert [page.evaluate(button_is_hit, time) for time in (LATEST * 1000, 500)] == [False, True]
