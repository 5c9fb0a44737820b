"""Where things are on the box, and how to run a command or write a file there."""

import json
import os
import re
import socket
import subprocess
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from packaging.version import Version

ROOT = Path(os.environ.get("TABLEHAND_ROOT", "/"))  # the tests name a made-up one
BOOT = ROOT / "boot/firmware"
PROGRAM = ROOT / "opt/tablehand"
DATA = ROOT / "var/lib/tablehand"
WORK = ROOT / "var/lib/tablehand-updater"
SOURCE = WORK / "source"


class Failed(Exception):
    """A step did not work. The message ends with what its command last printed."""


def run(*command: str | Path, on_line: Callable[[str], None] = lambda _: None) -> None:
    """Runs a command, and passes what it prints on to the journal."""
    last: deque[str] = deque(maxlen=25)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            print(line, end="")
            last.append(line)
            on_line(line)
    if process.returncode:
        raise Failed("".join(last) or f"{command[0]} ended with {process.returncode}")


def installer(folder: Path, *options: str) -> list[str | Path]:
    """The command that runs the installer in this folder. A ZIP gives it no right to run itself."""
    rehearsal = [] if Path("/") == ROOT else ["--root", str(ROOT)]
    return ["bash", folder / "install.sh", "--unattended", *rehearsal, *options]


def write(path: Path, text: str) -> None:
    """Replaces a file so that a power cut leaves either the old text or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(path.name + ".new")
    unfinished.write_text(text)
    run("sync", unfinished)
    unfinished.replace(path)
    run("sync", path.parent)


def remove(*paths: Path) -> None:
    run("rm", "-rf", "--", *paths)


def in_order(version: str) -> "Version":
    """A key that sorts 2.10.0 after 2.9.0 and 2.10.0rc1. A faulty version raises ValueError."""
    # Imported late, since neither undoing an update nor starting a first install may need it.
    from packaging.version import Version

    return Version(version)


def table_says(file: str, key: str) -> str:
    """A value that the table has left in its data folder, or nothing."""
    try:
        return str(json.loads((DATA / file).read_bytes())[key])
    except (OSError, ValueError, LookupError, TypeError):
        return ""


def table_address() -> tuple[str, int]:
    """Where the table last listened. Only the table reads its settings, so it is asked."""
    found = re.fullmatch(r"http://\[?([^/\]]+)\]?:(\d+)", table_says("running.json", "url"))
    return (found[1], int(found[2])) if found else ("127.0.0.1", 8080)


def port() -> int:
    return table_address()[1]


def page_address() -> str:
    return f"http://{socket.gethostname()}.local:{port()}"
