"""Whether the table has its own copy of each Python library that it needs."""

import re
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from tablehand.doctor.findings import Finding, broken, ok
from tablehand.model.wording import worded

_ASKED_OF_APT = {"pillow"}  # by the installer, on a 32-bit system


def check() -> Finding:
    if borrowed := sorted(_borrowed_by("tablehand") - _ASKED_OF_APT):
        detail = worded(
            "the system lends these, and an update of it may remove them: {names}. "
            "Run the installer again",
            names=", ".join(borrowed),
        )
        return broken(worded("libraries"), detail)
    return ok(worded("libraries"), worded("the table has its own"))


def _borrowed_by(package: str) -> set[str]:
    """What it needs, directly or not, that lies outside the table's environment."""
    borrowed: set[str] = set()
    for requirement in distribution(package).requires or ():
        if ";" in requirement:  # only for an extra, or for another system
            continue
        name = re.split(r"[^\w.-]", requirement)[0].lower()
        with suppress(PackageNotFoundError):
            if not Path(str(distribution(name).locate_file(""))).is_relative_to(sys.prefix):
                borrowed.add(name)
            borrowed |= _borrowed_by(name)
    return borrowed
