"""The PC/SC driver, on pyscard and a real pcscd. `make box` adds polkit and the sandbox."""

import sys
import time

import pytest

from tablehand.inputs.readers import ReaderError, parse_spec, probe
from tests.inputs.readers.rig import Watched, resources
from tests.running import wait_for

pytestmark = pytest.mark.slow
NTAG, CLASSIC, PHONE = "04:A1:B2:C3:D4:E5:80", "0A:5E:8C:AC", "08:11:22:33"


def looks(card, count):
    """Waits until pcscd has looked at the card so often, and gives all that it asked of it."""
    asked = []
    while asked.count("04") < count:
        asked.append(card.readline().strip())
    return asked


def test_each_card_is_one_tap_however_long_it_lies_and_however_it_is_fumbled(pcscd):
    pcscd.start()
    with Watched("pcsc:acr122?settle=0") as watched:
        with pcscd.card(NTAG) as card:
            watched.wait_for_tap(NTAG)
            assert looks(card, 8).count("ffca000000") == 1
        with pcscd.card(CLASSIC, fumbles=3):
            watched.wait_for_tap(CLASSIC)
        with pcscd.card("none") as card:
            assert looks(card, 8).count("ffca000000") == 1
        with pcscd.card(PHONE, slot=1):
            watched.wait_for_tap(PHONE)
        with pcscd.card(NTAG):
            watched.wait_for_tap(NTAG)
    assert (watched.taps, watched.problems) == ([NTAG, CLASSIC, PHONE, NTAG], [None])
    assert [tag.is_phone for tag in watched.tags] == [False, False, True, False]


def test_a_card_that_lies_there_when_the_reader_comes_back_is_no_tap(pcscd):
    before = resources()
    with Watched("pcsc") as watched:
        assert "pcscd does not answer" in watched.problems[0]
        for _ in range(2):
            pcscd.start()
            with pcscd.card(NTAG) as card:
                watched.wait_until_ok()
                looks(card, 10)
                pcscd.stop()
            watched.wait_until_ok(False)
        pcscd.start()
        watched.wait_until_ok()
        time.sleep(parse_spec("pcsc").settle)
        with pcscd.card(CLASSIC):
            watched.wait_for_tap(CLASSIC)
    assert watched.taps == [CLASSIC]
    wait_for(lambda: all(now <= then for now, then in zip(resources(), before, strict=True)))


def test_what_is_missing_is_named(pcscd, monkeypatch):
    pcscd.start(reader="")
    with pytest.raises(ReaderError, match="no PC/SC reader answers"):
        probe(parse_spec("pcsc"))
    pcscd.stop()
    pcscd.start()
    assert probe(parse_spec("pcsc:00 01")) == "ACS ACR122U PICC Interface 00 01"
    with pytest.raises(ReaderError, match=r"has 'Omnikey' in its name. There are: ACS"):
        probe(parse_spec("pcsc:Omnikey"))
    monkeypatch.setitem(sys.modules, "smartcard", None)
    with pytest.raises(ReaderError, match="apt install pcscd python3-pyscard"):
        probe(parse_spec("pcsc"))
