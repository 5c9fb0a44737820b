"""Real Piper with the real model."""

from contextlib import closing

import pytest

from tablehand.language.speech import Announcement
from tablehand.model.signals import Cue
from tablehand.outputs.audio.children import Children
from tablehand.outputs.speech import cache_filler
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.engines import engine_in_use
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.piper_child import clauses
from tablehand.outputs.speech.piper_voice import Piper, cache_name
from tests.fakes.pi import with_memory
from tests.fakes.speaker import loudness
from tests.outputs.listening import ACCENT, cached, hear, line, meant, processes_naming
from tests.piper import install_model
from tests.rounds import HORSES_WON_BY_OWL, LANGUAGES
from tests.running import wait_for
from tests.serving import Site
from tests.web.reading import rename, words

pytestmark = pytest.mark.slow


@pytest.fixture
def model(tmp_path):
    return install_model(tmp_path / "data")


def test_piper_fills_the_cache_and_exits(model, start_voice, speaker, tmp_path, monkeypatch):
    monkeypatch.setattr(cache_filler, "LINGER", 0.5)
    fast = start_voice(engine="espeak")
    voice = start_voice(engine="auto")
    voice.prepare(["Fox.", "[[ ... Zoë 🐴"])
    cached(tmp_path, 2, seconds=200)
    natural = hear(voice, speaker, line("Fox."))
    assert natural != meant(fast, line("Fox."))
    assert loudness(natural[len(meant(voice, line())) // 2 * 2 :]) > 5000
    wait_for(lambda: not processes_naming(tmp_path), seconds=60)


def test_the_voice_never_changes_within_a_line(model, start_voice, speaker, tmp_path):
    fast, voice = start_voice(engine="espeak"), start_voice(engine="auto")
    voice.prepare(["Fox."])
    cached(tmp_path, 1, seconds=200)
    half_made = line("Fox.", "Owl.")
    assert meant(voice, half_made) == meant(fast, half_made)
    cached(tmp_path, 2, seconds=200)
    assert meant(voice, half_made).startswith(meant(voice, line("Fox.")))
    assert meant(voice, half_made) != meant(fast, half_made)
    voice.say(Announcement(Cue.TICK, ("Fox.",), private=("1, 2, 3",)))
    wait_for(lambda: meant(fast, line("Fox.", "1, 2, 3")) in speaker.samples)


def test_piper_follows_the_speed_setting(model, start_voice, tmp_path):
    voice, lengths = start_voice(engine="piper"), []
    for made, speed in enumerate((70, 140), start=1):
        voice.set_accent(ACCENT._replace(speed=speed))
        voice.prepare(["Everyone, pass your horses right."])
        cached(tmp_path, made, seconds=200)
        lengths.append(len(meant(voice, line("Everyone, pass your horses right."))))
    assert lengths[0] > 1.4 * lengths[1]


def test_the_result_is_made_before_the_last_card_is_tapped(model, data, speaker):
    flags = {"voice.engine": "auto", "voice.device": speaker.device, "table.story": False}
    with Site(data, flags=flags) as site:
        site.tap(HORSES_WON_BY_OWL.removesuffix("9D"))
        result = "Owl wins with 9!"
        wait_for(lambda: PhraseCache(data).get(cache_name(ACCENT), result), seconds=200)
        assert result in site.tap("9D")["said"]


@pytest.mark.parametrize("listed", [True, False], ids=["downloaded", "copied in"])
def test_with_an_emptied_model_the_fast_voice_speaks(
    model, start_voice, speaker, reports, tmp_path, listed
):
    model.unlink()
    model.touch()
    if not listed:
        model.with_suffix(".files.json").unlink()
    voice = start_voice(engine="auto")
    voice.prepare(["Fox."])
    cached(tmp_path, 1)
    wait_for(lambda: "damaged. Run `tablehand voice download`" in str(reports.get("voice")))
    assert hear(voice, speaker, line("Fox.")) == meant(start_voice(), line("Fox."))


def test_the_model_that_the_release_fetched_still_speaks(model, start_voice, tmp_path):
    model.with_suffix(".files.json").unlink()
    start_voice(engine="auto").prepare(["Fox."])
    wait_for(lambda: PhraseCache(tmp_path / "data").get(cache_name(ACCENT), "Fox."), seconds=200)


def test_piper_asked_for_without_its_model_says_so(start_voice, reports):
    voice = start_voice(engine="piper")
    wait_for(lambda: "tablehand voice download --language en" in str(reports.get("voice")))
    assert len(meant(voice, line("Fox."))) > len(meant(voice, line()))


def test_auto_takes_the_best_that_is_there_for_the_language(model, programs, tmp_path):
    assert engine_in_use("auto", tmp_path / "data", ACCENT) == "piper"
    assert engine_in_use("auto", tmp_path / "data", accent_of(LANGUAGES["es"])) == "espeak"
    model.unlink()
    assert engine_in_use("auto", tmp_path / "data", ACCENT) == "espeak"
    (programs / "espeak-ng").unlink()
    assert engine_in_use("auto", tmp_path / "data", ACCENT) is None


def test_a_pi_with_512_mb_has_the_natural_voice(model, start_voice, tmp_path, monkeypatch):
    with_memory(tmp_path, monkeypatch, total=416, available=200)
    start_voice(engine="auto").prepare(["Fox."])
    wait_for(lambda: PhraseCache(tmp_path / "data").get(cache_name(ACCENT), "Fox."), seconds=200)


def test_the_halves_make_the_same_samples_as_the_whole_model(model, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    from piper import PiperVoice, SynthesisConfig

    from tablehand.outputs.speech import piper_halves

    assert piper_halves.cut(model)
    whole, steady = PiperVoice.load(model), SynthesisConfig(noise_scale=0, noise_w_scale=0)
    halves = PiperVoice(piper_halves.Halves(model), whole.config)
    one, other = (
        next(iter(voice.synthesize("Everyone, pass your horses right.", steady))).audio_float_array
        for voice in (whole, halves)
    )
    assert len(one) > 2 * 256 * piper_halves.WINDOW and abs(one - other).max() < 0.001


def speak_once(model, text):
    piper = Piper(model.parents[1], Children())
    with closing(piper):
        piper.make(text, ACCENT)
    return PhraseCache(model.parents[1]).get(cache_name(ACCENT), text)


def test_a_model_is_cut_once_and_again_after_a_power_cut(model):
    speak_once(model, "Fox.")
    weights = model.with_suffix(".halves") / "weights"
    whole, made_at = weights.read_bytes(), weights.stat().st_mtime_ns
    speak_once(model, "Owl.")
    assert weights.stat().st_mtime_ns == made_at
    weights.write_bytes(whole[:4096].ljust(len(whole), b"\0"))  # never reached the card
    assert loudness(speak_once(model, "Bear.")) > 5000 and weights.read_bytes() == whole


def test_a_model_that_cannot_be_cut_speaks_whole(model):
    other_kind = model.read_bytes().replace(b"/dec/conv_pre/Conv", b"/dec/conv_one/Conv")
    model.unlink()
    model.write_bytes(other_kind)
    model.with_suffix(".files.json").unlink()
    assert loudness(speak_once(model, "Fox.")) > 5000
    assert not model.with_suffix(".halves").exists()


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("one two", ["one two"]),
        ("one two, six ten for", ["one two,", " six ten for"]),
        ("one two six ten for", ["one two six", " ten for"]),
        ("x" * 30, ["x" * 14, "x" * 14, "xx"]),
    ],
)
def test_a_long_sentence_is_broken_at_a_comma_or_a_space(text, pieces):
    assert ["".join(one) for one in clauses(list(text), 14)] == pieces


def test_a_saved_name_is_prepared_with_no_tap_and_settings_shows_the_progress(model, data, speaker):
    with Site(data, flags={"voice.engine": "auto", "voice.device": speaker.device}) as site:
        site.tap("HORSES FOX OWL")
        rename(site, "QS", name="Grandpa")
        wait_for(lambda: "is preparing its lines" in words(site, "/settings"))
        turn = "Your turn, Grandpa."
        wait_for(lambda: PhraseCache(data).get(cache_name(ACCENT), turn), seconds=200)


def test_piper_waits_for_room_and_gives_way_when_memory_runs_low(
    model, start_voice, reports, tmp_path, monkeypatch
):
    monkeypatch.setattr(cache_filler, "FIRST_RETRY", 0.05)
    with_memory(tmp_path, monkeypatch, total=905, available=150)
    voice = start_voice(engine="auto")
    voice.prepare(["Fox."])
    wait_for(lambda: "only 150 MB of memory" in str(reports.get("voice")))

    with_memory(tmp_path, monkeypatch, total=905, available=700)
    wait_for(lambda: PhraseCache(tmp_path / "data").get(cache_name(ACCENT), "Fox."), seconds=200)

    with_memory(tmp_path, monkeypatch, total=905, available=30)
    voice.prepare(["Owl."])
    wait_for(lambda: "only 30 MB of memory" in str(reports.get("voice")))
    wait_for(lambda: not processes_naming(tmp_path))
