"""Makes one file of a database and its write-ahead log, so that it can be copied by itself."""

from contextlib import suppress
from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.storage.database import MOVING, Alive, has_log, log_of, reading, unwatched
from tablehand.storage.safety.checking import check
from tablehand.storage.safety.copies import Copies
from tablehand.storage.safety.scratch import scratch_in

# Where a file's header says that it uses a log: https://sqlite.org/fileformat2.html, section 1.3.
LOG_MARK, WITH_LOG, WITHOUT_LOG = slice(18, 20), b"\2\2", b"\1\1"


def first_bytes(path: Path) -> bytes:
    """Empty if it cannot be read. Opening it as a database then gives the reason."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(LOG_MARK.stop)
    return b""


def uses_a_log(path: Path) -> bool:
    """True of a table's own database, and never of a backup."""
    return first_bytes(path)[LOG_MARK] == WITH_LOG


def copy_whole(source: Path, target: Path, alive: Alive = unwatched) -> None:
    """The copy keeps the format of the source. It raises Damaged unless that is sound."""
    with scratch_in(target.parent, alive) as scratch:
        with reading(source, alive) as original:
            check(original)
            scratch.copy_of(original, alive)
        scratch.save_as(target)


def make_copies_whole(folder: Path, alive: Alive = unwatched) -> None:
    """Every database that was set aside takes in its log, also one that an older version left.

    A damaged one stays as it was found. So does any on a full disk, until the next start.
    """
    copies = Copies(folder)
    replaced = [one for one in copies.of_kind("replaced") if has_log(one) or uses_a_log(one)]
    for copy in (*replaced, *filter(has_log, copies.of_kind("original"))):
        with suppress(TablehandError, OSError):
            copy_whole(copy, copy, alive)
            # A power cut just here does no harm: the log only repeats what the file now holds.
            with MOVING:
                log_of(copy).unlink(missing_ok=True)
                Path(f"{copy}-shm").unlink(missing_ok=True)
