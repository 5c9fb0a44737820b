import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, TABLET, TV, caught_up, open_page, settled
from tests.fakes.relay import Relay
from tests.rounds import DEAL, HORSES_WON_BY_OWL, scores
from tests.running import Table, import_deck, serial_spec, wait_for
from tests.sweeps import sweep
from tests.web.browsing.pages import other_pages
from tests.web.reading import TWO, rename

NAMES = {
    "KS": "W" * 20,
    "QS": "Grandmother Winifred",
    "KC": "<script>x()</script>",
    "QC": "عبد الرحمن بن محمد",
    "KD": "🦆🐥" * 10,
    "QD": "Maximilian-Alexander Rodriguez",
}
OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter(element => {
    const box = element.getBoundingClientRect();
    const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    const covered = !top || !(element.contains(top) || top.contains(element));
    const outside = box.top < 0 || box.left < 0 || box.bottom > innerHeight;
    return outside || box.right > innerWidth || covered;
}).map(element => element.textContent)"""


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize("screen", [PHONE, sweep(TABLET), sweep(TV)], ids=str)
def test_the_turn_and_all_scores_fit_with_the_hardest_names(browser, table, screen):
    for token, name in NAMES.items():
        assert rename(table, token, name=name).status == 303
    page = open_page(browser, table, screen, reduced_motion="reduce")
    assert not page.evaluate("isSecureContext")
    for taps, seats in [
        (f"HORSES {' '.join(NAMES)} GO", 6),
        ("2H 3H 4H 5H 6H 7H JH", 6),
        ("HORSES", 6),
        ("GO", 6),
        (f"PRAIRIE KS QS KC QC GO {DEAL} AS AS", 4),
        ("GO", 4),
    ]:
        state = table.tap(taps)
        caught_up(page, table)
        assert page.locator(".player .name").all_text_contents() == list(NAMES.values())[:seats]
        assert page.evaluate(OUT_OF_SIGHT, "h1, #said, .player .score, .player .name") == [], taps
        assert not scrolls_sideways(page), taps
        if screen == TV and state["turn"]:
            size = page.locator("#turn").evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
            assert size >= 0.08 * TV[1]
    table.tap("PRAIRIE GO")
    for path in other_pages(table):
        page.goto(path)
        assert not scrolls_sideways(page), path
    assert page.errors == []


def test_a_newcomer_plays_both_games_with_the_practice_deck(browser, table):
    page = open_page(browser, table, reduced_motion="reduce")
    for name in ("Dead Horses", "Fox", "Owl", "Start"):
        page.get_by_role("button", name=re.compile(f"^{name}")).first.click()
    for left in range(28, 0, -1):
        expect(page.locator("button.back")).to_have_count(left)
        page.locator("button.back").first.click()
    state = wait_for(lambda: (state := table.state())["phase"] == "over" and state)
    expect(page.locator("h1")).to_contain_text(" and ".join(state["winners"]) or "No winner")

    page.get_by_role("button", name="New game").click()
    for name in ("Prairie Rescue", "Fox", "Start", "Deal for me"):
        page.get_by_role("button", name=re.compile(f"^{name}")).first.click()
    for day_round, slot in enumerate((0, 8, 16, 24, 32, 33, 25, 17, 9, 1), start=1):
        expect(page.locator(".day b")).to_have_text(str(day_round))
        page.locator(f"#slot-{slot}").click()
        wait_for(lambda: table.state()["board"]["round"] > day_round or not table.state()["turn"])  # noqa: B023
        if table.state()["phase"] == "over":
            break
    expect(page.locator(".cell.up, .cell.hole")).to_have_count(day_round)
    assert page.errors == []


def test_the_keyboard_is_enough_and_the_announcement_is_live(browser, table):
    page = open_page(browser, table)
    table.tap(f"PRAIRIE FOX OWL GO {DEAL}")
    caught_up(page, table)
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "slot-1":
            break
    settled(page)
    page.keyboard.press("Enter")
    expect(page.locator("[aria-live=polite]")).to_have_text("Fox found a friend! Your turn, Owl.")
    assert page.evaluate("document.activeElement.id").startswith("slot-")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_the_arrow_turns_unless_motion_is_reduced(browser, table, motion, moves):
    table.tap(TWO + "KH")
    arrow = (
        open_page(browser, table, reduced_motion=motion)
        .get_by_role("img", name="counterclockwise")
        .locator(".arrow")
    )
    assert (arrow.evaluate("e => getComputedStyle(e).animationName") != "none") == moves


def test_a_son_spells_out_who_hands_how_many_to_whom(browser, table):
    table.tap("HORSES FOX OWL BEAR GO 2H 3H 2S 4H JH")
    lines = open_page(browser, table).locator(".passes li").all_inner_texts()
    assert lines == ["Fox hands 2 to Bear", "Owl hands 1 to Fox", "Bear hands 0 to Owl"]


def test_the_map_turns_and_stays_turned(browser, table):
    table.tap(f"PRAIRIE FOX GO {DEAL}")
    page = open_page(browser, table)
    page.get_by_role("button", name="Turn the map").click()
    table.tap("2S")
    caught_up(page, table)
    north, south = (page.locator(".compass", has_text=side).bounding_box() for side in "NS")
    assert north["x"] > south["x"] + 100
    assert north["y"] == pytest.approx(south["y"], abs=5)


def test_the_first_load_is_small_and_all_from_the_table(browser, table):
    table.tap(f"PRAIRIE FOX OWL BEAR FROG GO {DEAL} 2S 3S 4S 5S")
    page = open_page(browser, table)
    loaded = page.evaluate(
        "performance.getEntries().filter(e => e.transferSize).map(e => [e.name, e.transferSize])"
    )
    first_event = len(table.request("/board").body)
    assert {name.split("/")[2] for name, _ in loaded} == {f"tablehand.local:{table.port}"}
    assert 40_000 < sum(size for _, size in loaded) + first_event <= 100_000


def test_without_javascript_the_score_shows_and_refreshes(browser, table):
    table.tap(TWO)
    page = open_page(browser, table, java_script_enabled=False)
    table.tap("2H")
    expect(page.locator(".player .score").first).to_have_text("1 horse")


def test_the_page_says_when_it_is_stale_and_reconnects_after_a_restart(browser, table):
    page = open_page(browser, table)
    table.stop()
    expect(page.locator("#trouble")).to_contain_text("Out of touch")
    table.start()
    table.tap(HORSES_WON_BY_OWL)
    expect(page.locator("h1")).to_contain_text("Owl")
    expect(page.locator("#trouble")).to_be_empty()


def test_a_stream_that_goes_silent_is_replaced(browser, table):
    with Relay(table.port) as relay:
        page = open_page(browser, table, port=relay.port)
        page.clock.install()
        page.reload()
        table.tap(TWO)
        caught_up(page, table)
        relay.freeze_streams()
        table.tap("2H KH")
        expect(page.locator("#said")).not_to_contain_text("way round")
        page.clock.fast_forward(20_000)
        expect(page.locator("#said")).to_contain_text("way round", timeout=5_000)


@pytest.mark.parametrize("times", [1, None], ids=["once", "always"])
def test_a_refused_stream_falls_back_to_polling(browser, table, times):
    page = open_page(browser, table)
    page.route("**/api/events*", lambda route: route.fulfill(status=503), times=times)
    with page.expect_response(lambda response: response.status == 503):
        page.reload()
    table.tap(TWO + "2H")
    caught_up(page, table)
    expect(page.locator("#trouble")).to_be_empty()


def test_one_switch_makes_the_page_the_speaker(browser, table):
    page = open_page(browser, table, paired=False)
    page.evaluate("""() => {
        const play = Audio.prototype.play;
        window.heard = [];
        Audio.prototype.play = function () {
            return play.call(this).then(() => heard.push(this.src));
        };
    }""")
    table.tap("7H")
    caught_up(page, table)
    page.get_by_role("switch").click()
    wait_for(lambda: page.evaluate("heard.length") == 1)
    table.tap("HORSES")
    wait_for(lambda: page.evaluate("heard.length") == 2)
    assert page.errors == []


def test_a_paired_phone_replaces_a_dead_sticker_and_sees_reader_faults(browser, data, line):
    import_deck(data)
    with Table(data, "--reader", serial_spec(line)) as table:
        table.wait_for_reader()
        table.send(line, TWO)
        page = open_page(browser, table, PHONE, paired=False)
        page.get_by_role("link", name="Cards").click()
        page.get_by_role("button", name="Pair with a tap").click()
        expect(page.locator("h1")).to_have_text("Tap GOODNIGHT three times")
        table.send(line, "GOODNIGHT GOODNIGHT GOODNIGHT")
        expect(page.locator("#turn")).to_contain_text("Fox")
        for action in ("Play this card", "Give it a new sticker"):
            page.goto("/deck")
            page.get_by_role("combobox").select_option("7H" if "Play" in action else "8H")
            page.get_by_role("button", name=action).click()
        expect(page.locator("#said")).to_contain_text("eight of hearts")
        for _ in range(2):
            table.after(lambda: line.send(b"01020304\n"))
        assert scores(table.state()) == {"Fox": 1, "Owl": 1}
        line.unplug()
        expect(page.locator(".faults")).to_contain_text("reader is not working")
        assert page.errors == []


def test_a_backup_goes_out_and_comes_back_through_the_page(browser, table, tmp_path):
    table.tap(TWO + "2H")
    page = open_page(browser, table)
    page.goto("/settings")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    download.value.save_as(tmp_path / "saved")
    table.tap("3H")
    page.get_by_role("link", name="Restore a backup").click()
    page.get_by_label("A backup to go back to").set_input_files(tmp_path / "saved")
    page.get_by_role("button", name="Yes, restore it").click()
    expect(page.get_by_role("status")).to_contain_text("It is restored.")
    assert scores(table.state()) == {"Fox": 1, "Owl": 0}
    page.locator("form", has_text="before a restore").get_by_text("Restore…").click()
    page.get_by_role("button", name="Yes, restore it").click()
    page.wait_for_url("**/copies?restored")
    assert scores(table.state()) == {"Fox": 1, "Owl": 1}


def test_a_latecomer_joins_on_a_phone_and_sees_the_answer(browser, table):
    table.tap(TWO + "2H")
    page = open_page(browser, table, PHONE)
    page.get_by_text("Join or leave").click()
    table.tap("3H")
    caught_up(page, table)
    page.get_by_role("button", name="Bear joins").dblclick(delay=50)
    expect(page.locator("#turn")).to_contain_text("Bear")
    expect(page.locator("#turn")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Frog joins")).to_be_hidden()
    assert [player["away"] for player in table.state()["players"]] == [False] * 3


def test_the_lights_page_follows_the_game_with_no_lights_connected(browser, table):
    page = open_page(browser, table, PHONE)
    page.goto("/lights")
    table.tap("HORSES")
    first_arc, first_bar = page.locator("#ring circle").nth(1), page.locator("#panel circle").nth(1)
    expect(first_arc).to_have_attribute("fill", "#000000")
    table.tap("BEAR")
    for pixel in (first_arc, first_bar):
        expect(pixel).to_have_attribute("fill", re.compile("#[a-f].[0-3].[0-3]."))
