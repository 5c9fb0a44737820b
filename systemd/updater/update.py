"""Updates the table: `card` from the boot drive, or `git` from the recorded address."""

import fcntl
import sys
import time
from collections.abc import Callable

from . import boot_drive, status, switch, system, table

ORIGIN = system.ROOT / "etc/tablehand/update-source"  # the address and the branch, a line each
REFUSED = system.WORK / "refused"  # the version that was undone, which no start should try again
SECOND_TRY = 120  # seconds. Soon after a start, the network or the clock may not be right yet.
NOTES = {
    "updated": "Tablehand {new} is installed. Its page is at {page}",
    "not-built": (
        "Tablehand {new} could not be prepared, so {old} stays. An update needs the internet, a "
        "whole ZIP and room on the card. It tries again at the next start."
    ),
    "undone": (
        "Tablehand {new} did not work on this box, so {old} is back, with all its games. That "
        "version is not tried again: wait for a newer one."
    ),
}


def main(way: str) -> None:
    system.WORK.mkdir(parents=True, exist_ok=True)
    with (system.WORK / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if switch.UNDO.exists():
            raise system.Failed("An earlier update has still to be undone.")
        if (last := status.read()).stage in status.UNDER_WAY:  # so it lost its power
            is_in = last.version and not _is_newer(last.version)
            status.write("updated" if is_in else "interrupted", last.version)
        switch.tidy()  # a power cut at any point may have left a copy of the data
        {"card": from_card, "git": from_git}[way]()


def from_card() -> None:
    old = table.version()
    copy, skipped = boot_drive.newest(after=old)
    if not copy or (REFUSED.exists() and REFUSED.read_text() == copy.version):
        if skipped:
            boot_drive.leave_note("\n".join([f"Tablehand {old} stays.", *skipped]))
        else:
            boot_drive.refresh_note()
        return
    boot_drive.leave_note(
        f"Tablehand {copy.version} is being installed, and starts once no game is on. If you are "
        "reading this, it had not finished. It begins again at the next start."
    )
    cause = update(copy.version, lambda: boot_drive.unpack(copy))
    if status.read().stage == "not-built":
        time.sleep(SECOND_TRY)
        cause = update(copy.version, lambda: boot_drive.unpack(copy))
    note = NOTES[status.read().stage].format(new=copy.version, old=old, page=system.page_address())
    boot_drive.leave_note("\n\n".join(filter(None, [note, *skipped, cause])))


def from_git() -> None:
    status.write("checking")
    try:
        address, branch = ORIGIN.read_text().splitlines()
        system.remove(system.SOURCE)
        clone = ["timeout", "600", "git", "clone", "--quiet", "--depth=1"]
        clone += [f"--branch={branch}"] if branch else []
        system.run(*clone, "--", address, system.SOURCE)
        [copy] = boot_drive.copies_in(system.SOURCE, depth=0)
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
