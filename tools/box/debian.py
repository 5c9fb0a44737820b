"""The lowest layer: Debian for arm64, with what Raspberry Pi OS Lite and the installer bring."""

import os

from tools.box import host

SUITE = "trixie"
# Pi OS has these only because cloud-init needs them. Flask needs them too.
OF_CLOUD_INIT = "python3-jinja2 python3-markupsafe python3-blinker"
PACKAGES = (
    "systemd-sysv udev dbus kmod sudo iproute2 ca-certificates busybox-static "
    "python3-venv python3-spidev python3-evdev espeak-ng alsa-utils avahi-daemon polkitd "
    f"dnsmasq-base {OF_CLOUD_INIT}"
)
LEFT_OUT = ("doc", "man", "locale", "info")


def build(root):
    host.run(
        "mmdebstrap",
        "--arch=arm64",
        "--variant=apt",
        "--components=main,non-free",  # as on Pi OS, so that the installer finds Pico
        f"--include={PACKAGES}",
        "--dpkgopt=force-unsafe-io",
        *(f"--dpkgopt=path-exclude=/usr/share/{name}/*" for name in LEFT_OUT),
        '--aptopt=Acquire::Languages "none"',
        # This hook runs dpkg-preconfigure, which takes minutes under emulation.
        '--essential-hook=rm -f "$1/etc/apt/apt.conf.d/70debconf"',
        "--skip=cleanup/apt/lists",
        SUITE,
        root,
        host.debian_mirror(),
        env=os.environ | host.EMULATION,
        timeout=7200,
    )
