"""Lets the installer run in the emulated Pi, which has no network, from local copies."""

import sys
import tomllib

from tools.box import host

OF_THE_INSTALLER = ("python3-packaging", "pcscd", "python3-pyscard")  # and not in the image yet


def wanted():
    described = tomllib.loads((host.REPOSITORY / "pyproject.toml").read_text())
    return [*described["project"]["dependencies"], *described["build-system"]["requires"]]


def add(root):
    download = [sys.executable, "-m", "pip", "download", "--only-binary=:all:"]
    download += ["--python-version=3.13", "--dest", root / "srv/wheels"]
    download += [f"--platform=manylinux{name}_aarch64" for name in ("2014", "_2_28")]
    host.run(*download, *wanted())
    host.run(*download, "--no-deps", "mfrc522==0.0.7")
    host.write(root / "etc/pip.conf", "[global]\nno-index = true\nfind-links = /srv/wheels\n")
    host.apt_install(root, *OF_THE_INSTALLER)
    # apt's packages are in the image already, so its one source is an empty folder.
    host.write(root / "srv/packages/Packages", "")
    host.write(root / "etc/apt/sources.list", "deb [trusted=yes] file:/srv/packages ./\n")
    for listing in (root / "var/lib/apt/lists").glob("*_*"):
        listing.unlink()
