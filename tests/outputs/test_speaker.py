"""Real espeak-ng and real aplay, playing into a FIFO that is read in real time."""

import time

import pytest

from tablehand.language.speech import Announcement
from tablehand.model.errors import TablehandError
from tablehand.model.signals import Cue
from tablehand.model.sounds import ANIMAL_CALLS, Note, Sound, Timbre
from tablehand.outputs.audio.speaker_choice import check_speaker
from tests.fakes.sound_cards import PLUG
from tests.fakes.speaker import BYTES_A_SECOND, FakeSpeaker, loudness
from tests.outputs.listening import hear, line, meant, processes_naming
from tests.running import wait_for

pytestmark = pytest.mark.slow

STORY = line("Once upon a time, far out on the prairie, there lived a horse. " * 6)


def test_each_player_sounds_different(start_voice, speaker, reports, buzzed):
    voice = start_voice()
    cue = len(meant(voice, line()))
    fox, owl = (hear(voice, speaker, line(name))[cue:] for name in ("Fox.", "Owl."))
    assert fox != owl
    assert min(loudness(fox), loudness(owl)) > 5000
    assert (reports, buzzed) == ({"speaker": [None], "voice": [None]}, [])


def test_sounds_and_phrases_are_played_in_their_order(start_voice, speaker):
    voice = start_voice()
    parts = ("Oh no!", ANIMAL_CALLS["QS"], "your turn.")
    heard, cue = hear(voice, speaker, line(*parts)), len(voice.render(line())) - 44
    places = [heard.index(meant(voice, line(part))[cue:]) for part in parts]
    assert cue == places[0] < places[1] < places[2]


def test_the_pause_after_a_phrase_does_not_depend_on_a_capital_letter(start_voice):
    voice = start_voice()
    assert meant(voice, line("Fox,", "go on.")) == meant(voice, line("Fox,", "Go on."))


def test_a_sound_that_cannot_be_made_is_reported_and_the_next_line_plays(
    start_voice, speaker, reports
):
    voice = start_voice()
    voice.say(line(cue=Sound("mute", Timbre((), 1), (Note(440, 0.1),))))
    wait_for(lambda: "ZeroDivisionError" in str(reports.get("voice")))
    hear(voice, speaker, line("Fox."))
    wait_for(lambda: reports["voice"][-1] is None)


@pytest.mark.parametrize("keep_awake", [False, True])
def test_a_tap_cuts_speech_off_and_lines_never_queue(start_voice, speaker, reports, keep_awake):
    voice = start_voice(keep_awake=keep_awake)
    voice.say(STORY)
    wait_for(lambda: loudness(speaker.samples))
    for _ in range(10):
        voice.say(STORY)
    hear(voice, speaker, line("Bear."))
    assert len(speaker.samples.strip(b"\0")) < len(meant(voice, STORY)) / 4
    assert reports["speaker"] == [None]


def test_volume_scales_the_samples(start_voice, speaker):
    voice = start_voice(volume=50)
    voice.say(line())
    quarter = loudness(meant(voice, line())) / 4
    wait_for(lambda: loudness(speaker.samples) == pytest.approx(quarter, abs=2))


def test_mute_cuts_the_line_and_silences_the_next(start_voice, speaker, buzzed):
    voice = start_voice()
    voice.say(STORY)
    wait_for(lambda: loudness(speaker.samples))
    voice.set_volume(100, mute=True)
    wait_for(lambda: not speaker.playing, seconds=10)
    speaker.clear()
    voice.say(line("Fox."))
    assert loudness(meant(voice, line("Fox."))) > 5000
    time.sleep(0.2)
    assert (speaker.samples, buzzed) == (b"", [])
    voice.set_volume(100, mute=False)
    hear(voice, speaker, line("Owl."))


def test_the_code_is_spoken_but_in_no_file_command_or_page(
    programs, start_voice, speaker, tmp_path
):
    voice = start_voice()
    secret = Announcement(Cue.TICK, (), ("4 7 1 1",))
    voice.say(secret)
    wait_for(lambda: len(speaker.samples.strip(b"\0")) > BYTES_A_SECOND and not speaker.playing)
    assert list(tmp_path.glob("data/**/*")) == []
    assert "4 7" not in (programs / "log").read_text()
    assert voice.render(secret) == voice.render(line())
    assert meant(voice, line("4 7 1 1")) in speaker.samples


def test_engine_off_plays_only_cues_on_a_named_device(start_voice, speaker, reports):
    voice = start_voice(engine="off")
    assert hear(voice, speaker, line("Fox.")) == meant(voice, line())
    assert reports == {"speaker": [None]}


def test_engine_off_without_a_device_leaves_alsa_alone(programs, start_voice, reports, buzzed):
    voice = start_voice(engine="off", device=None)
    voice.prepare(["Fox."])
    voice.say(line("Fox.", cue=Cue.CHIME))
    voice.set_volume(80, mute=True)
    voice.say(line("Owl."))
    voice.stop()
    assert (buzzed, reports, (programs / "log").read_text()) == ([Cue.CHIME], {}, "")


def test_a_speaker_missing_for_ten_taps_comes_back_with_no_old_lines(
    start_voice, speaker, reports, buzzed
):
    speaker.unplug()
    voice = start_voice()
    old = line("Owl.", cue=Cue.CHIME)
    for tap in range(10):
        voice.say(old)
        wait_for(lambda tap=tap: len(buzzed) == tap + 1)
        time.sleep(0.1)
    time.sleep(1)  # the last line grows stale
    speaker.plug_in()
    voice.say(line("Fox."))
    assert reports.nth("speaker", 2, seconds=8) is None
    hear(voice, speaker, line("Fox."))
    assert meant(voice, old)[:500] not in speaker.samples
    assert len(reports["speaker"]) == 2
    assert "does not play (write error: Input/output error)" in reports["speaker"][0]


def test_an_unplugged_speaker_is_noticed_and_found_again_without_a_tap(
    start_voice, speaker, reports, buzzed
):
    voice = start_voice()
    reports.nth("speaker", 1)
    speaker.unplug()
    voice.say(line("Fox."))
    assert "does not play" in reports.nth("speaker", 2)
    voice.say(line("Owl.", cue=Cue.CHIME))
    assert buzzed == [Cue.TICK, Cue.CHIME]
    time.sleep(1)
    speaker.plug_in()
    assert reports.nth("speaker", 3) is None
    time.sleep(0.3)
    assert loudness(speaker.samples) == 0


def test_a_hung_speaker_hands_over_to_the_buzzer_and_leaves_no_child(
    start_voice, speaker, reports, buzzed
):
    voice = start_voice()
    reports.nth("speaker", 1)
    speaker.hung = True
    voice.say(STORY)
    assert "hangs" in reports.nth("speaker", 2)
    voice.say(line(cue=Cue.CHIME))
    assert buzzed == [Cue.TICK, Cue.CHIME]
    wait_for(lambda: processes_naming(speaker.path))
    voice.stop()
    assert processes_naming(speaker.path) == []
    assert len(reports["speaker"]) == 2


@pytest.mark.sweep
def test_keep_awake_gets_the_whole_line_past_a_dozing_sink(start_voice, tmp_path):
    with (
        FakeSpeaker(tmp_path / "a", dozes=True) as kept_awake,
        FakeSpeaker(tmp_path / "b", dozes=True) as dozing,
    ):
        voice = start_voice(device=kept_awake.device, keep_awake=True)
        plain = start_voice(device=dozing.device)
        words = line("Pass all horses right!", "Bear.")
        plain.say(words)
        time.sleep(4.5)  # long enough to wake, and then to doze off again
        whole = hear(voice, kept_awake, words)
        assert loudness(dozing.samples) and whole not in dozing.samples
        voice.stop()


def test_when_default_fails_a_card_is_found(tmp_path, monkeypatch, speaker, start_voice):
    config = tmp_path / "alsa.conf"
    card = f'type file; file "{speaker.path}"; slave.pcm {{ type null }}; hint.show on'
    config.write_text(f"pcm.sysdefault {{ {card} }}\n{PLUG}")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    assert check_speaker(None) == "sysdefault"
    hear(start_voice(device=None), speaker, line("Fox."))
    with pytest.raises(TablehandError, match=r"The speaker --help does not play \(audio open"):
        check_speaker("--help")
    speaker.unplug()
    with pytest.raises(TablehandError, match=r"No speaker plays .* group audio"):
        check_speaker(None)


def test_a_missing_aplay_is_named(programs, speaker):
    (programs / "aplay").unlink()
    with pytest.raises(TablehandError, match="apt install alsa-utils"):
        check_speaker(speaker.device)
