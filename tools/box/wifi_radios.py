"""The radios round the emulated Pi: two routers and a phone, made by the kernel's mac80211_hwsim.

Each has a network namespace of its own inside the emulated machine, so it reaches the table only
over the air. NetworkManager has just `wlan0` and the cable.
"""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from tools.box import host
from tools.box.page import wait_for

FILES = {
    "etc/NetworkManager/conf.d/box-radios.conf": (
        "[keyfile]\nunmanaged-devices=except:interface-name:wlan0,except:interface-name:usb0\n"
    ),
    # The rule before this one gives every new device the cable's address.
    "etc/udev/rules.d/91-box-radios.rules": (
        'SUBSYSTEM=="net", KERNEL=="wlan*|hwsim*|cable", RUN=""\n'
    ),
    # A router that was on before a power cut is on again before the box looks for it.
    "etc/systemd/system/box-radios.service": (
        "[Unit]\nBefore=NetworkManager.service\n[Service]\nType=oneshot\nRemainAfterExit=yes\n"
        "ExecStart=/bin/sh -e /etc/box-radios/start\n[Install]\nWantedBy=multi-user.target\n"
    ),
    "etc/box-radios/start": """
        modprobe mac80211_hwsim radios=4 support_p2p_device=0
        for number in 1 2 3; do
          ip netns add radio$number
          iw phy phy$number set netns name radio$number
        done
        for number in 1 2; do
          ip -n radio$number address add 192.168.$number.1/24 dev wlan$number
          ip netns exec radio$number dnsmasq --port=0 --no-ping --leasefile-ro --pid-file \\
            --dhcp-authoritative --dhcp-range=192.168.$number.10,192.168.$number.99
          file=/etc/box-radios/router$number
          [ ! -e $file ] || ip netns exec radio$number hostapd -B -P /run/router$number $file
        done
    """,
    "etc/box-radios/take-address": (
        '#!/bin/sh\n[ "$1" = bound ] || exit 0\nbusybox ifconfig wlan3 "$ip" netmask "$subnet"\n'
        'ip route replace default via "$router"\n'
    ),
    # `ip netns exec` shows the phone this file in place of the box's own.
    "etc/netns/radio3/resolv.conf": "nameserver 10.42.0.1\n",
}
PROBES = (
    "http://captive.apple.com/hotspot-detect.html",
    "http://connectivitycheck.gstatic.com/generate_204",
)


class Network(NamedTuple):
    ssid: bytes
    password: str = ""
    hidden: bool = False
    key_management: str = "WPA-PSK"  # or SAE, which is WPA3, or both


def add(root):
    for name, text in FILES.items():
        host.write(root / name, text)
    (root / "etc/box-radios/take-address").chmod(0o755)
    host.run("systemctl", f"--root={root}", "enable", "box-radios.service")


def _stop(box, name):
    box.shell(
        f"[ ! -e /run/{name} ] || {{ kill $(cat /run/{name}); "
        f"while [ -e /run/{name} ]; do sleep 1; done; }}"
    )


def switch_router_off(box, number):
    _stop(box, f"router{number}")
    box.shell(f"rm -f /etc/box-radios/router{number}")


def router_settings(number, network):
    lines = [f"interface=wlan{number}", "hw_mode=g", "channel=1", f"ssid2={network.ssid.hex()}"]
    lines += [f"ignore_broadcast_ssid={network.hidden:d}"]
    if network.password:
        lines += ["wpa=2", "rsn_pairwise=CCMP", f"wpa_passphrase={network.password}"]
        protection = {"WPA-PSK": 0, "SAE": 2}.get(network.key_management, 1)
        lines += [f"wpa_key_mgmt={network.key_management}", f"ieee80211w={protection}"]
    return "\n".join(lines) + "\n"


def switch_router_on(box, number, network):
    switch_router_off(box, number)
    settings = f"/etc/box-radios/router{number}"
    box.write(settings, router_settings(number, network))
    box.shell(
        f"ip netns exec radio{number} hostapd -B -P /run/router{number} {settings} >/dev/null"
    )


class Phone:
    def __init__(self, box):
        self._box, self._table = box, None

    def leave(self):
        _stop(self._box, "phone")

    def join(self, network, table_address):
        """Joins a network, and checks that the page opens from there."""
        self.leave()
        key = "key_mgmt=NONE"
        if network.password:
            key = f"key_mgmt={network.key_management}\nieee80211w=1\n"
            key += f'psk="{network.password}"'
        settings = f"network={{\nssid={network.ssid.hex()}\nscan_ssid=1\n"
        self._box.write("/run/phone.conf", f"{settings}{key}\n}}\n")
        self._run("wpa_supplicant -B -P /run/phone -i wlan3 -c /run/phone.conf >/dev/null")
        wait_for(lambda: "Connected" in self._run("iw dev wlan3 link"), "the phone", 180, pause=2)
        self._run("busybox udhcpc -nq -t 30 -i wlan3 -s /etc/box-radios/take-address")
        self._table = f"http://{table_address}"
        self.open("/")

    def probe(self):
        """The pages to which an iPhone's and an Android phone's looks for the internet lead."""
        assert "203.0.113.1" in self._run("busybox nslookup -type=a captive.apple.com")
        return [self._run(f"busybox wget -q -O - -T 120 {address}") for address in PROBES]

    def is_refused_under_another_name(self):
        said = self._run(f"{self._wget('/')} --header 'Host: captive.apple.com' || true")
        return " 403 " in said

    def open(self, path):
        return self._run(self._wget(path))

    def send(self, path, form):
        self._box.write("/run/phone.form", urlencode(form))
        # This wget fails after a redirect, since it posts the form there too.
        said = self._run(f"{self._wget(path)} -S --post-file /run/phone.form || true")
        assert "303 SEE OTHER" in said.upper(), said

    def _wget(self, path):
        cookie = f"Cookie: {self._box.page.cookie}"
        return f"busybox wget -q -O - -T 120 --header '{cookie}' '{self._table}{path}'"

    def _run(self, command):
        return self._box.shell(f"ip netns exec radio3 {command}")


def network_in_use(box):
    """The name that the kernel gives, with each odd byte as an escape."""
    listing = box.shell("iw dev wlan0 link; iw dev wlan0 info")
    found = re.search(r"(?m)^\s*(?:ssid|SSID:) (.*)$", listing)
    return found and found[1].encode().decode("unicode_escape").encode("latin-1")


def follow(box, phone, network):
    """Waits until the box is on this network, and opens the page from the phone there."""

    def address():
        if network_in_use(box) == network.ssid:
            return re.search(r"inet ([\d.]+)", box.shell("ip -4 address show wlan0"))
        return None

    phone.join(network, wait_for(address, f"the box on {network.ssid}", 400, pause=3)[1])
