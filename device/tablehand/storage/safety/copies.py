"""Manages the `copies` folder: the daily copies, and the databases that were set aside."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

from tablehand.model.errors import NotFound, TablehandError
from tablehand.model.wording import worded
from tablehand.storage import clock
from tablehand.storage.database import MOVING, has_log, log_of, reading
from tablehand.storage.folder import COPIES
from tablehand.storage.safety.checking import check
from tablehand.storage.safety.scratch import scratch_in

DAYS_KEPT = 7
# A daily copy that was begun before an erasing must not be saved after it.
REWRITING = threading.RLock()

# `offered` is the daily copy on offer after damage; it is `good` once someone has chosen.
# `erased` is the database from before an erasing, which is deleted after all older copies.
Kind = Literal["daily", "offered", "good", "damaged", "replaced", "original", "erased", "*"]
# Where a file's header says that it uses a log: https://sqlite.org/fileformat2.html, section 1.3.
LOG_MARK, WITH_LOG, WITHOUT_LOG = slice(18, 20), b"\2\2", b"\1\1"


class Copies:
    """Files are named NUMBER-KIND-DATE.db. The number orders them, since a Pi's date can jump."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / COPIES

    def of_kind(self, kind: Kind) -> list[Path]:
        return sorted(self.folder.glob(f"[0-9][0-9][0-9][0-9][0-9][0-9]-{kind}-*.db"))

    def newest(self, kind: Kind) -> Path | None:
        return next(reversed(self.of_kind(kind)), None)

    def new_name(self, kind: Kind) -> Path:
        number = max((int(path.name[:6]) for path in self.of_kind("*")), default=0) + 1
        return self.folder / f"{number:06}-{kind}-{clock.today()}.db"

    def todays(self) -> Path | None:
        newest = self.newest("daily")
        return newest if newest and day_of(newest) == clock.today() else None

    def drop_old_days(self) -> None:
        for old in self.of_kind("daily")[:-DAYS_KEPT]:
            old.unlink()

    def named(self, name: str) -> Path:
        for copy in self.of_kind("*"):
            if copy.name == name:
                return copy
        raise NotFound(worded("that copy is not on the box any more"))

    def delete(self, copy: Path) -> None:
        """The file itself goes last, so that a power cut leaves no log that no page lists."""
        for suffix in ("-wal", "-shm", ""):
            Path(f"{copy}{suffix}").unlink(missing_ok=True)

    def offer(self, daily: Path) -> None:
        """Marks the copy to offer after damage. No later daily copy will overwrite it."""
        _relabel(daily, "daily", "offered")

    def withdraw_offer(self) -> None:
        for copy in self.of_kind("offered"):
            with suppress(OSError):
                _relabel(copy, "offered", "good")


def kind_of(copy: Path) -> str:
    return copy.name.split("-")[1]


def day_of(copy: Path) -> str:
    return copy.stem.split("-", 2)[2]


def _relabel(copy: Path, old: Kind, new: Kind) -> None:
    copy.rename(copy.with_name(copy.name.replace(old, new)))


def first_bytes(path: Path) -> bytes:
    """The start of the file, or nothing if it cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(LOG_MARK.stop)
    return b""


def uses_a_log(path: Path) -> bool:
    """Whether the header says WAL mode. That is true of a live database, and never of a backup."""
    return first_bytes(path)[LOG_MARK] == WITH_LOG


def copy_whole(source: Path, target: Path) -> None:
    """Copies a database and its log to one file, in the same format. Raises Damaged if need be."""
    with scratch_in(target.parent) as scratch:
        with reading(source) as original:
            check(original)
            scratch.copy_of(original)
        scratch.save_as(target)


def make_copies_whole(folder: Path) -> None:
    """Merges each set-aside database with its write-ahead log, so that it can be copied alone.

    A damaged one is left as it is. If the disk is full, the next start tries again.
    """
    copies = Copies(folder)
    replaced = [one for one in copies.of_kind("replaced") if has_log(one) or uses_a_log(one)]
    for copy in (*replaced, *filter(has_log, copies.of_kind("original"))):
        with suppress(TablehandError, OSError):
            make_whole(copy)


def make_whole(copy: Path) -> None:
    copy_whole(copy, copy)
    # A power cut just here does no harm: the log only repeats what the file now holds.
    with MOVING:
        log_of(copy).unlink(missing_ok=True)
        Path(f"{copy}-shm").unlink(missing_ok=True)
