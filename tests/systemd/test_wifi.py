"""The home Wi-Fi on Trixie, where netplan holds it."""

import configparser
import os
import subprocess

import pytest

from tests.fakes.pi import with_program
from tests.systemd.installing import KEEP_WIFI, contents, install, write

pytestmark = pytest.mark.slow

HOME, SCHOOL = "0b0e2c54-7c1d-3f6a-9a55-2f3c1d1e8a01", "5d1f0c1e-11aa-4c0b-8d52-7e6b2a9c4f02"
KEPT = "etc/NetworkManager/system-connections"


def save_network(root, uuid, name, password="horses-and-hay"):
    """Returns the profile, which is named and laid out as netplan 0.106 does it."""
    profile = (
        f"[connection]\nid=netplan-wlan0-{name}\ntype=wifi\nuuid={uuid}\n\n"
        f"[wifi]\nssid={name}\nmode=infrastructure\n\n"
        f"[wifi-security]\nkey-mgmt=wpa-psk\npsk={password}\n"
    )
    write(root / f"etc/netplan/90-NM-{uuid}.yaml", f"network:\n  version: 2\n  # {name}\n")
    file = f"netplan-wlan0-{name.replace(' ', '%20')}.nmconnection"
    write(root / "run/NetworkManager/system-connections" / file, profile)
    return profile


def kept(root):
    return sorted(path.read_text() for path in (root / KEPT).glob("*"))


def in_netplan(root):
    return sorted(path.name for path in root.glob("etc/netplan/*.yaml"))


def connection_comes_up(root, **environment):
    env = os.environ | {"TABLEHAND_ROOT": str(root), **environment}
    return subprocess.run([root / KEEP_WIFI, "wlan0", "up"], env=env, timeout=30).returncode


def test_the_wifi_moves_to_where_a_power_cut_cannot_erase_it(root, offline):
    home = save_network(root, HOME, "Our Home")
    write(root / f"etc/netplan/90-NM-{SCHOOL}.yaml", "")  # an earlier cut has emptied this one
    write(root / "etc/netplan/10-my-own.yaml", "network: {}")
    install(root, **offline)
    assert (kept(root), in_netplan(root)) == ([home], ["10-my-own.yaml"])
    # NetworkManager ignores a profile that others can read.
    assert [path.stat().st_mode & 0o777 for path in (root / KEPT).iterdir()] == [0o600]

    first = contents(root)
    install(root, **offline)
    assert contents(root) == first
    install(root, "--uninstall", **offline)
    assert kept(root) == [home] and not (root / KEEP_WIFI).exists()


def test_a_network_that_is_added_or_changed_later_moves_too(root, offline):
    save_network(root, HOME, "Our Home")
    install(root, **offline)
    now = [save_network(root, HOME, "Our Home", "new-password"), save_network(root, SCHOOL, "Zoo")]
    assert connection_comes_up(root) == 0
    assert (kept(root), in_netplan(root)) == (now, [])


def test_netplans_file_stays_until_the_copy_is_on_the_card(root, offline, tmp_path):
    install(root, **offline)
    save_network(root, HOME, "Our Home")
    assert connection_comes_up(root, **with_program(tmp_path, "sync", "exit 1")) == 1
    assert in_netplan(root) == [f"90-NM-{HOME}.yaml"]


def test_the_only_copy_of_a_network_is_left_alone(root, offline):
    write(root / f"etc/netplan/90-NM-{HOME}.yaml", "network:\n  version: 2\n")
    assert "could still erase the saved Wi-Fi" in install(root, **offline)
    assert in_netplan(root) == [f"90-NM-{HOME}.yaml"]


def test_the_radio_stays_awake_from_now_on(root, offline):
    assert "iw dev wlan0 set power_save off" in install(root, **offline)
    settings = configparser.ConfigParser()
    settings.read(root.glob("etc/NetworkManager/conf.d/*.conf"))
    assert settings["connection"]["wifi.powersave"] == "2"
