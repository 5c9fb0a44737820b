"""A made-up Pi with a boot drive, on which the real installing and updating programs run."""

import os
import subprocess
import sys
import zipfile

from tests.fakes.pi import with_program
from tests.ports import free_port
from tests.systemd.installing import CLONE, SETTINGS, write

ONLINE = "Iface Destination Gateway\nwlan0 00000000 0101A8C0\n"
# Runs a module with a clock that jumps. Each pause runs $ON_PAUSE. After 3,000 s the run is ended.
JUMPING_CLOCK = """
import os, runpy, sys, time
now, nap = 0, time.sleep
def sleep(seconds):
    global now
    if seconds < 1:  # Python is waiting for a program to end
        return nap(seconds)
    now += seconds
    if now > 3000 or ("ON_PAUSE" in os.environ and os.system(os.environ["ON_PAUSE"])):
        os._exit(9)
time.sleep, time.monotonic = sleep, lambda: now
sys.argv.pop(0)
runpy.run_module(sys.argv[0], run_name="__main__")
"""


def source(version):
    """The files of a Tablehand that the installer reads, by name."""
    paths = [*CLONE.glob("systemd/**/*.*"), CLONE / "device/tablehand/settings.example.toml"]
    paths += [CLONE / "device/tablehand/__init__.py"]
    for folder in ("model", "setup", "system"):
        paths += CLONE.glob(f"device/tablehand/{folder}/*.py")
    files = {str(p.relative_to(CLONE)): p.read_text() for p in paths if p.suffix != ".pyc"}
    for path in CLONE.glob("device/tablehand/language/locale/*/*/*.mo"):
        files[str(path.relative_to(CLONE))] = path.read_bytes()
    return files | {"pyproject.toml": f'[project]\nname = "tablehand"\nversion = "{version}"\n'}


class Pi:
    def __init__(self, root, environment):
        self.root, self.boot, self.port = root, root / "boot/firmware", free_port()
        self.environment = {**os.environ, **environment, "TABLEHAND_ROOT": str(root)}
        write(self.boot / "config.txt", "")
        self.table_listens_on(self.port)
        write(root / "proc/net/route", ONLINE)
        write(self.boot / "user-data", "#cloud-config\nhostname: tablehand\n")
        self.stand_in("nmcli", "exit 8")  # as when NetworkManager is not running
        for name in ("systemctl", "systemd-run", "nm-online"):
            self.stand_in(name, f'echo "$*" >>"{root.parent}/{name}.log"')
        self.stand_in("sync", ":")  # the real one would flush this whole machine

    def table_listens_on(self, port):
        """What a table with another port has in its settings, and leaves in its data folder."""
        (self.root / SETTINGS).parent.mkdir(parents=True, exist_ok=True)
        (self.root / SETTINGS).write_text(f"# Zoë\n[Web]\nPort = {port}\n", encoding="utf-16")
        write(self.root / "var/lib/tablehand/running.json", f'{{"url": "http://127.0.0.1:{port}"}}')

    def stand_in(self, name, script):
        with_program(self.root.parent, name, script)

    def calls(self, name):
        log = self.root.parent / f"{name}.log"
        return log.read_text().splitlines() if log.exists() else []

    def put_zip(self, name, files, folder="tablehand-main/"):
        with zipfile.ZipFile(self.boot / name, "w") as archive:
            for path, text in files.items():
                archive.writestr(folder + path, text)

    def put_folder(self, name, files):
        for path, text in files.items():
            write(self.boot / name / path, text)

    @property
    def note(self):
        return (self.boot / "tablehand-status.txt").read_text()

    def run(self, folder, *command, **environment):
        return subprocess.run(
            [sys.executable, "-Bc", JUMPING_CLOCK, *command],
            cwd=self.root / folder,
            env=self.environment | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
            start_new_session=True,
        )
