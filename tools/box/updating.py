"""Updates a box that began as the last release: from the page, from the card, and in vain."""

import json
import re
import time
import tomllib

from tools.box import boot_drive
from tools.box.first_boot import NOTE, working_tree, zipped
from tools.box.page import wait_for

WORK = "/var/lib/tablehand-updater"
BUILD = 1800  # seconds
UNDER_WAY = ("checking", "building", "waiting", "switching")
SLOW_NETWORK = "/etc/systemd/system/tablehand-update@card.service.d"
WAITS = """[Service]
TimeoutStartSec=infinity
ExecStartPre=sh -c "until [ -e /run/network-is-up ]; do sleep 2; done"
"""
CANNOT_START = {"device/tablehand/runtime/app.py": b"raise SystemExit('cannot start')\n"}
# It adds a stored format, to which the table upgrades its database, and then fails to serve.
FAILS_LATER = {
    "device/tablehand/storage/migrations/__init__.py": b"MIGRATIONS.append(lambda _: set())\n",
    "web/tablehand_web/routes/api.py": b"raise RuntimeError('fails later')\n",
}


def update(box):
    """The release's own updater brings the checkout, whose updater then brings a later version."""
    _switched_on(box)
    assert box.page.state()["phase"] == "playing"
    process = box.shell("systemctl show --value -p MainPID tablehand")
    assert _version(box) == "2.1.0"
    assert "Check for updates" in box.page.request("/updates")
    box.page.request("/updates", "")
    _wait_for_stage(box, "waiting")
    time.sleep(75)  # longer than the quiet that an update waits for
    assert box.shell("systemctl show --value -p MainPID tablehand") == process
    _finish_the_game(box)
    _wait_for_stage(box, "updated")
    _check(box, tomllib.loads(working_tree()["pyproject.toml"].decode())["project"]["version"])
    assert box.plain_page.is_ready()

    _put_on_card(box, "91.0")
    _wait_for_stage(box, "updated", "91.0")
    _check(box, "91.0")
    assert "91.0 is installed" in box.shell(f"cat /boot/firmware/{NOTE}")


def rollback(box):
    _switched_on(box)
    _finish_the_game(box)
    old = _version(box)
    for version, additions in (("92.0", CANNOT_START), ("93.0", FAILS_LATER)):
        _put_on_card(box, version, additions)
        _wait_for_stage(box, "undone", version)
        _check(box, old)
        assert f"Version {version} did not work" in box.page.request("/updates")
    assert "fails later" in box.shell("journalctl --no-pager -u tablehand")

    _put_on_card(box, "94.0")
    moments = (
        "test -d /opt/tablehand.new/bin",
        f"grep -q waiting {WORK}/status.json",
        f"test -d {WORK}/scrap -o -d {WORK}/undo",
        "test -d /opt/tablehand.old",
        "test -d /opt/tablehand.old && systemctl -q is-active tablehand",
    )
    for moment in moments:
        if moment == moments[-1]:  # from the next start on, the updater has to wait for a network
            box.shell(f"mkdir {SLOW_NETWORK}; touch /run/network-is-up")
            box.write(f"{SLOW_NETWORK}/slow.conf", WAITS)
        box.shell(f"until {moment}; do sleep 0.2; done", seconds=BUILD)
        box.switch_on()  # which first cuts the power
        _check(box, old)
    assert "interrupted" in box.shell(f"cat {WORK}/status.json")
    box.shell("touch /run/network-is-up")
    _wait_for_stage(box, "updated", "94.0")
    _check(box, "94.0")
    return f"two versions undone, {len(moments)} power cuts"


def _switched_on(box):
    box.page.token = (box.layer / "var/log/release-token").read_text()
    if not box.is_on:
        box.switch_on()


def _finish_the_game(box):
    if box.page.state()["phase"] == "playing":
        box.page.tap("HORSES")
        assert box.page.tap("GO")["phase"] == "over"


def _put_on_card(box, version, additions=None):
    """Switches off, copies a ZIP to the card, and switches on. `additions` are added to files."""
    files = working_tree()
    named = f'version = "{version}"'.encode()
    files["pyproject.toml"] = re.sub(rb"(?m)^version = .*", named, files["pyproject.toml"])
    for name, addition in (additions or {}).items():
        files[name] += addition
    box.shell("sync && umount /boot/firmware")
    box.cut_power()
    boot_drive.put(box.card, f"tablehand-{version}.zip", zipped(files))
    box.switch_on()


def _wait_for_stage(box, stage, version=None):
    began, seen = time.monotonic(), []

    def is_reached():
        found = json.loads(box.shell(f"cat {WORK}/status.json 2>/dev/null || echo {{}}"))
        if found not in seen:
            seen.append(found)
            print(f"  {time.monotonic() - began:4.0f} s  {found}", flush=True)
        if version and found.get("version") != version:
            return False
        # "interrupted" is left from before a power cut, until the updater begins again.
        assert found.get("stage") in (None, stage, "interrupted", *UNDER_WAY)
        return found.get("stage") == stage

    wait_for(is_reached, stage, BUILD, pause=10)


def _version(box):
    return re.search(r"<h2>Tablehand (\S+)</h2>", box.page.request("/updates"))[1]


def _check(box, version):
    """This version runs, with the release's finished game, its deck and its plug-in."""
    wait_for(box.page.is_ready, "the table", 600, pause=2)
    assert _version(box) == version
    assert "9D" in box.page.request("/history/1.taps").split()
    assert "GOODNIGHT" in box.page.request("/api/deck")
    assert "damage" not in box.page.state()["device"]["storage"]
    box.page.request("/how/higher-or-lower")
    assert " from /opt/tablehand/" in box.shell("/opt/tablehand/bin/pip --version")
