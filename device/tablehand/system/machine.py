"""What Linux says about this machine: its memory, and the serial port on its pins."""

import ctypes
import gc
import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

ROOT_VARIABLE = "TABLEHAND_ROOT"
MEMINFO = Path("/proc/meminfo")
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # mallopt(3)


def machine_root() -> Path:
    """The folder that holds dev, sys, etc and boot. Tests name a made-up one."""
    return Path(os.environ.get(ROOT_VARIABLE) or "/")


def megabytes(kind: Literal["MemTotal", "MemAvailable"]) -> float:
    """The machine's memory, or infinity if unknown, so that no feature is switched off for it."""
    found = re.search(rf"{kind}: +(\d+) kB", read_text(MEMINFO))
    return int(found[1]) // 1024 if found else math.inf


def allocate_sparingly() -> None:
    """Saves about 6 MB by making glibc use one heap, and give back large blocks.

    Call it before any thread starts.
    """
    with suppress(OSError, AttributeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 128 * 1024)


def give_back_memory() -> None:
    """Returns to the system what a large job has freed, which glibc would otherwise keep."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL(None).malloc_trim(0)


@contextmanager
def importing() -> Iterator[None]:
    """Imports leave almost no garbage, and looking for it takes a tenth of a start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # or it would at once look through all that the imports have made
        gc.enable()


def free_serial_port(root: Path) -> Path | None:
    """The port on GPIO 14 and 15, or None while it is off or has a login console."""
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
