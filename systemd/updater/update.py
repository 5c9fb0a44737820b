"""Updates the table: `card` from the boot drive, or `git` from the recorded address."""

import fcntl
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from . import boot_drive, note, status, switch, system, table
from .words import worded

ORIGIN = system.ROOT / "etc/tablehand/update-source"  # the address and the branch, a line each
REFUSED = system.WORK / "refused"  # the version that was undone, which no start should try again
SECOND_TRY = 120  # seconds. Soon after a start, the network or the clock may not be right yet.
VOICES_MISSING = system.WORK / "voices-missing"  # the installer leaves it, and removes it
VOICE_PAUSES = (60, 120, 240, 480, 960)  # seconds before each try to fetch them
NOTES = {
    "updated": worded("Tablehand {new} is installed. Its page is at {page}"),
    "not-built": worded(
        "Tablehand {new} could not be prepared, so {old} stays. An update needs the internet, a "
        "whole ZIP and room on the card. It tries again at the next start."
    ),
    "undone": worded(
        "Tablehand {new} did not work on this box, so {old} is back, with all its games. That "
        "version is not tried again: wait for a newer one."
    ),
}


def main(way: str) -> None:
    with _alone():
        if (last := status.read()).stage in status.UNDER_WAY:  # so it lost its power
            is_in = last.version and not _is_newer(last.version)
            status.write("updated" if is_in else "interrupted", last.version)
        switch.tidy()  # a power cut at any point may have left a copy of the data
        {"card": from_card, "git": from_git}[way]()
    if way == "card":  # the page's unit must end, or it could not be started again
        fetch_missing_voices()


@contextmanager
def _alone() -> Iterator[None]:
    system.WORK.mkdir(parents=True, exist_ok=True)
    with (system.WORK / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if switch.UNDO.exists():
            raise system.Failed("An earlier update has still to be undone.")
        yield


def fetch_missing_voices() -> None:
    for pause in VOICE_PAUSES:
        if VOICES_MISSING.exists():
            time.sleep(pause)
            with _alone(), suppress(system.Failed):
                for package in system.installed_package():
                    system.install(package / "share/systemd", "--voices-only")


def from_card() -> None:
    old = table.version()
    copy, skipped = boot_drive.newest(after=old)
    if not copy or (REFUSED.exists() and REFUSED.read_text() == copy.version):
        if skipped:
            note.leave(worded("Tablehand {old} stays.", old=old), *skipped)
        else:
            note.refresh()
        return
    note.leave(
        worded(
            "Tablehand {new} is being installed, and starts once no game is on. If you are reading "
            "this, it had not finished. It begins again at the next start.",
            new=copy.version,
        )
    )
    cause = update(copy.version, lambda: boot_drive.unpack(copy))
    if status.read().stage == "not-built":
        time.sleep(SECOND_TRY)
        cause = update(copy.version, lambda: boot_drive.unpack(copy))
    fields = {"new": copy.version, "old": old, "page": system.page_address()}
    note.leave(NOTES[status.read().stage]._replace(fields=fields), *skipped, details=cause)


def from_git() -> None:
    status.write("checking")
    try:
        address, branch = ORIGIN.read_text().splitlines()
        system.remove(system.SOURCE)
        clone = ["git", "clone", "--quiet", "--depth=1"]
        clone += [f"--branch={branch}"] if branch else []
        system.run(*clone, "--", address, system.SOURCE, seconds=600)
        [copy] = boot_drive.copies_in(system.SOURCE)
    except (system.Failed, OSError, ValueError, KeyError) as error:
        print(error)
        status.write("unreachable")
        return
    if _is_newer(copy.version):
        update(copy.version, lambda: None)
    else:
        system.remove(system.SOURCE)
        status.write("current")


def update(version: str, fetch: Callable[[], None]) -> str:
    """Builds the source that `fetch` provides, and switches to it. Returns why not, if it fails."""
    outcome: status.Stage = "not-built"
    cause = ""
    try:
        status.write("building", version)
        fetch()
        switch.build()
        status.write("waiting", version)
        table.wait_until_unused()
        status.write("switching", version)
        switch.switch()
        outcome = "updated"
    except (system.Failed, OSError) as error:
        if switch.UNDO.exists():
            raise  # the old version must not be tidied away. systemd tries the undoing again
        outcome = "undone" if isinstance(error, switch.Rejected) else "not-built"
        print(cause := str(error))
    switch.tidy()
    system.remove(system.SOURCE)
    if outcome == "undone":
        system.write(REFUSED, version)
    status.write(outcome, version)
    return cause


def _is_newer(version: str) -> bool:
    return system.in_order(version) > system.in_order(table.version())


if __name__ == "__main__":
    main(sys.argv[1])
