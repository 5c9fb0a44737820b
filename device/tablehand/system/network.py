"""The addresses at which phones find the table, and the sockets on which it listens."""

import errno
import fcntl
import ipaddress
import os
import re
import socket
import struct
from collections.abc import Iterable
from contextlib import suppress

from tablehand.model.errors import TablehandError
from tablehand.system.machine import machine_root

EVERYWHERE = ("0.0.0.0", "::", "")
PLAIN_PORT = 80  # which nobody has to type
HOTSPOT_ADDRESS = "10.42.0.1"
# On the hotspot every name leads here. Some phones open no page if that address is a private one,
# so it is one of those that are kept for examples (RFC 5737).
PORTAL_ADDRESS = "203.0.113.1"
STALLED_AFTER = 20  # seconds
_WEB_SERVERS = ("nginx", "apache2", "lighttpd", "caddy")
# Nobody can register a name under these, so no stranger's page can be served from one.
_HOME_DOMAINS = r"local|lan|home|home\.arpa|internal|localdomain|localhost|test|fritz\.box"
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


def is_own_name(host: str, further_names: Iterable[str] = ()) -> bool:
    """Whether a request's Host header means this machine."""
    name = re.sub(r":\d*$", "", host.lower()).strip("[]").removesuffix(".")
    machine = socket.gethostname().lower()
    ours = rf"(tablehand|{re.escape(machine.partition('.')[0])})(-\d+)?(\.({_HOME_DOMAINS}))?"
    with suppress(ValueError):
        ipaddress.ip_address(name)
        return True
    named = ("localhost", machine, *map(str.lower, further_names))
    return name in named or bool(re.fullmatch(ours, name))


def local_host(bound: str) -> str:
    return bound if bound not in EVERYWHERE else "::1" if bound == "::" else "127.0.0.1"


def url(host: str, port: int) -> str:
    address = f"http://[{host}]" if ":" in host else f"http://{host}"
    return address if port == PLAIN_PORT else f"{address}:{port}"


def listen(host: str, port: int) -> list[socket.socket]:
    """The socket on that port, and on an installed box another on port 80, if that is free."""
    listeners = [_listener(host, port)]
    # The table starts sooner than a web server would, and must not take its port away.
    enabled = machine_root() / "etc/systemd/system/multi-user.target.wants"
    is_promised = any((enabled / f"{name}.service").is_symlink() for name in _WEB_SERVERS)
    if (also := os.environ.get("TABLEHAND_ALSO_PORT")) and not is_promised:
        with suppress(TablehandError):
            listeners.append(_listener(host, int(also)))
    return listeners


def _listener(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise TablehandError(
                f"port {port} is already in use; choose another with --port"
            ) from None
        raise TablehandError(f"cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit these. Nothing else drops a phone that stalls or walks out of range.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16_384)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for option, value in (("TCP_USER_TIMEOUT", STALLED_AFTER * 1000), ("TCP_KEEPIDLE", 60)):
        if hasattr(socket, option):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)
    return listener
