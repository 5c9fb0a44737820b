"""Runs the installer, always under a scratch root."""

import hashlib
import os
import subprocess
import sys
import tomllib
from pathlib import Path

CLONE = Path(__file__).parents[2]
INSTALLER = CLONE / "systemd/install.sh"
PROJECT = tomllib.loads((CLONE / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
BOOT = "boot/firmware/config.txt"
SETTINGS = "etc/tablehand/settings.toml"
KEEP_WIFI = "etc/NetworkManager/dispatcher.d/90-tablehand-keep-wifi"
STOCK_BOOT = "#dtparam=spi=on\ndtparam=audio=on\n[cm4]\notg_mode=1\n"


def run(root, *options, installer=INSTALLER, **environment):
    return subprocess.run(
        [installer, "--root", root, *options],
        env={**os.environ, "PYTHON": sys.executable, **environment},
        capture_output=True,
        text=True,
        timeout=500,
    )


def install(root, *options, **more):
    done = run(root, *options, **more)
    assert done.returncode == 0, done.stderr
    return done.stdout


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)


def contents(root):
    """Each file's mode and hash, for comparing two installs.

    Byte code holds a timestamp, so it is left out, as is pip's RECORD, which lists it.
    """
    return {
        str(path.relative_to(root)): path.readlink()
        if path.is_symlink()
        else (path.stat().st_mode, hashlib.sha256(path.read_bytes()).digest())
        for path in root.rglob("*")
        if (path.is_symlink() or path.is_file()) and path.suffix != ".pyc" and path.name != "RECORD"
    }
