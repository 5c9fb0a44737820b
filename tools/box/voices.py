"""Voices that could not be fetched at first arrive by themselves, and speak in this Pi's 512 MB."""

import time
from pathlib import Path

from tablehand.outputs.speech.phrase_cache import PhraseCache
from tools.box import voice_hub
from tools.box.evening import hear, with_reader, with_speaker
from tools.box.page import wait_for

VOICE = "en_US-ljspeech-medium 100"
MISSING = "var/lib/tablehand-updater/voices-missing"


def voices(box):
    assert (box.layer / MISSING).exists() and not [
        *box.layer.glob("var/lib/tablehand/voice/*.onnx")
    ]
    box.page.token = (box.layer / "var/log/release-token").read_text()
    with_reader(box)
    with_speaker(box)
    journal = "journalctl --no-pager -u tablehand-update@card"
    wait_for(lambda: "cannot download" in box.shell(journal), "a failed try", 600, pause=10)
    voice_hub.switch_on(box)
    wait_for(lambda: not box.shell(f"ls /{MISSING} 2>/dev/null || true"), "the voices", 1800, 10)
    assert box.shell("find /var/lib/tablehand ! -user tablehand") == ""
    box.page.tap("5H")
    box.page.tap("OOPS")
    return _hear_the_natural_voice(box)


def _hear_the_natural_voice(box):
    """Taps while Piper works, and then waits until a whole line is in its voice."""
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
    free = box.shell("grep MemAvailable /proc/meminfo")
    return f"natural after {waited:.0f} s; slowest tap {max(took):.1f} s; {free}"
