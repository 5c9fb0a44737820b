"""Real Piper with the real model."""

import pytest

from tablehand.language.speech import Announcement
from tablehand.model.signals import Cue
from tablehand.outputs.speech import cache_filler
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.engines import engine_in_use
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.piper_voice import cache_name
from tests.fakes.pi import with_memory
from tests.fakes.speaker import loudness
from tests.outputs.listening import ACCENT, cached, hear, line, meant, processes_naming
from tests.piper import install_model
from tests.rounds import HORSES_WON_BY_OWL, LANGUAGES
from tests.running import wait_for
from tests.serving import Site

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


def test_on_a_pi_with_512_mb_piper_never_starts(model, start_voice, reports, tmp_path, monkeypatch):
    with_memory(tmp_path, monkeypatch, total=416, available=250)
    assert engine_in_use("auto", tmp_path / "data", ACCENT) == "espeak"
    start_voice(engine="piper").prepare(["Fox."])
    cached(tmp_path, 1)
    assert PhraseCache(tmp_path / "data").get(cache_name(ACCENT), "Fox.") is None
    wait_for(lambda: "1 GB of memory" in str(reports.get("voice")))


def test_piper_waits_for_room_and_gives_way_when_memory_runs_low(
    model, start_voice, reports, tmp_path, monkeypatch
):
    monkeypatch.setattr(cache_filler, "FIRST_RETRY", 0.05)
    with_memory(tmp_path, monkeypatch, total=905, available=300)
    voice = start_voice(engine="auto")
    voice.prepare(["Fox."])
    wait_for(lambda: "only 300 MB of memory" in str(reports.get("voice")))

    with_memory(tmp_path, monkeypatch, total=905, available=700)
    wait_for(lambda: PhraseCache(tmp_path / "data").get(cache_name(ACCENT), "Fox."), seconds=200)

    with_memory(tmp_path, monkeypatch, total=905, available=40)
    voice.prepare(["Owl."])
    wait_for(lambda: "only 40 MB of memory" in str(reports.get("voice")))
    wait_for(lambda: not processes_naming(tmp_path))
