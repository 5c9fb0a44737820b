"""The Pi's Wi-Fi: whether it outlasts a power cut, stays awake, and has its hotspot."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tablehand.doctor.findings import Finding, broken, note, ok
from tablehand.doctor.machine import read
from tablehand.model.wording import worded

_HOTSPOT_TIMER = "tablehand-rejoin-wifi.timer"


def check(root: Path) -> Iterator[Finding]:
    if not (root / "sys/class/net/wlan0").exists():
        return
    yield _saved_networks(root)
    yield from _power_saving()
    if (root / "etc/systemd/system" / _HOTSPOT_TIMER).exists():
        yield _hotspot(root)


def _saved_networks(root: Path) -> Finding:
    """systemd/keep-wifi.sh explains the danger, and removes it."""
    part = worded("saved Wi-Fi")
    if any(root.glob("etc/netplan/90-NM-*.yaml")):
        return broken(part, worded("a power cut can erase it. Run the installer again"))
    return ok(part, worded("it is not rewritten when the Pi starts, so it outlasts a power cut"))


def _power_saving() -> Iterator[Finding]:
    part, answer = worded("Wi-Fi power saving"), ""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = ["iw", "dev", "wlan0", "get", "power_save"]
        answer = subprocess.run(command, capture_output=True, text=True, timeout=5).stdout.strip()
    if answer.endswith(": off"):
        yield ok(part, worded("switched off"))
    elif answer.endswith(": on"):
        yield broken(part, worded("it is on, so the page lags. Run the installer again"))
    else:
        yield note(part, worded("it could not be read. Run the installer again"))


def _hotspot(root: Path) -> Finding:
    part = worded("hotspot")
    if not (root / "etc/systemd/system/timers.target.wants" / _HOTSPOT_TIMER).is_symlink():
        return broken(part, worded("its timer is switched off. Run the installer again"))
    if read(root / "sys/class/net/wlan0/operstate").strip() != "up":
        closed = worded(
            "it is closed, although the Wi-Fi is on no network. Run `{command}`",
            command="sudo nmcli connection up tablehand-hotspot",
        )
        return broken(part, closed)
    return ok(part, worded("it opens wherever the Pi finds no network that it knows"))
