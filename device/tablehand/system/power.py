"""Switching the box off."""

import os
import subprocess

from tablehand.model.wording import worded


def may_switch_off() -> bool:
    """Whether this is an installed box, whose systemd unit sets the variable."""
    return os.environ.get("TABLEHAND_POWER_OFF") == "1"


def switch_off() -> str | None:
    """Switches the box off, or returns the problem if the system refuses."""
    try:
        done = subprocess.run(["systemctl", "poweroff"], capture_output=True, text=True, timeout=30)
        if done.returncode == 0:
            return None
        cause = done.stderr.strip() or f"exit status {done.returncode}"
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = str(error)
    return worded("The box could not switch off ({cause}). Run the installer again.", cause=cause)
