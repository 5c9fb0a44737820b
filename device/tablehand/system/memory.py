"""Keeps the process small, and tells how much memory the machine has."""

import ctypes
import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

MEMINFO = Path("/proc/meminfo")
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # mallopt(3)


def megabytes(kind: Literal["MemTotal", "MemAvailable"]) -> float:
    """Infinity on a system that does not say, so that nothing is held back there."""
    with suppress(OSError):
        if found := re.search(rf"{kind}: +(\d+) kB", MEMINFO.read_text()):
            return int(found[1]) // 1024
    return math.inf


def allocate_sparingly() -> None:
    """glibc gives each busy thread a heap of its own, and keeps freed sounds: about 6 MB in all.

    Call it before any thread starts.
    """
    with suppress(OSError, AttributeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 128 * 1024)
