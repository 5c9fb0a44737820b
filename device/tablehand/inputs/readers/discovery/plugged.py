"""Lists the devices that could be readers. It reads /dev and /sys, and opens no device."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tablehand.inputs.readers.driver import ReaderSpec
from tablehand.model.devices import DeviceKind
from tablehand.system.machine import free_serial_port, read_text

_READER_NAME = re.compile(
    r"rfid|nfc|\b(?:ic|id) ?reader|sycreader|hxgcoltd|413d:2107|barcode reader|\bts-rw?38",
    re.IGNORECASE,
)
# Other smart card readers may be a laptop's slot or a security key, so only a search tries them.
_CONTACTLESS_NAME = re.compile(r"acr ?12|picc|contactless|nfc|scl ?371", re.IGNORECASE)
_READER_IDS = ("ffff:0035", "413d:2107")
# Readers go by these too, but so do barcode scanners, a thermometer and a foot switch.
_SHARED_NAME = re.compile(r"bar ?code|hxgcoltd|413d:2107", re.IGNORECASE)
_BOARDS = {
    "2341": "Arduino",
    "2a03": "Arduino",
    "2e8a": "Pico",
    "239a": "Adafruit",
    "303a": "ESP32",
}
_DIGIT_KEYS = 0b1111111111 << 2
_USB_BUS, _SMART_CARD_CLASS = "0003", "0b"
_LINKS = [f"dev/{kind}/by-{way}" for kind in ("input", "serial") for way in ("id", "path")]
_WATCHED = ("dev", "dev/input", "sys/bus/usb/devices", *_LINKS)


@dataclass(frozen=True)
class Plugged:
    kind: DeviceKind
    node: Path  # such as /dev/ttyUSB0
    path: Path  # a name for it that outlasts a replug, if it has one
    name: str
    usb: str = ""  # vendor:product
    recognised: bool = False

    @property
    def is_doubtful(self) -> bool:
        """Whether it looks like a reader only by a name or id that other devices have too."""
        return self.recognised and bool(_SHARED_NAME.search(f"{self.name} {self.usb}"))

    @property
    def is_certain(self) -> bool:
        return self.recognised and not self.is_doubtful

    def spec(self, kind: str, *options: str) -> str:
        """The spec for this device. Only a by-id path is unique, so any other gets `usb=`."""
        if self.kind == "pcsc":
            return kind
        if self.usb and self.path.parent.name != "by-id":
            options = (*options, f"usb={self.usb}")
        return f"{kind}:{self.path}" + ("?" + "&".join(options) if options else "")

    def is_named_by(self, spec: ReaderSpec) -> bool:
        if "pcsc" in (self.kind, spec.kind):
            return self.kind == spec.kind
        if not spec.target:  # such as plain `keyboard`
            return self.recognised and spec.kind == self.kind
        return spec.usb in ("", self.usb) and spec.device == os.path.realpath(self.node)


def is_reader(name: str, usb: str) -> bool:
    return usb in _READER_IDS or bool(_READER_NAME.search(name))


def is_plugged_in(spec: ReaderSpec, root: Path) -> bool:
    """Whether the USB device that the spec asks for is there. True if it asks for none."""
    if not spec.usb or not spec.target:
        return True
    return Path(spec.target).exists() and any(d.is_named_by(spec) for d in plugged_in(root))


def fingerprint(root: Path) -> object:
    """A value that changes when a device comes or goes. It is much cheaper than `plugged_in`."""
    marks: list[object] = []
    for folder in _WATCHED:
        with suppress(OSError), os.scandir(f"{root}/{folder}") as entries:
            marks.append({entry.name: entry.inode() for entry in entries})
    return marks


def plugged_in(root: Path) -> list[Plugged]:
    found = [*_keyboards(root), *_ports(root)]
    named = [replace(device, path=_lasting_name(device, found, root)) for device in found]
    if pins := free_serial_port(root):
        named.append(Plugged("pins", pins, pins, ""))
    return [*named, *_smart_card_readers(root)]


def _keyboards(root: Path) -> Iterator[Plugged]:
    for node in sorted(root.glob("dev/input/event*")):
        about = root / "sys/class/input" / node.name / "device"
        keys = re.search(r"[0-9a-f]+$", read_text(about / "capabilities/key"))
        has_digits = keys and int(keys[0], 16) & _DIGIT_KEYS == _DIGIT_KEYS
        if has_digits and read_text(about / "id/bustype") == _USB_BUS:
            name = read_text(about / "name")
            usb = f"{read_text(about / 'id/vendor')}:{read_text(about / 'id/product')}"
            yield Plugged("keyboard", node, node, _tidy(name), usb, is_reader(name, usb))


def _ports(root: Path) -> Iterator[Plugged]:
    for node in sorted([*root.glob("dev/ttyUSB*"), *root.glob("dev/ttyACM*")]):
        port = Path(os.path.realpath(root / "sys/class/tty" / node.name / "device"))
        about = next((up for up in (port, *port.parents[:2]) if read_text(up / "idVendor")), port)
        vendor = read_text(about / "idVendor")
        usb = f"{vendor}:{read_text(about / 'idProduct')}" if vendor else ""
        maker, product = _BOARDS.get(vendor, ""), read_text(about / "product")
        name = product if maker in product else f"{maker} {product}"
        yield Plugged("serial", node, node, _tidy(name), usb)


def _smart_card_readers(root: Path) -> Iterator[Plugged]:
    """All of them as one device, since pcscd does not say which of its names is in which socket."""
    sockets = {
        interface.with_name(interface.name.partition(":")[0])
        for interface in root.glob("sys/bus/usb/devices/*:*")
        if read_text(interface / "bInterfaceClass") == _SMART_CARD_CLASS
    }
    if sockets:
        names, node = ", ".join(read_text(one / "product") for one in sorted(sockets)), Path("pcsc")
        yield Plugged("pcsc", node, node, _tidy(names), "", bool(_CONTACTLESS_NAME.search(names)))


def _lasting_name(device: Plugged, everything: list[Plugged], root: Path) -> Path:
    """A path that survives a replug. Identical devices share a by-id link, so use by-path."""
    folder = root / ("dev/input" if device.kind == "keyboard" else "dev/serial")
    alike = [other for other in everything if (other.kind, other.usb) == (device.kind, device.usb)]
    by_id = _link(folder / "by-id", device.node)
    if by_id and all(_link(folder / "by-id", other.node) for other in alike):
        return by_id
    return _link(folder / "by-path", device.node) or by_id or device.node


def _link(folder: Path, node: Path) -> Path | None:
    wanted = os.path.realpath(node)
    return min((at for at in folder.glob("*") if os.path.realpath(at) == wanted), default=None)


def _tidy(name: str) -> str:
    return " ".join("".join(filter(str.isprintable, name)).split())[:60]
