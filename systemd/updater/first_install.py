"""Installs Tablehand from the boot drive on a new Pi, and keeps trying until that works.

The file `vendor-data` starts this at each start of the Pi, until it has finished.
"""

import re
import subprocess
import time
from importlib import invalidate_caches
from importlib.util import find_spec

from . import boot_drive, system
from .progress_page import ProgressPage

UNFINISHED = system.WORK / "first-install-unfinished"
NO_CLOUD_INIT = system.ROOT / "etc/cloud/cloud-init.disabled"
LONGEST_PAUSE = 600  # seconds between tries
INSTALLING = "Tablehand is installing itself. Leave the Pi plugged in."
# Each step of the page, by a word in the command that begins it.
STEPS = {
    "apt-get update": "Step 2 of 4: fetching the system's parts.",
    "-m venv": "Step 3 of 4: installing the program.",
    "[piper]": "Step 3 of 4: fetching the voices.",
    "enable tablehand.service": "Step 4 of 4: starting. The set-up opens here in a few minutes.",
}
# What to do, by what apt, pip or the unpacking printed. The first that matches is taken.
ADVICE = {
    "No space left": "The memory card is full. Start again with a card of 8 GB or more.",
    "from the card|from a clone": (
        "The copy of Tablehand on the card is not whole. Copy the ZIP to the card again, and "
        "eject the card before you take it out."
    ),
    "not valid yet|not yet valid|Not live until": (
        "The Pi's clock is wrong. It sets itself from the internet, usually in minutes. If "
        "this stays, the network does not let it: try another network, or a cable to the router."
    ),
    "resolv|name resolution|unreachable|Failed to fetch|timed out|No matching distribution": (
        "The Pi cannot reach the internet. Connect it to the router with a cable, or write the "
        "card again and check the Wi-Fi's name, password and country in Imager."
    ),
    "": "If this stays, write the card again with the newest Raspberry Pi OS Lite (64-bit).",
}


def main() -> None:
    if system.PROGRAM.exists() and not UNFINISHED.exists():
        return  # a table that is in use is changed only by an update, which can be undone
    system.write(UNFINISHED, "Tablehand's install from the card made this file.\n")
    page, pause = ProgressPage(), 30
    # A power cut near the end can leave a table that starts, and takes the page's port.
    subprocess.run(["systemctl", "stop", "tablehand.service"], stderr=subprocess.DEVNULL)
    page.show(f"{INSTALLING}\nStep 1 of 4: waiting for the Pi to finish starting.")
    boot_drive.leave_note(
        f"{INSTALLING}\nWatch it at {system.page_address()}\n\n"
        "If you are reading this, it had not finished. Put the card back into the Pi and switch it "
        "on, and it starts again."
    )
    # Imager's settings come first, and may use apt themselves.
    subprocess.run(["systemctl", "is-system-running", "--wait"])
    while True:
        try:
            done = install(page)
            break
        except (system.Failed, OSError) as error:
            subprocess.run(["systemctl", "stop", "tablehand.service"], stderr=subprocess.DEVNULL)
            advice = next(text for sign, text in ADVICE.items() if re.search(sign, str(error)))
            news = f"Tablehand is not installed yet. It tries again by itself.\n\n{advice}"
            page.show(news)
            boot_drive.leave_note(f"{news}\n\nThe last lines of the installer:\n{error}")
            time.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE)
    finish(done)


def install(page: ProgressPage) -> str:
    """Runs the installer from the start, and returns the news for the note."""
    if not find_spec("packaging"):  # it tells which version on the card is the newest
        subprocess.run(["dpkg", "--configure", "-a"])
        system.run("apt-get", "update")
        system.run("apt-get", "install", "--yes", "--fix-broken", "python3-packaging")
        invalidate_caches()
    copy, skipped = boot_drive.newest()
    if not copy:
        raise system.Failed(
            "\n".join(["No ZIP of Tablehand could be read from the card.", *skipped])
        )
    boot_drive.unpack(copy)
    # After a power cut, pip would take empty files for installed ones.
    system.remove(system.PROGRAM)

    def follow(line: str) -> None:
        for sign, step in STEPS.items():
            if line.startswith("+") and sign in line:
                page.show(f"{INSTALLING}\n{step}")
        if "systemctl restart tablehand.service" in line:
            page.close()

    system.run(*system.installer(system.SOURCE / "systemd", "--hotspot"), on_line=follow)
    return "\n".join([f"Tablehand {copy.version} is ready.", *skipped])


def finish(done: str) -> None:
    boot_drive.leave_note(
        f"{done}\nOn a phone on the same Wi-Fi, open {system.page_address()}/setup"
    )
    system.remove(system.SOURCE)
    system.run("sync")
    # cloud-init has done its work, and would hold up the table at every later start. One rename
    # switches it off and marks the install as finished, so no power cut can come between the two.
    NO_CLOUD_INIT.parent.mkdir(exist_ok=True)
    UNFINISHED.rename(NO_CLOUD_INIT)
    system.run("systemctl", "reboot")  # SPI, which an RC522 needs, is on from the next start


if __name__ == "__main__":
    main()
