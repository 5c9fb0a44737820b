"""Checks what the installer sets up: the Wi-Fi, the hotspot and the Python libraries."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from tablehand.doctor.findings import Finding, broken, note, ok
from tablehand.model.wording import worded
from tablehand.system.machine import read_text

_HOTSPOT_TIMER = "tablehand-rejoin-wifi.timer"
_ASKED_OF_APT = {"pillow"}  # on a 32-bit system, the installer takes this one from apt


def wifi(root: Path) -> Iterator[Finding]:
    if not (root / "sys/class/net/wlan0").exists():
        return
    yield _saved_networks(root)
    yield from _power_saving()
    if (root / "etc/systemd/system" / _HOTSPOT_TIMER).exists():
        yield _hotspot(root)


def _saved_networks(root: Path) -> Finding:
    """Checks that a power cut cannot erase the Wi-Fi. See systemd/keep-wifi.sh."""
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
    if read_text(root / "sys/class/net/wlan0/operstate") != "up":
        closed = worded("it is closed, although the Wi-Fi is on no network. Restart the box")
        return broken(part, closed)
    return ok(part, worded("it opens wherever the Pi finds no network that it knows"))


def libraries() -> Finding:
    if borrowed := sorted(_borrowed_by("tablehand") - _ASKED_OF_APT):
        detail = worded(
            "the system lends these, and an update of it may remove them: {names}. "
            "Run the installer again",
            names=", ".join(borrowed),
        )
        return broken(worded("libraries"), detail)
    return ok(worded("libraries"), worded("the table has its own"))


def _borrowed_by(package: str) -> set[str]:
    """The package's dependencies, direct or not, that lie outside the table's environment."""
    borrowed: set[str] = set()
    for requirement in distribution(package).requires or ():
        if ";" in requirement:  # only for an extra, or for another system
            continue
        name = re.split(r"[^\w.-]", requirement)[0].lower()
        with suppress(PackageNotFoundError):
            if not Path(str(distribution(name).locate_file(""))).is_relative_to(sys.prefix):
                borrowed.add(name)
            borrowed |= _borrowed_by(name)
    return borrowed
