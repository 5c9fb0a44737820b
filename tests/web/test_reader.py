"""A running table whose readers come and go, set up through /reader alone."""

import sys
import time
from contextlib import closing
from html import unescape

import pytest

from tablehand.doctor import examine
from tablehand.settings import Settings, TableSettings, VoiceSettings
from tablehand.system.machine import ROOT_VARIABLE
from tests.browser import PHONE, expect, open_page
from tests.fakes.rc522_model import Chip, install
from tests.fakes.usb_tree import UsbTree
from tests.inputs.readers.conftest import no_simulated_chip_left_behind  # noqa: F401
from tests.running import Table, wait_for
from tests.serving import Site
from tests.web.reading import form_on

pytestmark = pytest.mark.slow

AUTO = {"table.readers": ["auto"]}
LINE = b"Card UID: 0A 5E 8C AC\r\n"
FTDI = "dev/serial/by-id/usb-FT232R_USB_UART_A1-if00-port0"


@pytest.fixture
def tree(tmp_path, monkeypatch):
    with closing(UsbTree(tmp_path / "root", monkeypatch)) as tree:
        monkeypatch.setenv(ROOT_VARIABLE, str(tree.root))
        yield tree


@pytest.fixture
def box(data, tree):
    with Site(data, flags=AUTO) as running:
        yield running


def page(site, control=True):
    return unescape(site.request("/reader", control=control).text)


def readers(site):
    return site.state()["device"]["readers"]


def wait_for_one(site, ok=True):
    return wait_for(lambda: [r["spec"] for r in readers(site) if r["ok"] == ok])[0]


def offers_practice(site):
    return "Join to play here" in site.request("/", control=False).text


def find(site, board):
    wait_for(lambda: "FT232R" in page(site))
    assert site.form("/reader/search").status == 303
    wait_for(lambda: "Your reader is found" in page(site) or board.say(LINE), pause=0.4)
    return wait_for_one(site)


def type_until_heard(site, reader, number):
    revision = site.state()["revision"]
    wait_for(lambda: site.state()["revision"] > revision or reader.type(number), pause=0.6)


def test_the_practice_deck_gives_way_to_a_reader_that_is_plugged_in_later(box, tree):
    assert (readers(box), box.state()["phase"], offers_practice(box)) == ([], "menu", True)
    reader = tree.plug_keyboard("RFID Reader")
    wait_for(lambda: box.state()["phase"] == "enrolling")
    spec = wait_for_one(box)
    assert not offers_practice(box)
    tree.unplug(reader)
    assert wait_for_one(box, ok=False) == spec and not offers_practice(box)
    tree.plug_keyboard("Sycreader")
    assert wait_for_one(box) != spec
    assert len(readers(box)) == 1 and spec not in box.state()["device"]


def test_a_reader_that_does_not_open_leaves_the_practice_deck(box, tree, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "evdev", None)
        tree.plug_keyboard("RFID Reader")
        wait_for(lambda: "evdev" in str(readers(box)))
        assert (offers_practice(box), box.state()["phase"]) == (True, "menu")
    wait_for(lambda: not offers_practice(box))


def test_a_practice_game_is_played_to_its_end_when_a_reader_comes(box, tree):
    box.tap("HORSES FOX OWL GO")
    tree.plug_keyboard("RFID Reader")
    wait_for_one(box)
    wait_for(lambda: not box.app.readers.active.practice)
    assert box.form("/play", slot=0).status == 200
    assert box.state()["board"]["cards_left"] == 27


def test_a_125_khz_number_that_looks_like_a_phones_enrols(data, tree):
    reader = tree.plug_keyboard("Sycreader RFID Technology Co., Ltd SYC ID&IC USB Reader")
    with Site(data, flags=AUTO) as site:
        assert site.state()["phase"] == "enrolling"
        wait_for_one(site)
        type_until_heard(site, reader, "0009351688\n")
        assert "08:B2:8E:00" in site.request("/api/deck").text


def test_a_number_imported_as_a_usb_reader_types_it_is_that_readers_tap(box, tree):
    assert "4202511108 is" in box.request("/api/deck", b"2H,4202511108").json["notes"][0]
    reader = tree.plug_keyboard("RFID Reader")
    wait_for_one(box)
    type_until_heard(box, reader, "4202511108\n")
    assert "two of hearts" in box.state()["said"]


@pytest.mark.parametrize("named", [["auto"], []])
def test_a_found_reader_outlasts_a_restart_until_it_is_forgotten(data, tree, named):
    board = tree.plug_serial(baud=115200)
    with Site(data, flags={"table.readers": named}) as site:
        assert readers(site) == []
        spec = find(site, board)
        assert (spec, board.receive(0)) == (f"serial:{tree.root / FTDI}?baud=115200", b"")
        assert site.request("/api/deck").text == "card,uid\n"
        site.restart()
        assert wait_for_one(site) == spec
        site.form("/reader/forget", spec=spec)
        wait_for(lambda: readers(site) == [] and offers_practice(site))
        site.restart()
        assert readers(site) == []


def test_a_restore_keeps_this_boxs_reader_and_brings_the_backups(box, tree, tmp_path):
    box.tap("HORSES")
    before, board = box.request("/api/backup").body, tree.plug_serial()
    spec = find(box, board)
    assert box.request("/api/restore", before).status == 200
    box.restart()
    assert wait_for_one(box) == spec
    after = box.request("/api/backup").body
    box.stop()
    with Site(tmp_path / "new", flags=AUTO) as new:
        new.request("/api/restore", after)
        assert wait_for_one(new) == spec
    box.start()


def test_the_gain_is_raised_on_the_page_and_kept(data, tree):
    install(chip := Chip())
    with Site(data, flags=AUTO) as site:
        assert wait_for_one(site) == "rc522" and "Try one sticker" in page(site)
        assert site.form("/reader/gain", gain=47).status == 400
        site.form("/reader/gain", gain=48)
        wait_for(lambda: readers(site) == [{"spec": "rc522?gain=48", "ok": True}])
        assert chip.xfer([0x80 | 0x26 << 1, 0])[1] & 0x70 == 0x70
        site.restart()
        assert wait_for_one(site) == "rc522?gain=48" and "48 dB" in page(site)


@pytest.mark.parametrize("path", ["/reader", "/setup/sticker"])
def test_the_gain_form_comes_back_to_its_page_and_to_no_other_site(data, tree, path):
    install(Chip())
    with Site(data, flags=AUTO) as site:
        wait_for_one(site)
        form = form_on(site, path, "/reader/gain")
        assert form.send(gain=48).headers["Location"] == path
        assert form.send(gain=33, page="//elsewhere").headers["Location"] == "/reader"


def test_anyone_sees_the_list_and_only_control_changes_it(box, tree):
    keyboard = tree.plug_keyboard("<b>K120")
    tree.plug_smart_card_reader("ACR122U PICC Interface")
    wait_for(lambda: "Smart card reader" in page(box, control=False))
    raw = box.request("/reader", control=False).text
    assert "&lt;b&gt;K120" in raw and "<form" not in raw
    for action in ("search", "cancel", "forget", "gain"):
        assert box.form(f"/reader/{action}", control=False).status == 401
    assert (box.app.readers.search_status().state, keyboard.grabs) == ("idle", 0)


def test_a_search_that_finds_nothing_says_what_came(box, tree):
    board = tree.plug_serial()
    wait_for(lambda: "FT232R" in page(box))
    box.app.readers.search(seconds=1)
    wait_for(lambda: box.app.readers.search_status().listening)
    board.say(b"Card read previously.\r\n")
    wait_for(lambda: "No card was read" in page(box))
    assert "'Card read previously.'" in page(box)


def test_slips_are_explained(box, data, tmp_path):
    assert "no longer plugged in" in box.form("/reader/search", device="/dev/gone").json["error"]
    assert "not chosen" in box.form("/reader/forget", spec="rc522").json["error"]
    with Site(tmp_path / "other") as switched_off:
        assert "looks for no reader" in page(switched_off)
        assert switched_off.form("/reader/search").status == 400


def test_doctor_checks_the_readers_that_the_table_would_find(data, tree):
    def findings():
        settings = Settings(TableSettings(("auto",)), voice=VoiceSettings("off"))
        return {found.part: found for found in examine(data, settings, None)}

    board = tree.plug_serial()
    assert "/reader" in findings()["reader auto"].detail
    assert "not in use" in findings()[str(board.path)].detail
    with Site(data, flags=AUTO) as site:
        spec = find(site, board)
    assert findings()[f"reader {spec}"].status == "ok" and "reader auto" not in findings()
    tree.unplug(board)
    assert findings()[f"reader {spec}"].status == "broken"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_phone_finds_the_reader(browser, data, tree, scripts):
    board = tree.plug_serial(baud=115200)
    with Table(data, reader="auto") as table:
        phone = open_page(browser, table, PHONE, java_script_enabled=scripts)
        phone.goto("/reader")
        time.sleep(0.5)  # a new page takes no touch for a moment
        phone.get_by_role("button", name="Find my reader").click()
        expect(phone.get_by_role("heading", name="Tap a card now")).to_be_visible()
        wait_for(lambda: readers(table) or board.say(LINE), pause=0.4)
        expect(phone.get_by_role("heading", name="Your reader is found")).to_be_visible()
        assert phone.errors == []
        phone.context.close()
        settings = Settings(TableSettings(("auto",)), voice=VoiceSettings("off"))
        assert any("running table holds" in one.detail for one in examine(data, settings, None))
