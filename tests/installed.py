"""Tablehand as people get it: installed into an environment of its own, outside the checkout."""

import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]


def run(*command):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def install(folder, requirement):
    """Installs into a new virtual environment, and returns its `tablehand` command."""
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    run(sys.executable, "-m", "pip", "--python", folder / "venv/bin/python", "install", requirement)
    return (folder / "venv/bin/tablehand",)


def install_wheel(folder):
    """Builds a wheel from the checkout, installs it, and returns its `tablehand` command."""
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder / "dist", REPOSITORY)
    return install(folder, next(folder.glob("dist/*.whl")))
