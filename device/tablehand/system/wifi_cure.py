"""Asks for the cure for routers that offer both WPA2 and WPA3. See systemd/wifi-cure.sh."""

import subprocess
from contextlib import suppress

from tablehand.system.machine import machine_root, read_text

UNIT = "tablehand-wifi-cure.service"
_OPTION = "brcmfmac.feature_disable="


def prepare() -> bool:
    """Has root apply the cure where it is known to help. Returns whether it waits for a restart."""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = ["systemctl", "start", "--no-ask-password", UNIT]
        subprocess.run(command, capture_output=True, timeout=60)
    root = machine_root()
    coming, running = (root / "boot/firmware/cmdline.txt", root / "proc/cmdline")
    return _OPTION in read_text(coming) and _OPTION not in read_text(running)
