"""Updates, for the page. A root unit does the work: see systemd/updater."""

import subprocess
from pathlib import Path

import msgspec

from tablehand.model.errors import Unavailable
from tablehand.model.wording import worded

UNIT = "tablehand-update@git.service"


class UpdateStatus(msgspec.Struct, frozen=True):
    stage: str = ""  # one of those in systemd/updater/status.py, or none before the first update
    version: str = ""  # the new one

    @property
    def is_under_way(self) -> bool:
        return self.stage in ("checking", "building", "waiting", "switching")


class Updates:
    def __init__(self, root: Path = Path("/")) -> None:
        self.root = root

    def status(self) -> UpdateStatus:
        try:
            text = (self.root / "var/lib/tablehand-updater/status.json").read_bytes()
            return msgspec.json.decode(text, type=UpdateStatus)
        except (OSError, msgspec.DecodeError):
            return UpdateStatus()

    def can_check(self) -> bool:
        """Whether the installer recorded the address of a git clone. Only root can read it."""
        return (self.root / "etc/tablehand/update-source").exists()

    def check(self) -> None:
        """Starts the unit. It takes no argument, so a phone cannot choose what is installed."""
        if not self.can_check():
            raise Unavailable(worded("this box is updated from its memory card"))
        if self.status().is_under_way:
            return
        command = ["systemctl", "start", "--no-block", "--no-ask-password", UNIT]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=30)
            if done.returncode == 0:
                return
            cause = done.stderr.strip()
        except (OSError, subprocess.TimeoutExpired) as error:
            cause = str(error)
        raise Unavailable(worded("the update could not be started ({cause})", cause=cause))
