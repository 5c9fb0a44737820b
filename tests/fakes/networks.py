"""A network apart from this machine's, with the box's addresses, in which port 80 is free."""

import os
import re
import subprocess
from contextlib import contextmanager

from tests.installed import REPOSITORY

HOTSPOT, PORTAL = (
    re.search(r"(\d+\.){3}\d+", (REPOSITORY / "systemd" / name).read_text())[0]
    for name in ("hotspot.nmconnection", "hotspot-address.sh")
)
CABLE = "192.168.1.20"
UNSHARE = ["unshare", "--net", *(["--user", "--map-root-user"] if os.geteuid() else [])]


def entering(process):
    """What goes before a command, to run it in that process's network."""
    as_user = ["--user", "--preserve-credentials"] if os.geteuid() else []
    return ["nsenter", f"--target={process.pid}", "--net", *as_user]


class Network:
    def __init__(self, process):
        self.inside = entering(process)

    def get(self, address, *options):
        """The answer with its headers, or nothing."""
        command = [*self.inside, "curl", "-si", "--noproxy", "*", "-m", "20", *options, address]
        return subprocess.run(command, capture_output=True, text=True, timeout=30).stdout


@contextmanager
def own_network():
    adding = "".join(f"ip address add {one}/32 dev lo; " for one in (HOTSPOT, PORTAL, CABLE))
    command = [*UNSHARE, "sh", "-ec", f"ip link set lo up; {adding}echo up; cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"up\n"
        yield Network(holder)
