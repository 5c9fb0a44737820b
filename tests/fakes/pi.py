"""Stand-ins for the Pi's Python modules, programs and memory, for a table in its own process."""

import os
import sys

from tests.installed import REPOSITORY

# Root ignores file modes unless it gives up these capabilities.
AS_ORDINARY_USER = (
    ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.geteuid() == 0 else ()
)
ORDINARY_COMMAND = (*AS_ORDINARY_USER, sys.executable, "-m", "tablehand")

FAILS_ON_A_PI_5 = """
def refuse(*_, **__):
    raise RuntimeError("Cannot determine SOC peripheral base address")
sys.modules["RPi.GPIO"].setup = refuse
"""


def with_modules(folder, **sources):
    """Writes Python modules, and returns the environment in which they are found first."""
    (modules := folder / "modules").mkdir(exist_ok=True)
    for name, source in sources.items():
        (modules / f"{name}.py").write_text(source)
    return {"PYTHONPATH": f"{modules}{os.pathsep}{REPOSITORY}"}


def with_rc522(folder, version=0x92, then=""):
    start = f"import sys\nfrom tests.fakes.rc522_model import *\ninstall(Chip({version}))\n{then}"
    return with_modules(folder, sitecustomize=start)


def with_memory(folder, monkeypatch, total, available):
    """Fakes /proc/meminfo, in megabytes. Call it again to change what is available."""
    listing = f"MemTotal:   {total * 1024} kB\nMemAvailable:   {available * 1024} kB\n"
    (folder / "meminfo.new").write_text(listing)
    (folder / "meminfo.new").rename(folder / "meminfo")
    monkeypatch.setattr("tablehand.system.machine.MEMINFO", folder / "meminfo", raising=False)


def with_program(folder, name, script):
    """Writes a shell script, and returns the environment in which it is found first."""
    (programs := folder / "bin").mkdir(exist_ok=True)
    (programs / name).write_text(f"#!/bin/sh\n{script}\n")
    (programs / name).chmod(0o755)
    return {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
