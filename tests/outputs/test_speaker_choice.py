"""Real aplay, on a machine whose cards come and go."""

from array import array

import pytest

from tablehand.model.errors import TablehandError
from tablehand.outputs.audio import speaker as speaker_module
from tablehand.outputs.audio import speaker_choice
from tablehand.outputs.audio.speaker_choice import check_speaker
from tests.fakes.sound_cards import SoundCards
from tests.fakes.speaker import loudness
from tests.outputs.listening import hear, line, meant
from tests.running import wait_for

pytestmark = pytest.mark.slow

JACK, HDMI, USB, I2S = "Headphones", "vc4hdmi0", "UACDemoV10", "MAX98357A"
MIXER = """Simple mixer control 'PCM',0
  Capabilities: pvolume pswitch pswitch-joined
  Playback channels: Front Left - Front Right
  Limits: Playback 0 - 147
  Mono:
  Front Left: Playback 44 [30%] [{0}] [{1}]
  Front Right: Playback 44 [30%] [{0}] [{1}]
Simple mixer control 'Mic',0
  Mono: Playback 0 [0%] [-23.00dB] [off] Capture 0 [0%] [0.00dB] [on]
"""


@pytest.fixture
def cards(tmp_path, monkeypatch):
    monkeypatch.setattr(speaker_module, "LOOK_EVERY", 0.05)
    monkeypatch.setattr(speaker_module, "WAKING", 0)
    monkeypatch.setattr(speaker_choice, "FIRST_RETRY", 0.05)
    with SoundCards(tmp_path / "cards", monkeypatch) as fake:
        yield fake


def in_use(voice):
    return [speaker.name.partition("=")[2] for speaker in voice.speakers() if speaker.in_use]


@pytest.mark.parametrize(
    ("plugged", "best"),
    [
        ((JACK, HDMI, USB), USB),
        ((JACK, HDMI, I2S), I2S),
        ((I2S, USB), USB),
        ((HDMI, JACK, "Microphone"), JACK),
        ((HDMI,), HDMI),
    ],
)
def test_the_likeliest_speaker_plays_whatever_its_number(cards, plugged, best):
    for card in plugged:
        cards.plug_in(card)
    assert check_speaker(None) == f"sysdefault:CARD={best}"


def test_a_default_that_someone_set_up_comes_before_the_socket_but_after_usb(cards):
    with cards.config.open("a") as config:
        config.write("pcm.!default { type null; hint.show on }")
    cards.plug_in(JACK)
    assert check_speaker(None) == "default"
    cards.plug_in(USB)
    assert check_speaker(None) == f"sysdefault:CARD={USB}"


def test_a_default_that_nobody_set_up_does_not_put_the_screen_before_the_socket(cards):
    with cards.config.open("a") as config:
        config.write('pcm.!default { type null; hint.description "Default Audio Device" }')
    cards.plug_in(HDMI)
    cards.plug_in(JACK)
    assert check_speaker(None) == f"sysdefault:CARD={JACK}"


@pytest.mark.parametrize("named", [f"plughw:CARD={HDMI},DEV=0", "hw:1,0"])
def test_hdmi_plays_although_it_refuses_its_direct_names(cards, named):
    cards.plug_in(JACK)
    cards.plug_in(HDMI)
    assert check_speaker(named) == f"sysdefault:CARD={HDMI}"


@pytest.mark.parametrize("keep_awake", [False, pytest.param(True, marks=pytest.mark.sweep)])
def test_a_late_usb_speaker_takes_over_and_hands_back(cards, start_voice, reports, keep_awake):
    jack = cards.plug_in(JACK)
    voice = start_voice(device=None, keep_awake=keep_awake)
    hear(voice, jack, line("Fox."))
    for _ in range(2):
        usb = cards.plug_in(USB)
        wait_for(lambda: in_use(voice) == [USB])
        hear(voice, usb, line("Owl."))
        cards.unplug(USB)
        wait_for(lambda: in_use(voice) == [JACK])
    hear(voice, jack, line("Bear."))
    assert meant(voice, line("Owl.")) not in jack.samples
    assert reports["speaker"][-1] is None


def test_the_very_next_line_goes_to_a_new_speaker(cards, start_voice, monkeypatch):
    monkeypatch.setattr(speaker_module, "LOOK_EVERY", 600)
    jack = cards.plug_in(JACK)
    voice = start_voice(device=None)
    hear(voice, jack, line("Fox."))
    hear(voice, cards.plug_in(USB), line("Owl."))


def test_a_card_that_opens_only_some_time_after_it_is_listed_is_still_taken(cards, start_voice):
    cards.plug_in(JACK)
    usb = cards.plug_in(USB, plugged=False)
    voice = start_voice(device=None)
    wait_for(lambda: in_use(voice) == [JACK])
    usb.plug_in()
    wait_for(lambda: in_use(voice) == [USB])


def test_the_page_lists_speakers_and_chooses_one(cards, start_voice, reports):
    jack, _, usb = map(cards.plug_in, (JACK, HDMI, USB))
    voice = start_voice(device=None)
    reports.nth("speaker", 1)
    assert voice.speakers() == [
        (f"sysdefault:CARD={USB}", "usb", "UACDemoV1.0", True),
        (f"sysdefault:CARD={JACK}", "headphones", "bcm2835 Headphones", False),
        (f"sysdefault:CARD={HDMI}", "hdmi", "vc4-hdmi-0", False),
    ]
    voice.choose_speaker(voice.speakers()[1].name)
    hear(voice, jack, line("Fox."))
    assert in_use(voice) == [JACK]
    voice.choose_speaker(None)
    hear(voice, usb, line("Owl."))


def test_each_speaker_can_be_tested_without_being_chosen(cards, start_voice, reports):
    jack, usb = map(cards.plug_in, (JACK, USB))
    voice = start_voice(device=None, mute=True)
    reports.nth("speaker", 1)
    for listed, speaker in zip(voice.speakers(), (usb, jack), strict=True):
        voice.test_speaker(listed.name, line("Fox."))
        wait_for(lambda speaker=speaker: meant(voice, line("Fox.")) in speaker.samples)
    with pytest.raises(TablehandError, match=f"{I2S} does not play"):
        voice.test_speaker(f"sysdefault:CARD={I2S}", line("Fox."))
    assert (in_use(voice), reports["speaker"]) == ([USB], [None])


def test_with_the_voice_off_sounds_go_to_a_speaker_while_one_is_chosen(cards, start_voice, buzzed):
    usb = cards.plug_in(USB)
    voice = start_voice(device=None, engine="off")
    voice.choose_speaker(voice.speakers()[0].name)
    hear(voice, usb, line())
    assert buzzed == []
    voice.choose_speaker(None)
    voice.say(line())
    assert buzzed == [line().cue]


def test_a_chosen_speaker_that_is_absent_is_a_fault_until_it_comes(cards, start_voice, reports):
    cards.plug_in(JACK)
    voice = start_voice(device=None)
    reports.nth("speaker", 1)
    voice.choose_speaker(f"sysdefault:CARD={USB}")
    assert USB in reports.nth("speaker", 2)
    assert (len(voice.speakers()), in_use(voice)) == (2, [])
    cards.plug_in(USB)
    assert reports.nth("speaker", 3) is None


@pytest.mark.parametrize("name", ["", "file:FILE=out.raw", 'sysdefault:CARD=a"', "default\n"])
def test_only_a_card_can_be_chosen(start_voice, speaker, name):
    voice = start_voice()
    with pytest.raises(TablehandError, match="no speaker called"):
        voice.test_speaker(name, line())
    voice.choose_speaker(name)
    hear(voice, speaker, line("Fox."))


def test_a_device_that_takes_only_stereo_plays(cards, start_voice):
    usb = cards.plug_in(USB)
    with cards.config.open("a") as config:
        # `multi` insists on two channels. Without `rate` below it, it hangs on a null device.
        config.write(f"""
        pcm.paced {{ type rate; slave {{ pcm "sysdefault:CARD={USB}"; rate 22050 }} }}
        pcm.stereo {{
            type multi; slaves.a {{ pcm paced; channels 2 }}
            bindings.0 {{ slave a; channel 0 }} bindings.1 {{ slave a; channel 1 }} }}""")
    voice = start_voice(device="stereo")
    voice.say(line("Fox."))
    mono = array("h", meant(voice, line("Fox."))[:8000])
    stereo = array("h", [sample for sample in mono for _ in "LR"]).tobytes()
    assert loudness(stereo)
    wait_for(lambda: stereo in usb.samples)


@pytest.mark.parametrize(
    ("card", "level", "switch", "change"),
    [
        (USB, "-20.00dB", "on", "0dB"),
        (USB, "-99999.99dB", "off", "0dB unmute"),
        (USB, "-6.00dB", "off", "unmute"),
        (USB, "-6.00dB", "on", None),
        (JACK, "-20.00dB", "on", None),
    ],
)
def test_an_added_card_is_turned_up_and_again_once_it_has_settled(
    cards, programs, start_voice, monkeypatch, card, level, switch, change
):
    monkeypatch.setattr(speaker_choice, "SETTLING", 0)
    log = programs / "mixer"
    log.touch()
    script = f'[ "$3" = scontents ] || echo "$@" >> {log}\necho "{MIXER.format(level, switch)}"'
    (programs / "amixer").write_text(f"#!/bin/sh\n{script}\n")
    (programs / "amixer").chmod(0o755)
    cards.plug_in(HDMI)
    speaker = cards.plug_in(card)
    hear(start_voice(device=None), speaker, line("Fox."))
    wanted = [f"-c 1 sset PCM,0 playback {change}"] * 2 if change else []
    wait_for(lambda: log.read_text().splitlines() == wanted)
