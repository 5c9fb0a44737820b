"""Daily copies of the database, and the files that were set aside."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

from tablehand.storage.folder import COPIES

DAYS_KEPT = 7

# `offered` is the daily copy on offer after damage; it is `good` once someone has chosen.
Kind = Literal["daily", "offered", "good", "damaged", "replaced", "original", "*"]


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
        return self.folder / f"{number:06}-{kind}-{date.today()}.db"

    def todays(self) -> Path | None:
        newest = self.newest("daily")
        return newest if newest and day_of(newest) == str(date.today()) else None

    def drop_old_days(self) -> None:
        for old in self.of_kind("daily")[:-DAYS_KEPT]:
            old.unlink()

    def offer(self, daily: Path) -> None:
        """Also takes it out of the rotation, so that no later copy overwrites it."""
        _relabel(daily, "daily", "offered")

    def withdraw_offer(self) -> None:
        for copy in self.of_kind("offered"):
            with suppress(OSError):
                _relabel(copy, "offered", "good")


def day_of(copy: Path) -> str:
    return copy.stem.split("-", 2)[2]


def _relabel(copy: Path, old: Kind, new: Kind) -> None:
    copy.rename(copy.with_name(copy.name.replace(old, new)))
