"""A Pi Zero 2 W under QEMU: its power, its USB sockets and a shell on its serial console."""

import base64
import json
import re
import socket
import subprocess
from array import array
from contextlib import ExitStack, suppress
from itertools import count

from tests.ports import free_port
from tools.box import boot_drive, memory_card
from tools.box.cards import UIDS
from tools.box.page import Page, wait_for

KERNEL_OPTIONS = (
    "console=ttyAMA0,115200 quiet loglevel=1 systemd.show_status=0 net.ifnames=0 "
    "initcall_blacklist=bcm2835_power_driver_init systemd.default_device_timeout_sec=600 "
    # These only make the emulation quicker.
    "mitigations=off nokaslr norandmaps audit=0 apparmor=0 init_on_alloc=0 cryptomgr.notests"
)
SPEAKERS = 4  # each plugging-in records to a file of its own
WAV_HEADER = 44
PORTS = {"reader": "1.2", "speaker": "1.3", "smart-card-reader": "1.4"}


class Machine:
    def __init__(self, layer, folder):
        self.layer, self.folder = layer, folder
        self.card = memory_card.make(layer, folder)
        self.page, self.plain_page = Page(free_port()), Page(free_port())  # 8080, and 80
        self.plugged = set()
        self._qemu = None
        self._commands = count()

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def switch_on(self):
        """Boots the machine, and returns once the table is ready."""
        self.power_up()
        wait_for(lambda: not self.is_on or self.page.is_ready(), "the table", 900, pause=1)
        assert self.is_on, (self.folder / "qemu.log").read_text()

    def power_up(self):
        self.cut_power()
        boot, kernel_line = self.layer / "boot", KERNEL_OPTIONS.split()
        if boot_drive.is_in(self.layer):
            kernel_line += boot_drive.added_to_kernel_line(self.card)
        forward = f"tcp:127.0.0.1:{self.page.port}-:8080"
        forward += f",hostfwd=tcp:127.0.0.1:{self.plain_page.port}-:80"
        command = ["qemu-system-aarch64", "-M", "raspi3ap", "-display", "none", "-no-reboot", "-S"]
        command += ["-accel", "tcg,thread=single", "-append", " ".join(kernel_line)]
        command += ["-kernel", boot / "kernel", "-initrd", boot / "initramfs"]
        command += ["-dtb", boot / "tree.dtb", "-drive", f"file={self.card},if=sd,format=raw"]
        command += ["-netdev", f"user,id=net,restrict=on,hostfwd={forward}"]
        command += ["-device", "usb-hub,port=1", "-device", "usb-net,netdev=net,port=1.1"]
        for name in ("console", "monitor", "reader"):
            (self.folder / name).unlink(missing_ok=True)
            options = f"path={name},logfile={name}.log,logappend=on,server=on,wait=off"
            command += ["-chardev", f"socket,id={name},{options}"]
        command += ["-serial", "chardev:console", "-mon", "chardev=monitor,mode=control"]
        for number in range(SPEAKERS):
            command += ["-audiodev", f"wav,id=sound{number},path=sound{number}.wav"]
        with (self.folder / "qemu.log").open("a") as log:
            self._qemu = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        self._sockets = ExitStack()
        self._speakers = iter(range(SPEAKERS))
        monitor, self._reader = map(self._connect, ("monitor", "reader"))
        self._monitor = self._sockets.enter_context(monitor.makefile("rw"))
        self._ask("qmp_capabilities")
        for device in self.plugged:
            self._add(device)
        self._ask("cont")

    def cut_power(self):
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            with suppress(OSError):
                self._sockets.close()
            self._qemu = None

    def plug_in(self, device):
        self._add(device)
        self.plugged.add(device)

    def unplug(self, device):
        # QEMU aborts if a device goes in mid-transfer. This gives its driver the same disconnect.
        self.shell(f"echo 0 >/sys/bus/usb/devices/1-{PORTS[device]}/authorized")
        self._ask("device_del", id=device)
        self.plugged.remove(device)

    def send_card(self, card):
        self._reader.sendall(f"Card UID: {UIDS[card].replace(':', ' ')}\r\n".encode())

    def shell(self, command, seconds=300):
        """Runs a command as root in the guest, and returns its output. It must succeed."""
        mark = f"mark{next(self._commands)}"
        script = f"echo {mark}:0; {{ ({command}) </dev/null 2>&1; echo {mark}:$?; }} | cat\n"
        pattern, heard = rf"(?s){mark}:0\r\n(.*){mark}:(\d+)\r\n", b""
        # Connected only meanwhile, because QEMU stands still once nobody reads what it prints.
        with self._connect("console") as console:
            console.settimeout(seconds)
            console.sendall(script.encode())
            while not (found := re.search(pattern, heard.decode(errors="replace"))):
                more = console.recv(65536)
                assert more, "the machine went off"
                heard += more
        output = found[1].replace("\r", "").strip()
        assert found[2] == "0", f"{command} ended with {found[2]}:\n{output}"
        return output

    def write(self, path, text):
        self.shell(f"echo {base64.b64encode(text.encode()).decode()} | base64 -d >{path}; sync")

    def pins(self):
        """The kernel's description of each GPIO pin in use, such as `out hi`."""
        listing = self.shell("cat /sys/kernel/debug/gpio")
        lines = re.findall(r"\(GPIO(\d+) *\|[^)]*\) +(.*)", listing)
        return {int(number): " ".join(state.split()) for number, state in lines}

    def sound_mark(self):
        return max(self._recording.stat().st_size, WAV_HEADER) // 2 * 2

    def loudness_since(self, mark):
        """The highest sample that reached the USB speaker, where 32,767 is the most."""
        sound = self._recording.read_bytes()[mark:]
        return max(map(abs, array("h", sound[: len(sound) // 2 * 2])), default=0)

    def _add(self, device):
        if device == "reader":
            options = {"driver": "usb-serial", "chardev": "reader"}
            options |= {"always-plugged": True, "serial": "reader"}
        elif device == "smart-card-reader":
            options = {"driver": "usb-ccid"}
        else:
            sound = f"sound{next(self._speakers)}"
            self._recording = self.folder / f"{sound}.wav"
            options = {"driver": "usb-audio", "audiodev": sound}
        self._ask("device_add", id=device, port=PORTS[device], **options)

    def _connect(self, name):
        connection = self._sockets.enter_context(socket.socket(socket.AF_UNIX))
        connection.settimeout(60)
        path = str(self.folder / name)
        wait_for(lambda: connection.connect_ex(path) == 0, "QEMU to listen", 30, pause=0.05)
        return connection

    def _ask(self, command, **arguments):
        print(
            json.dumps({"execute": command, "arguments": arguments}), file=self._monitor, flush=True
        )
        while "return" not in (answer := json.loads(self._monitor.readline())):
            assert "error" not in answer, answer
