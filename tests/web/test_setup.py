"""A new box, set up from a phone alone."""

import math
import re
import time
from contextlib import closing

import pytest

from tablehand.system.machine import ROOT_VARIABLE
from tests.browser import PHONE, expect, open_page, violations
from tests.fakes.pins import press
from tests.fakes.usb_tree import UsbTree
from tests.rounds import DECK, HORSES_WON_BY_OWL, UIDS
from tests.running import Table, serial_spec, wait_for
from tests.serving import SHORT_WAITS, Site
from tests.web.reading import PAGE, form_on, texts, with_reader, words
from tests.web.test_joining import cookie_of, may_tap
from tests.web.test_lights_page import OOPS, board, with_pins  # noqa: F401

JUST_STARTED = SHORT_WAITS._replace(claim=math.inf)
STICKER, KIT_CARD, BANK_CARD = "04 A1 B2 C3 D4 E5 80", "0A 5E 8C AC", "08 11 22 33"
SETTING_UP = {"Cookie": "tablehand-setup=on", **PAGE}


def new_box(data, line, waits=JUST_STARTED):
    site = Site(data, flags={"table.readers": [serial_spec(line)]}, waits=waits)
    site.wait_for_reader()
    return site


def show(site, line, uid):
    """Lays a tag on the reader, and gives what the table says to it."""
    before = site.app.pairing.awaits_approval(), site.request("/board").body
    line.send(f"Card UID: {uid}\r\n".encode())
    wait_for(lambda: (site.app.pairing.awaits_approval(), site.request("/board").body) != before)
    return site.request("/board").text


def step(site, path):
    return texts(site.request(path, headers=SETTING_UP).text)[0]


def stickers(site):
    return site.request("/api/deck").text.split()[1:]


def test_any_tag_pairs_the_first_phone_and_is_not_enrolled(data, line):
    with new_box(data, line) as site:
        cookie = cookie_of(site.form("/join/tap", False))
        assert "Tap any card" in site.request("/join/tap", control=False, headers=cookie).text
        assert site.form("/join/tap", False, headers=cookie).status == 303  # pressed twice
        show(site, line, KIT_CARD)
        wait_for(lambda: "Phone paired." in site.state()["said"])
        assert stickers(site) == []
        assert may_tap(site, cookie)


def test_either_button_pairs_the_first_phone(board, site):  # noqa: F811
    assert "Pair with a button" in with_pins(site).request("/join", control=False).text
    cookie = cookie_of(site.form("/join/tap", False))
    press(board.pin(OOPS))
    wait_for(lambda: may_tap(site, cookie))


def test_the_table_says_the_code_on_request_only_until_a_phone_is_paired(site):
    assert site.form("/join/say", False).status == 303
    assert "Listen for my address and my code." in site.request("/board").text
    assert ", ".join(site.code) not in site.request("/board").text
    assert [site.form("/join/say", False).status for _ in range(5)] == [303] * 4 + [429]
    site.restart()
    site.form("/join", False, code=site.code)
    assert site.form("/join/say", False).status == 400


def test_an_empty_box_with_no_reader_is_claimed_once(data):
    with Site(data, waits=JUST_STARTED) as site:
        assert "This new box is mine" in site.request("/join", control=False).text
        cookie = cookie_of(site.form("/join/claim", False))
        assert site.form("/join/claim", False, headers=cookie).status == 303
        assert site.form("/join/claim", False).status == 403
        assert may_tap(site, cookie)


@pytest.mark.parametrize(
    "use",
    [
        lambda site: site.request("/api/deck", "2H,04:A1:B2:C3"),
        lambda site: site.tap("HORSES FOX OWL GO"),
        lambda site: site.tap(HORSES_WON_BY_OWL + " PRAIRIE"),
        lambda site: site.form("/join", False, code=site.code),
    ],
    ids=["a deck", "a game in progress", "a finished game", "a phone"],
)
def test_a_box_that_holds_anything_cannot_be_claimed(data, use):
    with Site(data, waits=JUST_STARTED) as site:
        use(site)
        assert site.form("/join/claim", False).status == 403


def test_a_box_can_be_claimed_only_while_its_reader_does_not_work(data, line):
    with new_box(data, line) as site:
        assert site.form("/join/claim", False).status == 403
        line.unplug()
        wait_for(lambda: site.state()["device"]["readers"][0].get("problem"))
        assert site.form("/join/claim", False).status == 303


def test_after_ten_minutes_the_page_says_to_restart_the_box(data):
    with Site(data) as site:
        assert site.form("/join/claim", False).status == 403
        assert "plug it in again" in site.request("/join", control=False).text


def test_the_trial_sticker_is_judged_and_no_tap_before_the_last_step_is_enrolled(data, line):
    with new_box(data, line) as site:
        assert "step 3 of 8" in step(site, "/reader")
        assert "I can read that one" in show(site, line, KIT_CARD)
        assert "Nothing has been read yet" in step(site, "/setup/sticker")  # that was at step 3
        show(site, line, KIT_CARD)
        assert "proves nothing" in step(site, "/setup/sticker")
        show(site, line, BANK_CARD)
        assert "a phone or a bank card" in step(site, "/setup/sticker")
        show(site, line, STICKER)
        assert "This sticker works: 04:A1:B2:C3:D4:E5:80" in step(site, "/setup/sticker")
        assert stickers(site) == []
        site.form("/setup/cards", what="missing")
        show(site, line, KIT_CARD)
        assert stickers(site) == ["GO,0A:5E:8C:AC"]


@pytest.mark.slow
def test_no_timer_turns_a_stray_tap_into_a_card(data, line, monkeypatch):
    with new_box(data, line) as site:
        site.form("/join", False, code=site.code)
        form = form_on(site, "/setup/cards")
        real = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: real() + 3 * 3600)
        beats = []
        site.app._upkeep.on_beat = lambda beat=site.app._upkeep.on_beat: beats.append(beat())
        wait_for(lambda: beats[1:])
        show(site, line, KIT_CARD)
        form.send(what="afresh")
        assert (site.state()["enrolling"]["card"], stickers(site)) == ("GO", [])


def test_enrol_every_card_starts_from_go_after_a_stray_tap(data, line):
    with new_box(data, line) as site:
        page = site.request("/deck").text
        show(site, line, KIT_CARD)
        site.form("/deck/enrol", what=re.search(r'value="(\w+)">Enrol every card', page)[1])
        assert (site.state()["enrolling"]["card"], stickers(site)) == ("GO", [])


def test_a_set_up_that_no_phone_can_finish_ends_with_a_restart(data, line):
    with new_box(data, line) as site:
        site.request("/setup", control=False)
        assert site.state()["said"] == "Carry on setting me up on the phone."
        site.restart()
        assert site.state()["phase"] == "enrolling"


def test_a_restore_ends_the_set_up(site):
    backup = site.request("/api/backup").body
    site.request("/setup")
    assert "step 2 of 8" in step(site, "/language")
    site.request("/api/restore", backup)
    assert "Set-up: step" not in step(site, "/language")


def test_replacing_a_sticker_keeps_the_old_one_until_the_new_one_is_there(data, line):
    with with_reader(data, line) as site:
        before = stickers(site)
        site.form("/deck/replace", uid=UIDS["GO"], sure="yes")
        site.tap("OOPS")
        assert stickers(site) == before
        site.form("/deck/replace", uid=UIDS["GO"])
        site.restart()
        site.request("/api/taps", {"uid": KIT_CARD})
        assert stickers(site) == ["GO,0A:5E:8C:AC", *before[1:]]
        site.tap("OOPS")
        assert stickers(site) == before


def test_a_control_card_with_no_sticker_is_listed_as_missing(data, line):
    with with_reader(data, line) as site:
        site.form("/deck/remove", uid=UIDS["GO"])
        site.tap("HORSES")
        assert "Not enrolled: GO" in words(site)


def test_an_enrolment_waits_for_the_set_up_and_then_goes_on(data, line):
    with new_box(data, line) as site:
        show(site, line, KIT_CARD)
        site.request("/setup")
        site.restart()
        assert "already enrolled 1 card GO 0A:5E:8C:AC" in step(site, "/setup/cards")
        site.form("/setup/cards")
        assert site.state()["enrolling"]["card"] == "OOPS"


def test_a_box_that_is_set_up_is_no_longer_called_new(site):
    assert "A new box?" in words(site)
    site.request("/setup")
    site.form("/setup/cards")
    site.restart()
    assert "A new box?" not in words(site)


def test_a_stranger_starts_no_trial_and_the_trial_stops_no_game(data, line):
    with new_box(data, line) as site:
        for path in ("/reader", "/setup/sticker", "/setup/way", "/setup/cards"):
            status = site.request(path, control=False, headers=SETTING_UP).status
            assert status == (200 if path == "/reader" else 303)
        assert site.form("/setup/way", False, way="prairie-rescue:quick").status == 401
        show(site, line, STICKER)
        assert len(stickers(site)) == 1
    with with_reader(data.with_name("other"), line) as site:
        step(site, "/setup/sticker")
        assert site.send(line, "HORSES FOX OWL GO")["phase"] == "playing"


def test_a_phone_takes_a_new_box_from_its_first_page_to_its_first_card(
    data, tmp_path, monkeypatch, browser
):
    def next_step(title):
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
        page.get_by_role("link", name="Next:").click()
        expect(page.locator("h1")).to_have_text(title)

    def tap_until(words, uid):
        line = f"Card UID: {uid}\r\n".encode()
        wait_for(lambda: page.get_by_text(words).count() or arduino.say(line), pause=1.2)

    with closing(UsbTree(tmp_path / "root", monkeypatch)) as tree:
        monkeypatch.setenv(ROOT_VARIABLE, str(tree.root))
        arduino = tree.plug_serial()
        with Table(data, "--reader", "auto") as table:
            page = open_page(browser, table, PHONE, paired=False)
            page.get_by_role("link", name="Set it up").click()
            expect(page.get_by_text("step 1 of 8")).to_be_visible()
            assert violations(page) == []
            page.get_by_label("Control code").fill(table.code)
            page.get_by_role("button", name="Pair this phone").click()
            page.get_by_role("button", name="Deutsch").click()
            expect(page.get_by_text("Schritt 2 von 8")).to_be_visible()
            page.get_by_role("button", name="English").click()
            expect(page.get_by_text("step 2 of 8")).to_be_visible()
            next_step("Card reader")
            page.get_by_role("button", name="Find my reader").click()
            tap_until("Your reader is found", KIT_CARD)
            next_step("Speaker")
            next_step("Lights and buttons")
            next_step("Try one sticker")
            tap_until("This sticker works", STICKER)
            next_step("Way to play")
            page.get_by_role("button", name=re.compile("^Quick")).click()
            expect(page.get_by_text("Saved.")).to_be_visible()
            next_step("Cards")
            page.get_by_role("button", name="Enrol every card").click()
            tap_until("1 of 57 done", "04 00 00 00 00 00 01")
            assert (table.state()["rules"], len(stickers(table))) == (["no-map"], 1)
            page.goto("/speaker")
            assert "Set-up: step" not in page.content()
            assert page.errors == []


@pytest.mark.sweep
def test_stray_taps_and_restarts_at_every_step_end_with_the_right_57_cards(data, line, browser):
    def stray_tap():
        table.wait_for_reader()
        table.after(lambda: line.send(f"Card UID: {KIT_CARD}\r\n".encode()))

    def stray_taps_round_a_restart():
        stray_tap()
        table.restart()
        stray_tap()

    with Table(data, reader=serial_spec(line)) as table:
        page = open_page(browser, table, PHONE, paired=False)
        stray_tap()  # before the set-up is opened, so the key fob does become GO
        page.get_by_role("link", name="Set it up").click()
        expect(page.get_by_text("step 1 of 8")).to_be_visible()
        stray_taps_round_a_restart()
        page.get_by_role("button", name="Pair with a tap").click()
        wait_for(lambda: table.state()["device"].get("pairing"))
        stray_tap()
        for number in range(2, 9):
            expect(page.get_by_text(f"step {number} of 8")).to_be_visible()
            stray_taps_round_a_restart()
            assert (table.state()["phase"], len(stickers(table))) == ("menu", 1)
            if number < 8:
                page.get_by_role("link", name="Next:").click()
        page.get_by_role("button", name="Start afresh").click()
        page.get_by_role("button", name="Yes, forget them").click()
        expect(page.get_by_role("button", name="Enrol every card")).to_be_visible()
        stray_taps_round_a_restart()
        page.get_by_role("button", name="Enrol every card").click()
        expect(page.get_by_text("0 of 57 done")).to_be_visible()
        while enrolling := table.state().get("enrolling"):
            table.send(line, enrolling["card"])
        assert set(stickers(table)) == {f"{card},{uid}" for uid, card in DECK.items()}
