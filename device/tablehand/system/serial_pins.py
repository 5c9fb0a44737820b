"""The serial port on the Pi's header, GPIO 14 and 15."""

import re
from contextlib import suppress
from pathlib import Path


def free_serial_port(root: Path) -> Path | None:
    """None while the port is off or holds a login, as it does on a new Raspberry Pi OS."""
    model = _read(root / "sys/firmware/devicetree/base/model")
    # On a Pi 5, serial0 is the debug socket.
    port = root / ("dev/ttyAMA0" if re.search(r"Pi 5|Module 5", model) else "dev/serial0")
    consoles = re.findall(r"\bconsole=(\w+)", _read(root / "proc/cmdline"))
    holds_a_login = port.name in consoles or port.resolve().name in consoles
    return port if port.exists() and not holds_a_login else None


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace")
    return ""
