"""The real Pico: when it speaks, what it does with names, and what happens when it fails."""

import shutil
import tempfile

import pytest

from tablehand.doctor.sound import voice_in_use
from tablehand.outputs.audio.children import Children
from tablehand.outputs.audio.pcm import BYTES_A_SECOND, RATE, resampled
from tablehand.outputs.speech import cache_filler, espeak, pico
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.phrases import Speech
from tablehand.settings import Settings, TableSettings, VoiceSettings
from tests.outputs.listening import cached, hear, line, meant
from tests.rounds import LANGUAGES
from tests.running import wait_for

pytestmark = pytest.mark.slow

PICO = shutil.which(pico.PROGRAM)
SPANISH = accent_of(LANGUAGES["es"])
TURN = "Te toca, Zorro."


def by(voice, text=TURN, accent=SPANISH):
    return voice.synthesise(text, accent, Children())


def said(tmp_path, *public, private=(), engine="auto", accent=SPANISH):
    speech = Speech(engine, tmp_path / "data", accent, Children(), lambda *_: None)
    return list(speech.line(public, private))


def install_pico(programs, script=f'exec {PICO} "$@"'):
    (programs / "new").write_text(f"#!/bin/sh\n{script}\n")
    (programs / "new").chmod(0o755)
    (programs / "new").replace(programs / pico.PROGRAM)


@pytest.mark.parametrize(
    ("engine", "code", "voice"),
    [
        *(("auto", code, pico) for code in ("es", "fr", "de")),
        ("auto", "en", espeak),
        ("pico", "en", pico),
        ("espeak", "es", espeak),
        ("piper", "es", pico),
    ],
)
def test_without_piper_the_clearer_voice_of_the_language_speaks(tmp_path, engine, code, voice):
    accent = accent_of(LANGUAGES[code])
    assert said(tmp_path, "7", engine=engine, accent=accent) == [by(voice, "7", accent)]


def test_it_follows_the_speed_setting():
    slow, usual, fast = (len(by(pico, accent=SPANISH._replace(speed=n))) for n in (60, 100, 150))
    assert slow > 1.3 * usual > 1.3**2 * fast


def test_its_samples_keep_their_length_and_shape_at_the_speakers_rate():
    assert len(resampled(bytes(32_000), 16_000)) == pytest.approx(BYTES_A_SECOND, abs=4)
    assert resampled(bytes([0, 0, 10, 0, 30, 0]), RATE // 2) == bytes([0, 0, 5, 0, 10, 0, 20, 0])
    assert resampled(b"", 16_000) == b""


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ('<volume level="0">Ana', ' volume level="0" Ana'),
        ('<genfile file="x.wav">Ana</genfile>', ' genfile file="x.wav" Ana /genfile '),
        ("Łukasz Dvořák", "Lukasz Dvorák"),
    ],
)
def test_a_name_is_read_out_whole_and_never_obeyed(tmp_path, monkeypatch, name, plain):
    monkeypatch.chdir(tmp_path)
    assert by(pico, name) == by(pico, plain)
    assert not list(tmp_path.iterdir())


def test_a_name_that_looks_like_an_option_is_read_out():
    assert len(by(pico, "--help")) > BYTES_A_SECOND / 5


def test_a_line_with_a_script_that_pico_skips_is_all_said_by_espeak(tmp_path):
    assert said(tmp_path, TURN, "민수") == [by(espeak), by(espeak, "민수")]


def test_the_control_code_reaches_no_file_and_no_command_line(programs, tmp_path, monkeypatch):
    scratch, log = tmp_path / "scratch", programs / "log"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    # Before the table can tidy up, this lists every file that Pico has written.
    files = f"/usr/bin/find {scratch} -type f -printf 'FILE %p'"
    install_pico(programs, f'{PICO} "$@"; echo "$@" >> {log}; {files} >> {log}')
    assert said(tmp_path, private=["nueve, ocho"]) == [by(pico, "nueve, ocho")]
    assert "es-ES" in log.read_text()
    assert "nueve" not in log.read_text() and "FILE" not in log.read_text()
    assert not list(scratch.iterdir()) and not (tmp_path / "data").exists()


def test_prepared_phrases_are_picos(start_voice, speaker, tmp_path):
    voice = start_voice(engine="auto")
    voice.set_accent(SPANISH)
    voice.prepare([TURN])
    (file,) = cached(tmp_path, 1)
    assert by(pico) in file.read_bytes()
    assert by(pico)[:-2] in hear(voice, speaker, line(TURN))


@pytest.mark.parametrize("fault", ["echo broken >&2; exit 1", "exec /bin/sleep 60"])
def test_espeak_stands_in_until_pico_works_again(
    programs, start_voice, reports, monkeypatch, fault
):
    monkeypatch.setattr(cache_filler, "FIRST_RETRY", 0.05)
    install_pico(programs)
    voice = start_voice(engine="pico")
    voice.set_accent(SPANISH)
    install_pico(programs, fault)
    with monkeypatch.context() as patch:
        patch.setattr(pico, "TIMEOUT", 0.3)
        assert by(espeak)[:-2] in meant(voice, line(TURN))
        assert "--reinstall libttspico-utils" in reports["voice"][-1]
    install_pico(programs)
    wait_for(lambda: reports["voice"][-1] is None)
    assert by(pico)[:-2] in meant(voice, line(TURN))


def test_pico_asked_for_but_missing_is_reported_and_espeak_speaks(programs, start_voice, reports):
    voice = start_voice(engine="pico")
    voice.set_accent(SPANISH)
    wait_for(lambda: "apt install libttspico-utils" in str(reports.get("voice")))
    assert by(espeak)[:-2] in meant(voice, line(TURN))


def test_doctor_names_the_voice_and_how_to_get_a_clearer_one(programs, tmp_path):
    def finding(engine):
        settings = Settings(TableSettings(language="es"), voice=VoiceSettings(engine))
        found = voice_in_use(tmp_path, settings)
        return f"{found.status}: {found.detail}"

    assert finding("auto").startswith("note: espeak-ng is hard to follow")
    assert "apt install libttspico-utils" in finding("auto")
    assert finding("pico").startswith("broken: Pico is not installed")
    install_pico(programs)
    assert finding("auto").startswith("ok: pico") and "voice download" in finding("auto")
    assert finding("espeak").endswith("Choose the voice `auto`.")
