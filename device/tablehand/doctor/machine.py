"""Checks the Pi itself: SPI, permissions, serial ports and power."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tablehand.doctor.findings import Finding, broken, note, ok, passed_on
from tablehand.model.wording import worded
from tablehand.system.machine import read_text

_GROUPS = {
    "spidev*": "spi",
    "gpiochip*": "gpio",
    "ttyUSB*": "dialout",
    "ttyACM*": "dialout",
    "snd/pcm*p": "audio",
}
_LOW_NOW, _LOW_SINCE_BOOT = 1, 1 << 16  # bits of `vcgencmd get_throttled`


def is_pi(root: Path) -> bool:
    return "Raspberry Pi" in read_text(root / "proc/device-tree/model")


def check(root: Path, uses_spi: bool) -> Iterator[Finding]:
    if is_pi(root):
        yield ok(
            worded("machine"), passed_on(read_text(root / "proc/device-tree/model").strip("\0\n"))
        )
        if uses_spi:
            yield _spi(root)
        yield _permissions(root)
    else:
        yield note(worded("machine"), worded("this is not a Raspberry Pi"))
    yield _serial_ports(root)
    yield from _power(root)


def _spi(root: Path) -> Finding:
    if any((root / "dev").glob("spidev0.*")):
        return ok(passed_on("SPI"), worded("switched on"))
    detail = worded("it is off. Add the line dtparam=spi=on to config.txt on the memory card")
    return broken(passed_on("SPI"), detail)


def _permissions(root: Path) -> Finding:
    lacking = {
        group
        for pattern, group in _GROUPS.items()
        for device in (root / "dev").glob(pattern)
        if not os.access(device, os.R_OK | os.W_OK)
    }
    if not lacking:
        return ok(worded("permissions"), worded("every device can be opened"))
    detail = worded(
        "some devices are closed to you. Run `sudo usermod -aG {groups} $USER`, and log in again",
        groups=",".join(sorted(lacking)),
    )
    return broken(worded("permissions"), detail)


def _serial_ports(root: Path) -> Finding:
    ports = sorted(root.glob("dev/serial/by-id/*")) or sorted(root.glob("dev/tty[UA][SC][BM]*"))
    names = ", ".join(f"/{port.relative_to(root)}" for port in ports)
    return ok(worded("serial ports"), passed_on(names) if names else worded("none is plugged in"))


def _power(root: Path) -> Iterator[Finding]:
    part = worded("power")
    try:
        command = ["vcgencmd", "get_throttled"]
        answer = subprocess.run(command, capture_output=True, text=True, timeout=5).stdout
        flags = int(answer.partition("=")[2], 16)
    except FileNotFoundError:
        return
    except (OSError, ValueError, subprocess.TimeoutExpired):
        # The service's user may not ask the firmware. The kernel gives anyone the present state.
        sensors = [
            name.parent
            for name in root.glob("sys/class/hwmon/*/name")
            if read_text(name) == "rpi_volt"
        ]
        if not sensors:
            yield note(part, worded("the voltage could not be read"))
            return
        flags = _LOW_NOW * (read_text(sensors[0] / "in0_lcrit_alarm") == "1")
    if flags & (_LOW_NOW | _LOW_SINCE_BOOT):
        now, earlier = worded("under-voltage now"), worded("under-voltage since the Pi started")
        fault = now if flags & _LOW_NOW else earlier
        detail = worded("{fault}. Use the official power supply and a short cable", fault=fault)
        yield broken(part, detail)
    else:
        yield ok(part, worded("no under-voltage"))
