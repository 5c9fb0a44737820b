"""A /dev and /sys into which USB devices are plugged, with the names that udev gives them.

tree = UsbTree(tmp_path / "root")  # for a table in a process of its own: env=tree.environment
board = tree.plug_serial(baud=115200)
board.say(b"UID: 0A 5E 8C AC\\r\\n")
tree.unplug(board)
"""

import itertools
import shutil
import termios

from tablehand.system.machine import ROOT_VARIABLE
from tests.fakes.keyboard_device import Kernel
from tests.fakes.serial_line import SerialLine

ALL_KEYS = "1000000000007 ff9f207ac14057ff febeffdfffefffff fffffffffffffffe"
MEDIA_KEYS = "e000000000000 0"


class Board(SerialLine):
    def __init__(self, path, baud):
        super().__init__(path)
        self.baud = baud

    def say(self, data):
        """Sends bytes to the host, which gets wrong bytes if it listens at the wrong speed.

        A board that has no `baud` works at any speed.
        """
        speed = termios.tcgetattr(self._ends[1])[4]
        right = not self.baud or speed == getattr(termios, f"B{self.baud}")
        self.send(data if right else b"\xf8\x00\x9c")


class UsbTree:
    """The fake /dev and /sys. Keyboards need `monkeypatch`, so they work only in this process."""

    def __init__(self, root, monkeypatch=None):
        self.root, self.environment = root, {ROOT_VARIABLE: str(root)}
        (root / "dev/input").mkdir(parents=True)
        self._kernel = monkeypatch and Kernel(root / "dev/input", monkeypatch)
        self._made = {}

    def plug_serial(self, usb="0403:6001", name="FT232R USB UART", serial="A1", baud=0, socket=1):
        """Plugs in a serial board. The default is an FTDI FT232, like QEMU's usb-serial."""
        node = self._free("dev/ttyUSB")
        about = self.root / f"sys/devices/usb1/1-1.{socket}"
        vendor, product = usb.split(":")
        self._fill(about, {"idVendor": vendor, "idProduct": product, "product": name})
        (port := about / f"1-1.{socket}:1.0" / node.name).mkdir(parents=True)
        (tty := self.root / "sys/class/tty" / node.name).mkdir(parents=True)
        (tty / "device").symlink_to(port)
        board = Board(node, baud)
        links = self._link(node, "serial", f"{name}_{serial}-if00-port0", f"{socket}:1.0-port0")
        self._made[board] = [*links, about, tty]
        return board

    def plug_keyboard(self, name, usb="1234:5678", socket=2, keys=ALL_KEYS, by_id=True):
        node = self._free("dev/input/event")
        about = self.root / "sys/class/input" / node.name
        vendor, product = usb.split(":")
        facts = {"name": name, "capabilities/key": keys, "id/bustype": "0003"}
        self._fill(about / "device", facts | {"id/vendor": vendor, "id/product": product})
        device = self._kernel.add(name, node=node.name)
        links = self._link(node, "input", by_id and f"{name}-event-kbd", f"{socket}:1.0-event-kbd")
        self._made[device] = [*links, node, about]
        return device

    def plug_smart_card_reader(self, name):
        devices = self.root / "sys/bus/usb/devices"
        self._fill(self.root / "sys/new", {"bInterfaceClass": "0b"})
        self._fill(devices / "1-1.4", {"product": name})
        (self.root / "sys/new").rename(devices / "1-1.4:1.0")
        self._fill(devices / "1-1.4:1.1", {"bInterfaceClass": "0b"})  # many have a second slot

    def unplug(self, device):
        device.unplug()
        for path in self._made.pop(device):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)

    def close(self):
        for device in list(self._made):
            self.unplug(device)
        if self._kernel:
            self._kernel.close()

    def _free(self, stem):
        nodes = (self.root / f"{stem}{number}" for number in itertools.count())
        return next(node for node in nodes if not node.exists())

    def _fill(self, folder, facts):
        for name, text in facts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(f"{text}\n")

    def _link(self, node, kind, name, socket):
        """The later of two devices with one name takes the by-id link."""
        folder = self.root / "dev" / kind
        links = [folder / f"by-path/platform-usb-0:1.{socket}"]
        links += [folder / f"by-id/usb-{name.replace(' ', '_')}"] if name else []
        for link in reversed(links):
            link.parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(node)
        return links
