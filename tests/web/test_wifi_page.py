"""Joining and forgetting networks from a phone, with a stand-in for nmcli."""

import os
import re
import sys
import threading
from html import unescape

import pytest

from tablehand.setup import wifi
from tests.fakes import nmcli
from tests.fakes.air import HOME, HOTSPOT, Air, router
from tests.fakes.pi import with_program
from tests.running import wait_for
from tests.web.reading import PAGE, form_on, texts, words

pytestmark = pytest.mark.slow

ODD_NAME, ODD_PASSWORD = b'-Caf\xe9: "a\\b"\n<i>\'s ', " p:a\\ss #wörd$ "


@pytest.fixture
def air(tmp_path, monkeypatch):
    variables = with_program(tmp_path, "nmcli", f'exec {sys.executable} -IS {nmcli.__file__} "$@"')
    variables |= {"NMCLI_STATE": str(tmp_path / "air.json"), "TABLEHAND_WIFI": "1"}
    for name, value in (variables | {"LANGUAGE": "de"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(wifi, "HEAD_START", 0)
    air = Air(tmp_path / "air.json")
    # A real sync would wait for the whole machine's disks. This notes what would be on the card.
    monkeypatch.setattr(os, "sync", lambda: air.change(flushed=air["profiles"]))
    return air


def outcome(site, answer):
    assert (answer.status, answer.headers.get("Location")) == (303, "/wifi/change"), answer.text
    wait_for(lambda: "Show the networks" in site.request("/wifi/change").text)
    return words(site, "/wifi/change")


def pick(site, ssid):
    """The form that a network's button in the list leads to."""
    link = re.search(rf'href="(/wifi/join\?ssid={ssid.hex()}&[^"]*)"', site.request("/wifi").text)
    return form_on(site, unescape(link[1]))


def type_in(site, name, password=""):
    return form_on(site, "/wifi/join").send(name=name, password=password)


def test_the_list_has_each_name_once_as_text_and_the_strongest_first(air, site):
    air.add(
        *(router(b"Gran", signal=20), router(ODD_NAME, signal=50), router(b"Gran", signal=90)),
        *(router(b"Secret", hidden=True), router(b"\0\0\0")),
        router(b"School", security="WPA2 802.1X", signal=10),
    )
    page = site.request("/wifi").text
    assert "The table is on Home" in texts(page)[0] and "<i>" not in page
    assert texts(page, r"<li>(.*?)</li>") == [
        "Home saved Forget",
        "Gran signal 90 of 100 Connect",
        '-Caf\ufffd: "a\\b" <i>\'s signal 50 of 100 Connect',
        "School signal 10 of 100 The page cannot join this kind of network.",
    ]


def test_a_network_with_an_odd_name_is_joined_and_its_password_goes_nowhere_else(air, site, capfd):
    air.add(router(ODD_NAME, ODD_PASSWORD))
    form = pick(site, ODD_NAME)
    assert "The table has joined -Caf" in outcome(site, form.send(password=ODD_PASSWORD))
    joined = air["flushed"][air["active"]]
    assert (joined["ssid"], joined["psk"]) == (ODD_NAME.hex(), ODD_PASSWORD)
    assert joined["autoconnect"] and joined["on_card"] and HOME in air["profiles"]

    commands = air["commands"]
    assert form.send(password=ODD_PASSWORD).status == 303 and air["commands"] == commands
    stored = [path.read_bytes() for path in site.data.rglob("*") if path.is_file()]
    elsewhere = [commands, capfd.readouterr(), site.request("/wifi").text, stored]
    assert "ss #w" not in str(elsewhere)


def test_the_parent_is_told_where_to_look_before_the_page_goes(air, site, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(wifi, "sleep", lambda _: go_on.wait(20))
    asking = words(site, "/wifi/join")
    answer = type_in(site, "Gran", "biscuits-and-tea")
    for page in (asking, words(site, "/wifi/change"), words(site, "/wifi")):
        assert re.search(r"Open http://\S+\.local:8080", page) and site.code in page
        assert "back on Home" in page and "on Tablehand and open http://10.42.0.1:8080" in page
    assert type_in(site, "Other").status == 409 and air["commands"] == []
    go_on.set()
    assert "could not join Gran. It was not found" in outcome(site, answer)


@pytest.mark.parametrize(
    ("before", "home_is_on", "afterwards"),
    [(HOME, True, HOME), (HOTSPOT, True, HOTSPOT), (HOME, False, HOTSPOT)],
)
def test_a_wrong_password_brings_back_what_worked(air, site, before, home_is_on, afterwards):
    air.change(active=before, routers=air["routers"] if home_is_on else [])
    air.add(router(b"Gran", "biscuits-and-tea"))
    known = air["profiles"]
    assert "Check the password" in outcome(site, type_in(site, "Gran", "biscuits-and-pea"))
    assert (air["active"], air["profiles"]) == (afterwards, known)
    assert "could not join Gran" in words(site, "/wifi")


def test_a_new_password_replaces_the_old_only_once_it_has_worked(air, site):
    air.change(active=HOTSPOT, routers=[router(b"Home", "a-new-password")])
    assert "No other network was found" in words(site, "/wifi")
    assert "Check the password" in outcome(site, form_on(site, f"/wifi/join?uuid={HOME}").send())
    outcome(site, type_in(site, "Home", "a-new-pasword"))
    assert air["profiles"][HOME]["psk"] == "horses-and-hay"
    assert "has joined Home" in outcome(site, type_in(site, "Home", "a-new-password"))
    assert [one["psk"] for one in air["flushed"].values()] == ["k7mp2xq9wz4r", "a-new-password"]


def test_hidden_open_and_wpa3_networks(air, site):
    air.add(router(b"Shed", security="", hidden=True), router(b"New", "short", "WPA3"))
    assert "has joined Shed" in outcome(site, type_in(site, "Shed"))
    assert "has joined New" in outcome(site, pick(site, b"New").send(password="short"))
    assert air.in_use()["key"] == "sae"


def test_a_router_that_gives_no_address_is_not_blamed_on_the_password(air, site):
    air.add(router(b"Cafe", security="", gives_addresses=False))
    assert "gave the table no address" in outcome(site, pick(site, b"Cafe").send())
    assert air["active"] == HOME


@pytest.mark.parametrize("step", ["add", "modify"])
def test_a_refusal_is_passed_on_and_the_box_stays_on_its_network(air, site, step):
    air.add(router(b"Gran", security=""))
    air.change(refused=[step])
    assert "Insufficient privileges" in outcome(site, type_in(site, "Gran"))
    assert air["active"] == HOME


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "Gran", "password": "biscuit"}, "8 to 63 characters"),
        ({"name": "Gran", "password": "biscuit!" * 8}, "8 to 63 characters"),
        ({"name": "é" * 17, "password": "biscuits"}, "1 to 32 letters"),
        ({"name": "a\0b"}, "1 to 32 letters"),
        ({"ssid": "4z", "security": "open"}, "from the list"),
        ({"uuid": HOTSPOT}, "not saved"),
    ],
)
def test_what_cannot_work_is_refused_before_the_box_moves(air, site, fields, message):
    answer = site.form("/wifi/join", headers=PAGE, **fields)
    assert answer.status in (400, 404) and message in answer.text
    assert "biscuit" not in answer.text and air["commands"] == []


def test_forgetting_asks_first_and_never_takes_the_last_way_in(air, site):
    asked = site.form("/wifi/forget", headers=PAGE, uuid=HOME)
    assert "this phone will lose the page" in asked.text
    assert site.form("/wifi/forget", uuid=HOTSPOT).status == 404
    both = air["profiles"]
    air.change(profiles={HOME: both[HOME]})
    assert "Join another network first" in site.form("/wifi/forget", uuid=HOME).text
    assert air["commands"] == []
    air.change(profiles=both)
    answer = site.form("/wifi/forget", headers=PAGE, uuid=HOME, sure="yes")
    assert "has forgotten Home" in outcome(site, answer)
    assert list(air["flushed"]) == [HOTSPOT]


def test_only_a_paired_phone_sees_or_changes_networks(air, site):
    for path in ("/wifi", "/wifi/join", "/wifi/change"):
        assert site.request(path, control=False, headers=PAGE).headers["Location"] == "/join"
    for path in ("/wifi/join", "/wifi/forget"):
        assert site.form(path, control=False, uuid=HOME).status == 401


def test_a_machine_that_cannot_says_why(air, site, monkeypatch):
    air.change(radios=["wlan0\nwifi\n20 (unavailable)"])
    assert "The Wi-Fi is switched off" in words(site, "/wifi")
    air.change(radios=[])
    assert "This machine has no Wi-Fi" in words(site, "/wifi")
    air.change(running=False)
    assert "NetworkManager is not running" in words(site, "/wifi")
    monkeypatch.setenv("PATH", "")
    assert "NetworkManager is not running" in words(site, "/wifi")


def test_a_laptop_that_only_tries_the_table_keeps_its_wifi(air, site, monkeypatch):
    monkeypatch.delenv("TABLEHAND_WIFI")
    assert "not an installed box" in words(site, "/wifi")
    assert site.form("/wifi/join", name="Gran").status == 503 and air["commands"] == []


def test_a_router_with_wpa2_and_wpa3_gets_the_cure_and_not_the_blame(
    air, site, tmp_path, monkeypatch
):
    air.add(router(b"Gran", "biscuits-and-tea", "WPA2 WPA3"))
    (boot := tmp_path / "boot/firmware").mkdir(parents=True)
    with_program(tmp_path, "systemctl", f"echo brcmfmac.feature_disable=0x1 >{boot}/cmdline.txt")
    monkeypatch.setenv("TABLEHAND_ROOT", str(tmp_path))
    assert "Switch the box off and on" in outcome(site, type_in(site, "Gran", "no-matter-which"))
    assert air["active"] == HOME
    (tmp_path / "proc").mkdir()
    (tmp_path / "proc/cmdline").write_text((boot / "cmdline.txt").read_text())
    assert "Check the password" in outcome(site, type_in(site, "Gran", "not-the-password"))
