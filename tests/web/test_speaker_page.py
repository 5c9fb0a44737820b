"""The speaker's page, with real aplay on cards that come and go."""

import pytest

from tablehand.outputs.audio import speaker as speaker_module
from tablehand.table.commands import Choose
from tests.fakes.sound_cards import SoundCards
from tests.fakes.speaker import loudness
from tests.running import tablehand, wait_for
from tests.serving import Site
from tests.web.reading import PAGE, words

JACK, USB = "sysdefault:CARD=Headphones", "sysdefault:CARD=UACDemoV10"
slow = pytest.mark.slow


@pytest.fixture
def cards(tmp_path, monkeypatch):
    with SoundCards(tmp_path / "cards", monkeypatch) as fake:
        fake.jack, fake.usb = (fake.plug_in(c, speed=10) for c in ("Headphones", "UACDemoV10"))
        yield fake


def speaking(data, settings="", **flags):
    return Site(data, f"[voice]\nmute = true\n{settings}", {"voice.engine": "espeak", **flags})


def shows(site, text):
    wait_for(lambda: text in words(site, "/speaker"))


@slow
@pytest.mark.parametrize("settings", ["", "keep_awake = true"])
def test_a_choice_counts_at_once_and_after_a_restart(cards, data, settings, monkeypatch):
    monkeypatch.setattr(speaker_module, "LOOK_EVERY", 600)
    monkeypatch.setattr(speaker_module, "WAKING", 0)
    with speaking(data, settings) as site:
        shows(site, "In use: USB speaker (UACDemoV1.0)")
        assert site.form("/speaker", speaker=JACK).status == 303
        assert "In use: Headphone socket" in words(site, "/speaker")
        site.restart()
        shows(site, "In use: Headphone socket")
        site.form("/speaker")
        assert "In use: USB speaker" in words(site, "/speaker")


@slow
def test_a_test_plays_on_that_speaker_alone_and_changes_nothing(cards, data):
    with speaking(data) as site:
        shows(site, "In use: USB speaker")
        before = site.state()["revision"]
        assert site.form("/speaker/test", speaker=JACK).status == 303
        wait_for(lambda: loudness(cards.jack.samples))
        assert not loudness(cards.usb.samples)
        site.form("/speaker/test", speaker=USB)
        wait_for(lambda: loudness(cards.usb.samples))
        assert site.state()["revision"] == before
        assert "muted" in words(site, "/speaker")


@slow
def test_a_chosen_speaker_that_is_pulled_out_is_named_also_by_doctor(cards, data):
    with speaking(data) as site:
        site.form("/speaker", speaker=USB)
        cards.unplug("UACDemoV10")
        shows(site, f"The speaker {USB} does not play")
        assert "Let the table choose" in words(site, "/speaker")
    assert f"BROKEN  speaker: The speaker {USB}" in tablehand("doctor", "--data", data).stdout


@slow
def test_a_flag_that_overrides_the_choice_is_named(cards, data):
    with speaking(data, **{"voice.device": USB}) as site:
        answer = site.form("/speaker", headers=PAGE, speaker=JACK)
        assert (answer.status, "--audio-device" in answer.text) == (400, True)


@slow
def test_a_stored_name_that_is_no_card_is_never_opened(cards, data, tmp_path):
    with speaking(data) as site:
        site.app.dispatcher.send(Choose({"voice.device": f"file:FILE={tmp_path}/out.raw"}))
        site.restart()
        shows(site, "In use: USB speaker")


@pytest.mark.parametrize("path", ["/speaker", "/speaker/test"])
def test_only_control_may_test_or_choose_and_only_what_is_plugged_in(site, path):
    assert site.form(path, control=False, speaker=USB).status == 401
    answer = site.form(path, headers=PAGE, speaker=USB)
    assert (answer.status, "is not plugged in" in answer.text) == (400, True)
    assert "pair this phone" in words(site, "/speaker", control=False)
