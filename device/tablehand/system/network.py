"""The address at which phones find the table."""

import fcntl
import socket
import struct
from contextlib import suppress

EVERYWHERE = ("0.0.0.0", "::", "")
_GET_ADDRESS = 0x8915  # SIOCGIFADDR, netdevice(7)


def public_host(bound: str) -> str:
    """The address that phones can reach. Not cached: the network may come up after the table."""
    if bound not in EVERYWHERE:
        return bound
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        names = [name for _, name in socket.if_nameindex() if name != "lo"]
        for name in sorted(names, key=lambda name: not name.startswith(("wl", "e"))):
            with suppress(OSError):
                answer = fcntl.ioctl(handle, _GET_ADDRESS, struct.pack("256s", name.encode()))
                return socket.inet_ntoa(answer[20:24])
    return "127.0.0.1"


def local_name() -> str:
    """The name that this machine answers to on the home network."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def local_host(bound: str) -> str:
    return bound if bound not in EVERYWHERE else "::1" if bound == "::" else "127.0.0.1"


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
