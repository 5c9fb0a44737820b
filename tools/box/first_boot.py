"""Installs from two files on the boot drive, with no login, and times the starts that follow."""

import io
import re
import time
import zipfile
from http.client import HTTPConnection, HTTPException

from tools.box import boot_drive, host, layers
from tools.box.page import wait_for

NOTE = "tablehand-status.txt"
MAC_FILE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X"


def zipped(files):
    """A ZIP of files by name, in one folder, as a code host makes it."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(f"tablehand-main/{name}", data)
    return content.getvalue()


def working_tree():
    return {name: (host.REPOSITORY / name).read_bytes() for name in layers.checkout()}


def first_boot(box):
    vendor_data = (host.REPOSITORY / "vendor-data").read_bytes()
    boot_drive.put(box.card, "vendor-data", vendor_data.replace(b"\n", b"\r\n"))
    boot_drive.put(box.card, "tablehand-main (1).zip", zipped(working_tree()))
    boot_drive.put(box.card, "._tablehand-main (1).zip", MAC_FILE)
    box.power_up()
    _watch(box, lambda news: "Step 3" in news, 1200)
    time.sleep(20)  # so that part of the program is written
    box.cut_power()
    assert "it had not finished" in boot_drive.read(box.card, NOTE)

    box.power_up()
    console = box.folder / "console.log"
    _watch(box, lambda _: b"reboot: Restarting" in console.read_bytes()[-300:], 3600)
    box.cut_power()  # the emulated board cannot restart itself
    note = boot_drive.read(box.card, NOTE)
    assert "is ready" in note and "http://tablehand.local:8080/setup" in note, note
    assert "dtparam=spi=on" in boot_drive.read(box.card, "config.txt").split()

    box.switch_on()
    assert "Set it up" in box.page.request("/")
    box.page.request("/setup")
    # Only now is the shell used, to look.
    password = re.search(r"password +(\S+)", note)[1]
    assert f"psk={password}" in box.shell("cat /etc/NetworkManager/system-connections/*hotspot*")
    box.shell("id builder && test -e /var/log/imager-runcmd")
    assert "DataSourceNoCloud" in box.shell("cat /var/lib/cloud/instance/datasource")
    assert box.shell("systemctl show --value -p ActiveState cloud-init-local") == "inactive"
    return start_times(box)


def starts(box):
    """Compares a later start with one that still runs cloud-init, as after an install by ssh."""
    if not box.is_on:
        first_boot(box)
    after = start_times(box)
    box.shell("rm /etc/cloud/cloud-init.disabled && sync")
    box.switch_on()
    return f"with cloud-init: {start_times(box)}; without: {after}"


def start_times(box):
    def reached(unit):
        show = f"systemctl show --value -p ActiveEnterTimestampMonotonic {unit}"
        return wait_for(lambda: int(box.shell(show)), unit) / 1e6

    basic, ready = reached("basic.target"), reached("tablehand.service")
    return f"ready after {ready:.0f} s, {ready / basic:.2f} times basic.target's {basic:.0f} s"


def _watch(box, is_done, seconds):
    """Follows the progress page as a phone would, and prints each change."""
    shown, began = "", time.monotonic()

    def look():
        nonlocal shown
        if (news := _news(box.page.port)) and news != shown:
            shown = news
            print(f"  {time.monotonic() - began:4.0f} s  {news.splitlines()[-1]}", flush=True)
        assert "not installed yet" not in news, news
        return is_done(news)

    wait_for(look, "the install", seconds, pause=5)


def _news(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("GET", "/healthz")
        found = re.search(r'(?s)id="news".*?>(.*?)</p>', connection.getresponse().read().decode())
        return found[1] if found else ""
    except (OSError, HTTPException):
        return ""
    finally:
        connection.close()
