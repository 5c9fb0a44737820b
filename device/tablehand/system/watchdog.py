"""Tells systemd that the table is ready, and that it is not stuck (see sd_notify(3))."""

import os
import socket
from contextlib import suppress


class Watchdog:
    def __init__(self) -> None:
        # Taken out of the environment, so that no child process can notify systemd.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self.is_a_service = bool(address)
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._watched = microseconds.isdecimal() and int(microseconds) > 0
        self.interval = int(microseconds) / 3e6 if self._watched else float("inf")
        self._ready = False

    def ready(self) -> None:
        self._ready = True
        self._send(b"READY=1")

    def ping(self) -> None:
        if not self._ready:  # an upgrade of years of games may outlast the limit on starting
            self._send(b"EXTEND_TIMEOUT_USEC=60000000")
        elif self._watched:
            self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(message, socket.MSG_DONTWAIT, self._address)
