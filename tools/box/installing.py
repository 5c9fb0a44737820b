"""Checks what the real installer did, on a new system and over each release with its data."""

import json
import time
from pathlib import Path

from tablehand.outputs.speech.phrase_cache import PhraseCache
from tools.box import layers
from tools.box.cards import DECK_FILE
from tools.box.evening import hear, with_reader, with_speaker
from tools.box.first_boot import start_times
from tools.box.page import wait_for

VOICE = "en_US-ljspeech-medium 100"
SETTINGS = "etc/tablehand/settings.toml"


def install(box):
    root = box.layer
    assert '\nreaders = ["auto"]\n' in (root / SETTINGS).read_text()
    boot = (root / "boot/firmware/config.txt").read_text().split()
    assert {"dtparam=spi=on", "dtoverlay=spi1-1cs"} <= set(boot)
    assert (root / "etc/systemd/system/multi-user.target.wants/tablehand.service").is_symlink()
    assert not list(root.glob("opt/tablehand/lib/*/site-packages/piper"))


def upgrade(stored_format, box):
    """Checks that a release's settings, deck, history and game survive an upgrade.

    The installer's defaults bring the natural voice, which must speak in this Pi's 512 MB.
    """
    release = layers.release(stored_format)
    assert (box.layer / SETTINGS).read_text() == (release / SETTINGS).read_text()
    assert list(box.layer.glob("opt/tablehand/lib/*/site-packages/piper"))
    before = json.loads((release / "var/log/release-state.json").read_text())
    box.page.token = (release / "var/log/release-token").read_text()
    with_reader(box)
    print(f"  {start_times(box)}", flush=True)
    after = box.page.state()
    assert after["revision"] >= before["revision"]
    for key in ("phase", "game", "turn", "direction"):
        assert after[key] == before[key], key
    for old, new in zip(
        [before["board"], *before["players"]], [after["board"], *after["players"]], strict=True
    ):
        assert old.items() <= new.items(), (old, new)
    assert sorted(box.page.request("/api/deck").split()) == sorted(DECK_FILE.split())
    assert "9D" in box.shell("tablehand history export 1").split()
    with_speaker(box)
    assert hear(box, "4H")["board"]["cards_left"] == before["board"]["cards_left"] - 1
    if stored_format == 1:  # that release borrowed cloud-init's libraries, which are now gone
        assert not list(release.glob("opt/tablehand/lib/*/site-packages/jinja2"))
    return _hear_the_natural_voice(box)


def _hear_the_natural_voice(box):
    """Taps while Piper works, and then waits until a whole line is in its voice."""
    assert list(box.layer.glob("var/lib/tablehand/voice/*.onnx")), "the voice was not fetched"
    wait_for(lambda: "piper_child" in box.shell("busybox ps -o args"), "Piper", 600, pause=5)
    took = []
    for card in ("5H", "OOPS") * 5:
        began = time.monotonic()
        box.page.tap(card)
        took.append(time.monotonic() - began)
    line = f"Your turn, {box.page.tap('5H')['turn']}."
    path = PhraseCache(Path("/var/lib/tablehand")).path(VOICE, line)
    said = "urllib.request.urlopen('http://127.0.0.1:8080/api/audio').read()"
    script = f"import urllib.request; print(open('{path}', 'rb').read()[4:] in {said})"

    def is_natural():
        box.page.tap("OOPS")
        time.sleep(30)  # for Piper to make what the next tap may bring
        hear(box, "5H")
        return box.shell(f'python3 -c "{script}" || true') == "True"

    began = time.monotonic()
    wait_for(is_natural, line, 1800)
    waited = time.monotonic() - began
    table = box.shell("systemctl show --value -p MainPID tablehand")
    assert box.shell(f"cat /proc/{table}/oom_score_adj") == "-500"
    assert box.shell("systemctl show --value -p NRestarts tablehand") == "0"
    assert "oom_kill 0" in box.shell("cat /proc/vmstat")
    assert box.page.state()["device"]["voice"]["ok"], box.page.state()["device"]
    assert "the table has its own" in box.page.request("/doctor", timeout=300)
    free = box.shell("grep MemAvailable /proc/meminfo")
    return f"natural after {waited:.0f} s; slowest tap {max(took):.1f} s; {free}"
