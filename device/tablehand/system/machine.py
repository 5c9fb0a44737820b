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
    found = re.search(rf"{kind}: +(\d+) kB", read_text(MEMINFO))
    return int(found[1]) // 1024 if found else math.inf


def allocate_sparingly() -> None:
    """glibc gives each busy thread a heap of its own, and keeps freed sounds: about 6 MB in all.

    Call it before any thread starts.
    """
    with suppress(OSError, AttributeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 128 * 1024)


def free_serial_port(root: Path) -> Path | None:
    """None while the port is off or holds a login, as it does on a new Raspberry Pi OS."""
    model = read_text(root / "sys/firmware/devicetree/base/model")
    # On a Pi 5, serial0 is the debug socket.
    port = root / ("dev/ttyAMA0" if re.search(r"Pi 5|Module 5", model) else "dev/serial0")
    consoles = re.findall(r"\bconsole=(\w+)", read_text(root / "proc/cmdline"))
    holds_a_login = port.name in consoles or port.resolve().name in consoles
    return port if port.exists() and not holds_a_login else None


def read_text(path: Path) -> str:
    """The text of a system file, or "" if this machine lacks it or does not let us read it."""
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""
