"""Installs from two files on the boot drive, with no login, and times the starts that follow."""

import io
import re
import time
import zipfile
from http.client import HTTPConnection, HTTPException

from tools.box import boot_drive, host, imager, layers
from tools.box.page import wait_for
from tools.box.start_times import start_times
from tools.box.wifi_radios import Network, Phone, follow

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


def by_cable(box):
    """Imager was given a user and no Wi-Fi. The plug is pulled on the way."""
    imager.write_card(box.card, has_user=True)
    _copy_the_two_files(box)
    box.power_up()
    _watch(box, lambda news: "Step 3" in news, 1200)
    time.sleep(20)  # so that part of the program is written
    box.cut_power()
    assert "it had not finished" in boot_drive.read(box.card, NOTE)

    box.power_up()
    hotspot = _see_it_through(box)
    # Only now is the shell used, to look.
    box.shell("id builder")
    assert imager.INSTANCE in box.shell("cat /var/lib/cloud/data/instance-id /proc/cmdline")
    assert box.shell("systemctl show --value -p ActiveState cloud-init-local") == "inactive"
    follow(box, phone := Phone(box), hotspot)
    assert all("<b>10.42.0.1</b>" in page for page in phone.probe())
    return start_times(box)


def with_a_wrong_password_and_no_user(box):
    """The parent reads the hotspot's password off the card, and puts the Wi-Fi right by phone."""
    imager.write_card(box.card, has_user=False, wifi_password="not-the-password")
    _copy_the_two_files(box)
    box.power_up()
    _watch(box, lambda news: "not installed yet" in news, 1200, may_fail=True)
    time.sleep(10)  # the note comes just after the page
    box.cut_power()
    note = boot_drive.read(box.card, NOTE)
    assert "could not join Our Home" in note and "Prüfe das Passwort" in note, note

    box.power_up()
    _watch(box, lambda news: "not installed yet" in news, 1200, may_fail=True)
    assert "<form" not in box.plain_page.request("/"), "the form is open beyond the hotspot"
    follow(box, phone := Phone(box), _hotspot_in(note))
    pages = phone.probe()
    assert all("<form" in page for page in pages), pages
    key = re.search(r'name="key" value="(\w+)"', pages[0])[1]
    phone.send("/", {"key": key, "name": imager.HOME.ssid, "password": imager.HOME.password})
    follow(box, phone, imager.HOME)
    assert phone.is_refused_under_another_name()
    _see_it_through(box, may_fail=True)
    follow(box, phone, imager.HOME)
    assert box.shell("systemctl show --value -p ActiveState userconfig") == "activating"


def starts(box):
    """Compares a later start with one that still runs cloud-init, as after an install by ssh."""
    if not box.is_on:
        by_cable(box)
    after = start_times(box)
    box.shell("rm /etc/cloud/cloud-init.disabled && sync")
    box.switch_on()
    return f"with cloud-init: {start_times(box)}; without: {after}"


def _copy_the_two_files(box):
    vendor_data = (host.REPOSITORY / "vendor-data").read_bytes()
    boot_drive.put(box.card, "vendor-data", vendor_data.replace(b"\n", b"\r\n"))
    boot_drive.put(box.card, "tablehand-main (1).zip", zipped(working_tree()))
    boot_drive.put(box.card, "._tablehand-main (1).zip", MAC_FILE)


def _see_it_through(box, may_fail=False):
    """Waits for the restart at the end, and for the set-up after it. Returns the hotspot."""
    console = box.folder / "console.log"
    _watch(box, lambda _: b"reboot: Restarting" in console.read_bytes()[-300:], 2400, may_fail)
    box.cut_power()  # the emulated board cannot restart itself
    note = boot_drive.read(box.card, NOTE)
    assert "is ready" in note and "http://tablehand.local/setup" in note, note
    assert "dtparam=spi=on" in boot_drive.read(box.card, "config.txt").split()
    box.switch_on()
    assert "Set it up" in box.plain_page.request("/")
    return _hotspot_in(note)


def _hotspot_in(note):
    return Network(b"Tablehand", re.search(r"password: (\S+)", note)[1])


def _watch(box, is_done, seconds, may_fail=False):
    """Follows the progress page as a phone would, and prints each change."""
    shown, began = "", time.monotonic()

    def look():
        nonlocal shown
        if (news := _news(box.plain_page.port)) and news != shown:
            shown = news
            print(
                f"  {time.monotonic() - began:4.0f} s  {' '.join(news.split())[-150:]}", flush=True
            )
        assert may_fail or "not installed yet" not in news, news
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
