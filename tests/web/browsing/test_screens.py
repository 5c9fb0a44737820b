"""The scoreboard on a TV, in a frame, in a browser that fails, and as the speaker."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.browser import HOST, PHONE, TV, caught_up, expect, open_page, settled
from tests.installed import REPOSITORY
from tests.rounds import DEAL, PRAIRIE_WON_BY_FOX
from tests.running import Table
from tests.web.reading import TWO

TOWARDS = """name => {
    const [from, to] = [document.activeElement, document.getElementById(name)]
        .map(one => one.getBoundingClientRect());
    const right = to.left + to.right - from.left - from.right;
    const down = to.top + to.bottom - from.top - from.bottom;
    if (Math.abs(right) > Math.abs(down)) return right > 0 ? "ArrowRight" : "ArrowLeft";
    return down > 0 ? "ArrowDown" : "ArrowUp";
}"""


def test_no_script_or_style_needs_more_than_chromium_69():
    """`make browsers` runs the real one."""
    too_new = r"\?\.[a-z(\[]|\?\?[ =]|[ ;]inset:|[ (](min|max|clamp)\(.*; }|:is\("
    files = [*REPOSITORY.glob("web/*/static/*.[jc]s*"), *REPOSITORY.glob("device/*/games/*/*.css")]
    assert len(files) > 15
    assert [file.name for file in files if re.search(too_new, file.read_text())] == []


def test_a_remote_plays_a_game_with_its_arrows_and_ok(browser, table):
    page = open_page(browser, table, TV)

    def choose(name):
        """Steers towards a button as a person would, and presses OK on it."""
        settled(page)
        for _ in range(12):
            if page.evaluate("document.activeElement.id") == name:
                return table.after(lambda: page.keyboard.press("Enter"))
            page.keyboard.press(page.evaluate(TOWARDS, name))
        raise AssertionError(f"the arrows do not lead to {name}")

    for name in ("card-HORSES", "card-KS", "card-QS", "card-GO", "slot-3", "slot-27"):
        state = choose(name)
        caught_up(page, table)
    assert state["board"]["cards_left"] == 26


@pytest.mark.parametrize(
    "breakage",
    ["delete window.AbortController", "JSON.parse = () => ({ patch: 1 })"],
    ids=["as it loads", "later"],
)
def test_a_browser_that_cannot_follow_says_so_and_reloads(browser, table, breakage):
    page = open_page(browser, table)
    page.add_init_script(breakage)
    page.reload()
    table.tap(TWO)
    expect(page.locator("#trouble")).to_contain_text("reloads itself")
    expect(page.locator("#turn")).to_contain_text("Fox")
    expect(page.locator("#trouble")).to_contain_text("reloads itself")
    table.stop()
    expect(page.locator("#trouble")).to_contain_text("Out of touch")
    table.start()
    table.tap("2H")
    expect(page.locator("#turn")).to_contain_text("Owl")


def test_the_screen_is_kept_awake_where_the_browser_allows_it(browser, table):
    page = browser.new_context().new_page()
    page.add_init_script("navigator.wakeLock.request = async (kind) => { window.asked = kind; }")
    page.goto(f"http://127.0.0.1:{table.port}/")
    assert page.evaluate("window.asked") == "screen"


def test_sound_here_is_remembered_and_asks_for_one_touch(browser, table):
    page = open_page(browser, table, PHONE)
    page.get_by_role("switch").click()
    page.add_init_script("""
        window.heard = 0;
        addEventListener("click", () => (window.touched = true), true);
        Audio.prototype.play = async () => {
            if (!window.touched) throw new DOMException("", "NotAllowedError");
            window.heard += 1;
        };""")
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("Touch the screen once")
    page.locator(".portrait").click()
    expect(page.locator("#trouble")).to_be_empty()
    expect(page.get_by_role("switch")).to_be_checked()
    assert page.evaluate("heard") == 1


def test_a_card_out_of_reach_gets_an_answer(browser, table):
    table.tap(f"PRAIRIE FOX GO {DEAL}")
    page = open_page(browser, table)
    page.locator(".cell").nth(19).click()
    expect(page.locator("#trouble")).to_contain_text("out of reach")


def test_the_winner_stays_after_a_stray_card_and_a_replay_keeps_its_focus(browser, table):
    table.tap(f"{PRAIRIE_WON_BY_FOX} 7H")
    page = open_page(browser, table)
    expect(page.locator("h1")).to_contain_text("Winner: Fox")
    page.goto("/history/1?step=3")
    page.get_by_role("link", name="Back").click()
    expect(page.get_by_role("link", name="Back")).to_be_focused()
    expect(page.locator(".steps")).to_contain_text(re.compile(r"Replay.*\d+ \w+ \d{4}.*step 2"))


def test_a_dashboard_watches_live_and_has_no_buttons_even_on_a_paired_phone(
    browser, data, tmp_path
):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as dashboard:
        threading.Thread(target=dashboard.serve_forever, daemon=True).start()
        origin = f"http://{HOST}:{dashboard.server_port}"
        (tmp_path / "settings.toml").write_text(f'[web]\nembed = ["{origin}"]')
        with Table(data, "--config", tmp_path / "settings.toml") as table:
            (tmp_path / "index.html").write_text(f'<iframe src="http://{HOST}:{table.port}/">')
            page = open_page(browser, table)
            page.goto(origin)
            table.tap(TWO + "2H")
            frame = page.frame_locator("iframe")
            expect(frame.locator("#turn")).to_contain_text("Owl")
            assert frame.locator("button[form=play], a:visible").count() == 0
        dashboard.shutdown()


def test_a_slider_shows_its_value(browser, table):
    page = open_page(browser, table)
    page.goto("/settings")
    speed = page.locator("label", has_text="Speed of speech")
    expect(speed).to_contain_text("100%", timeout=2000)
    speed.locator("input").fill("80")
    expect(speed).to_contain_text("80%")


def test_one_press_switches_the_sound_off_while_it_waits_for_a_touch(browser, table):
    page = open_page(browser, table)
    page.add_init_script("""
        localStorage.setItem("sound-here", "true");
        Audio.prototype.play = () => Promise.reject(new DOMException("", "NotAllowedError"));
    """)
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("Touch the screen once")
    page.get_by_role("switch").click()
    assert page.get_by_role("switch").get_attribute("aria-checked") == "false"
    expect(page.locator("#trouble")).to_be_empty()


def test_an_unpaired_phone_loses_its_buttons_at_once_and_an_undo_brings_them_back(browser, table):
    table.tap("HORSES FOX OWL GO 2H")
    page = open_page(browser, table)
    table.tap("3H")
    caught_up(page, table)
    for path, buttons in (("/settings/unpair", 0), ("/settings/undo-unpair", 1)):
        table.form(path)
        expect(page.get_by_role("button", name="Undo")).to_have_count(buttons, timeout=12_000)
