"""Where things are on the box, and how to run a command or write a file there."""

import json
import os
import socket
import subprocess
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from packaging.version import Version

ROOT = Path(os.environ.get("TABLEHAND_ROOT", "/"))  # the tests name a made-up one
BOOT = ROOT / "boot/firmware"
PROGRAM = ROOT / "opt/tablehand"
DATA = ROOT / "var/lib/tablehand"
WORK = ROOT / "var/lib/tablehand-updater"
SOURCE = WORK / "source"
UNFINISHED = WORK / "first-install-unfinished"
OWN_COPY = ROOT / "run/tablehand-install/source"  # what a first install works with
HOTSPOT = ROOT / "etc/NetworkManager/system-connections/tablehand-hotspot.nmconnection"
LONGEST_STEP, LONGEST_INSTALL = 1800, 4 * 3600  # seconds, on the slowest Pi and line
_TIMED_OUT = 124  # the exit status of timeout(1)


class Failed(Exception):
    """A step did not work. The message ends with what its command last printed."""


def run(
    *command: str | Path,
    seconds: float = LONGEST_STEP,
    on_line: Callable[[str], None] = lambda _: None,
) -> None:
    """Runs a command for a limited time, and passes what it prints on to the journal."""
    last: deque[str] = deque(maxlen=25)
    with subprocess.Popen(
        ["timeout", "--kill-after=60", str(seconds), *command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            print(line, end="")
            last.append(line)
            on_line(line)
    if process.returncode == _TIMED_OUT:
        last.append(f"{command[0]} timed out")
    if process.returncode:
        raise Failed("".join(last) or f"{command[0]} ended with {process.returncode}")


def attempt(*command: str | Path, seconds: float = LONGEST_STEP) -> None:
    with suppress(Failed):
        run(*command, seconds=seconds)


def install(folder: Path, option: str, on_line: Callable[[str], None] = lambda _: None) -> None:
    """Runs the installer in this folder. A ZIP gives it no right to run itself."""
    rehearsal = [] if Path("/") == ROOT else ["--root", str(ROOT)]
    options = ["--unattended", *rehearsal, option]
    run("bash", folder / "install.sh", *options, seconds=LONGEST_INSTALL, on_line=on_line)


def installed_package() -> list[Path]:
    """The table's own folder in the program, if there is one."""
    return [*PROGRAM.glob("lib/python*/site-packages/tablehand")]


def wait_for(condition: Callable[[], object], seconds: float) -> bool:
    """Returns whether it came true in that time."""
    deadline = time.monotonic() + seconds
    while not (is_true := bool(condition())) and time.monotonic() < deadline:
        time.sleep(5)
    return is_true


def write(path: Path, text: str) -> None:
    """Replaces a file so that a power cut leaves either the old text or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(path.name + ".new")
    unfinished.write_text(text, encoding="utf-8")
    run("sync", unfinished)
    unfinished.replace(path)
    run("sync", "--file-system", path)  # on the boot drive, flushing the folder is not enough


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
    url = urlsplit(table_says("running.json", "url") or "http://127.0.0.1:8080")
    return url.hostname or "", url.port or 80


def ports() -> tuple[int, int]:
    """The page's port, and the one that people are told."""
    port = table_address()[1]
    is_new = not table_says("running.json", "url")
    return port, 80 if is_new else int(table_says("running.json", "public_port") or port)


def page_address(host: str = "") -> str:
    return f"http://{host or socket.gethostname() + '.local'}:{ports()[1]}".removesuffix(":80")
