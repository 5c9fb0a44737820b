"""Checks what the real installer did, on a new system and over each release with its data."""

import json

from tools.box import layers
from tools.box.cards import DECK_FILE
from tools.box.evening import hear, with_reader, with_speaker
from tools.box.start_times import start_times

SETTINGS = "etc/tablehand/settings.toml"


def install(box):
    root = box.layer
    assert '\nreaders = ["auto"]\n' in (root / SETTINGS).read_text()
    boot = (root / "boot/firmware/config.txt").read_text().split()
    assert {"dtparam=spi=on", "dtoverlay=spi1-1cs"} <= set(boot)
    assert (root / "etc/systemd/system/multi-user.target.wants/tablehand.service").is_symlink()
    assert not list(root.glob("opt/tablehand/lib/*/site-packages/piper"))


def upgrade(stored_format, box):
    """Checks that a release's settings, deck, history and game survive an upgrade."""
    release = layers.release(stored_format)
    assert (box.layer / SETTINGS).read_text() == (release / SETTINGS).read_text()
    before = json.loads((release / "var/log/release-state.json").read_text())
    box.page.token = (release / "var/log/release-token").read_text()
    with_reader(box)
    times = start_times(box)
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
    assert "the table has its own" in box.page.request("/doctor", timeout=300)
    return times
