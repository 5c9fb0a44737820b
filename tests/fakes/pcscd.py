"""Debian's real pcscd, with the virtual reader vpcd, shut off from this machine's own.

It has a /run and a network of its own, which is only a loopback.
"""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.fakes.networks import UNSHARE, entering
from tests.running import wait_for

PORT = 35963
READER = f"""FRIENDLYNAME "ACS ACR122U PICC Interface"
DEVICENAME /dev/null:{PORT}
LIBPATH /usr/lib/pcsc/drivers/serial/libifdvpcd.so
"""
START = """PATH=$PATH:/usr/sbin; ip link set lo up; mount --bind "$0" /run
exec pcscd --foreground --config /run/readers $(pcscd --help | grep -o -e --disable-polkit)"""


class Pcscd:
    def __init__(self):
        self._socket = Path(os.environ["PCSCLITE_CSOCK_NAME"])
        self._run, self._process = self._socket.parents[1], None

    def start(self, reader=READER):
        (self._run / "readers").write_text(reader)
        command = [*UNSHARE, "--mount", "sh", "-ec", START, self._run]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(self._socket.exists)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        self._socket.unlink(missing_ok=True)

    @contextmanager
    def card(self, uid, fumbles=0, slot=0):
        """The card lies on the reader during the `with` block."""
        card = [sys.executable, "-IS", Path(__file__).with_name("virtual_card.py")]
        command = [*entering(self._process), *card, str(PORT + slot), uid, str(fumbles)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process.stdout
            finally:
                process.kill()
