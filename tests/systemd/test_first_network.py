"""A first install with no network. Each test has its own, with the hotspot's addresses.

The page and the Wi-Fi's code are the real ones. `make box` adds NetworkManager and radios.
"""

import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

from tests.fakes import nmcli
from tests.fakes.air import HOME, Air, router
from tests.fakes.networks import CABLE, HOTSPOT, PORTAL, own_network
from tests.running import wait_for
from tests.systemd.card import ONLINE, Pi, source
from tests.systemd.installing import CLONE, write

pytestmark = pytest.mark.slow
# Real time, but a hundred times as fast.
QUICK_CLOCK = """
import runpy, subprocess, threading, time
sleep, monotonic = time.sleep, time.monotonic
time.sleep, time.monotonic = lambda seconds: sleep(seconds / 100), lambda: monotonic() * 100
runpy.run_module("updater.first_install", run_name="__main__")
"""
KERNEL_LINE = "console=tty1 rootwait ds=nocloud;i=rpi-imager-1"


@pytest.fixture
def air(tmp_path):
    """Imager was given a password that the router does not have."""
    air = Air(tmp_path / "air.json")
    air.change(active=None, routers=[router(b"Home", "the-right-one"), router(b"<i>Gran")])
    return air


@pytest.fixture
def pi(root, offline, air):
    pi = Pi(root, offline | {"NMCLI_STATE": str(air.path), "PYTHON": "needs-the-internet"})
    (root / "var/lib/tablehand/running.json").unlink()
    write(root / "proc/net/route", "")
    write(pi.boot / "cmdline.txt", KERNEL_LINE)
    pi.put_zip("tablehand.zip", source("2.1.0"))
    pi.stand_in("nmcli", f'exec {sys.executable} -IS {nmcli.__file__} "$@"')
    online = '[ -s "$TABLEHAND_ROOT/proc/net/route" ] && exec stand-in-python "$@"'
    pi.stand_in("needs-the-internet", f"{online}; echo Temporary failure in name resolution; false")
    return pi


@contextmanager
def switched_on(pi):
    with own_network() as network:
        command = [*network.inside, sys.executable, "-Bc", QUICK_CLOCK]
        options = {"cwd": CLONE / "systemd", "env": pi.environment, "stdout": subprocess.DEVNULL}
        with subprocess.Popen(command, **options) as process:
            try:
                wait_for(lambda: "not installed yet" in network.get(f"http://{CABLE}/"), 60)
                yield network
            finally:
                process.kill()


def test_a_wrong_password_is_put_right_over_the_hotspot(pi, air):
    with switched_on(pi) as network:
        wait_for(lambda: "could not join Home.\nIt did not let the table in" in pi.note)
        assert air.in_use()["mode"] == "ap"
        page = network.get(f"http://{HOTSPOT}/", "-H", "Accept-Language: it, DE-at;q=0.8, en;q=0.5")
        assert 'lang="de"' in page and "Prüfe das Passwort" in page and "&lt;i&gt;Gran" in page
        key = re.search(r'name="key" value="(\w+)"', page)[1]

        def send(address, **form):
            return network.get(f"http://{address}/", "--data", urlencode(form))

        right = {"ssid": b"Home".hex(), "password": "the-right-one"}
        assert "<form" not in network.get(f"http://{CABLE}/")
        assert " 403 " in send(CABLE, key=key, **right)
        assert "fill this in again" in send(HOTSPOT, key="from another site", **right)
        assert "8 to 63 characters" in send(HOTSPOT, key=key, ssid=right["ssid"], password="short")
        assert " 413 " in send(HOTSPOT, key=key, name="x" * 3000)
        assert air.in_use()["mode"] == "ap"

        assert " 303 " in send(HOTSPOT, key=key, **right)
        wait_for(lambda: HOME not in air["profiles"])
        assert (air.in_use()["psk"], air.in_use()["on_card"]) == ("the-right-one", True)
        write(pi.root / "proc/net/route", ONLINE)
        wait_for(lambda: "is ready" in pi.note, 60)
    assert ".local/setup" in pi.note and "the-right-one" not in pi.note


def test_only_the_hotspot_answers_for_other_names(pi):
    with switched_on(pi) as network:
        probe = ("-H", "Host: connectivitycheck.gstatic.com")
        assert f"Location: http://{HOTSPOT}/" in network.get(
            f"http://{PORTAL}/generate_204", *probe
        )
        assert " 403 " in network.get(f"http://{CABLE}/generate_204", *probe)
        assert " 503 " in network.get(f"http://{CABLE}:8080/healthz", "-H", "Host: tablehand.local")


@pytest.mark.parametrize(
    ("kernel", "security", "is_cured"),
    [("6.18.50", "WPA2 WPA3", True), ("6.12.47", "WPA2 WPA3", False), ("6.18.50", "WPA2", False)],
)
def test_the_cure_needs_its_kernel_and_a_failed_join_to_its_kind_of_router(
    pi, air, kernel, security, is_cured
):
    air.change(routers=[router(b"Home", "the-right-one", security)])
    (pi.root / "sys/module/brcmfmac").mkdir(parents=True)
    pi.stand_in("uname", f"echo {kernel}+rpt-rpi-v8")
    cure = pi.root / "etc/kernel/postinst.d/tablehand-wifi-cure"
    log = f'echo "$*" >>{pi.root.parent}/systemctl.log'
    pi.stand_in("systemctl", f"{log}; case $* in start*wifi-cure*) {cure} ;; esac")
    with switched_on(pi):
        wait_for(lambda: ("known fault" if is_cured else "Check the password") in pi.note)
    cured = f"{KERNEL_LINE} brcmfmac.feature_disable=0x2282000\n"
    assert (pi.boot / "cmdline.txt").read_text() == (cured if is_cured else KERNEL_LINE)
    assert ("reboot" in pi.calls("systemctl")) == is_cured

    for installed, stays in (("6.18.60+rpt-rpi-v8", is_cured), ("6.19.1+rpt-rpi-v8", False)):
        subprocess.run([cure, installed, "/boot/vmlinuz"], env=pi.environment, check=True)
        assert ("brcmfmac" in (pi.boot / "cmdline.txt").read_text()) == stays
    assert (pi.boot / "cmdline.txt").read_text().strip() == KERNEL_LINE
