"""Reads a process's use of memory, threads, files and processor from /proc."""

import os
import re
from contextlib import suppress
from pathlib import Path


def _field(pid, file, name):
    return int(re.search(rf"(?m)^{name}:\s+(\d+)", Path(f"/proc/{pid}/{file}").read_text())[1])


def resident_mb(pid):
    return _field(pid, "status", "VmRSS") * 1024 / 1e6


def threads(pid):
    return _field(pid, "status", "Threads")


def open_files(pid):
    """The number of open files. Sockets come and go with requests, so they do not count."""
    names = []
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):
            names.append(str(link.readlink()))
    return sum(not name.startswith("socket:") for name in names)


def cpu_seconds(pid):
    """The processor time used so far, including that of children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def bytes_written(pid):
    return _field(pid, "io", "write_bytes")
