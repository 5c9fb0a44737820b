import configparser
import os
import re
import subprocess

import pytest

from tests.fakes.pi import with_program
from tests.systemd.installing import CLONE, contents, install

pytestmark = pytest.mark.slow

PROFILE = "etc/NetworkManager/system-connections/tablehand-hotspot.nmconnection"
TIMER = "etc/systemd/system/timers.target.wants/tablehand-rejoin-wifi.timer"
NMCLI = r"""
case "$*" in
  *--active) printf 'lo\n%s\n' "$ACTIVE" ;;
  *NAME,AUTOCONNECT*) printf '%s\n' home:yes "${HOTSPOT-tablehand-hotspot:yes}" ;;
  *GENERAL.STATE*) echo "${STATE:-100 (connected)}" ;;
  *AUTOCONNECT*) printf '%s\n' ours:802-11-wireless:yes wire:802-3-ethernet:yes $KNOWN ;;
  *mode*ours) echo ap ;;
  *mode*) echo infrastructure ;;
  *) for word; do case $last in id | uuid) name=$word ;; esac; last=$word; done
     case "$*" in *down*) echo "down $name" ;; *) echo "up $name" ;; esac
     [ "$name" = tablehand-hotspot ] || [ "$name" = "$IN_REACH" ] ;;
esac
"""


def profile(root):
    parser = configparser.ConfigParser()
    parser.read_string((root / PROFILE).read_text())
    return parser


def test_the_hotspot_is_made_once_kept_by_an_upgrade_and_removed(root, offline, tmp_path):
    install(root, **offline)
    assert not [name for name in contents(root) if re.search("hotspot|rejoin", name)]

    said = install(root, "--hotspot", **offline)
    security = profile(root)["wifi-security"]
    assert re.fullmatch(r"[a-z2-9]{12}", security["psk"])
    assert security["psk"] in said and "http://10.42.0.1\n" in said
    assert (security["pmf"], profile(root)["wifi"]["mode"]) == ("1", "ap")
    assert profile(root)["connection"].getint("autoconnect-priority") < 0
    assert (root / PROFILE).stat().st_mode & 0o777 == 0o600
    assert (root / TIMER).is_symlink()
    unit = (root / "etc/systemd/system/tablehand-rejoin-wifi.service").read_text()
    assert (root / re.search(r"ExecStart=\S+ /(.*)", unit)[1]).is_file()

    first = contents(root)
    for options in ([], ["--hotspot"]):
        assert security["psk"] in install(root, *options, **offline)
        assert contents(root) == first

    (other := tmp_path / "other").mkdir()
    assert security["psk"] not in install(other, "--hotspot", **offline)

    install(root, "--uninstall", **offline)
    assert not [name for name in contents(root) if re.search("hotspot|rejoin", name)]


@pytest.mark.parametrize(
    ("situation", "steps"),
    [
        ({"IN_REACH": "home"}, ["up home"]),
        ({}, ["up home", "up school", "up tablehand-hotspot"]),
        ({"PHONES": "Station 02:00:00:00:01:00 (on wlan0)"}, []),
        ({"ACTIVE": "home"}, []),
        ({"KNOWN": "home:802-11-wireless:no"}, []),
        ({"ACTIVE": "", "STATE": "30 (disconnected)"}, ["up tablehand-hotspot"]),
        ({"ACTIVE": "", "STATE": "30 (disconnected)", "HOTSPOT": ""}, []),
    ],
    ids=[
        "home is back",
        "still away",
        "a phone is on it",
        "at home",
        "no other network",
        "home has gone",
        "the hotspot was deleted",
    ],
)
def test_an_unused_hotspot_gives_way_to_a_home_network(tmp_path, situation, steps):
    """It is never taken down, after which NetworkManager would not open it by itself again."""
    with_program(tmp_path, "iw", 'printf %s "$PHONES"')
    env = os.environ | with_program(tmp_path, "nmcli", NMCLI)
    env |= {"ACTIVE": "tablehand-hotspot"}
    env |= {"KNOWN": "home:802-11-wireless:yes school:802-11-wireless:yes", **situation}
    script = CLONE / "systemd/rejoin-wifi.sh"
    assert subprocess.check_output([script], env=env, text=True, timeout=30).splitlines() == steps
