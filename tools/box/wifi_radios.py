"""The radios round the emulated Pi: two routers and a phone, made by the kernel's mac80211_hwsim.

Each has a network namespace of its own inside the emulated machine, so it reaches the table only
over the air. NetworkManager has just `wlan0`.
"""

import base64
from typing import NamedTuple
from urllib.parse import urlencode

from tools.box.page import wait_for

FILES = {
    "etc/cloud/cloud-init.disabled": "",
    "etc/NetworkManager/conf.d/box-radios.conf": (
        "[keyfile]\nunmanaged-devices=except:interface-name:wlan0\n"
    ),
    # The rule before this one gives every new device the cable's address.
    "etc/udev/rules.d/91-box-radios.rules": 'SUBSYSTEM=="net", KERNEL=="wlan*|hwsim*", RUN=""\n',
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
        '#!/bin/sh\n[ "$1" != bound ] || busybox ifconfig wlan3 "$ip" netmask "$subnet"\n'
    ),
}


class Network(NamedTuple):
    ssid: bytes
    password: str = ""
    hidden: bool = False
    wpa3: bool = False


def write(box, path, text):
    box.shell(f"echo {base64.b64encode(text.encode()).decode()} | base64 -d >{path}; sync")


def _stop(box, name):
    box.shell(
        f"[ ! -e /run/{name} ] || {{ kill $(cat /run/{name}); "
        f"while [ -e /run/{name} ]; do sleep 1; done; }}"
    )


def switch_router_off(box, number):
    _stop(box, f"router{number}")
    box.shell(f"rm -f /etc/box-radios/router{number}")


def switch_router_on(box, number, network):
    switch_router_off(box, number)
    lines = [f"interface=wlan{number}", "hw_mode=g", "channel=1", f"ssid2={network.ssid.hex()}"]
    lines += [f"ignore_broadcast_ssid={network.hidden:d}"]
    if network.password:
        lines += ["wpa=2", "rsn_pairwise=CCMP", f"wpa_passphrase={network.password}"]
        lines += ["wpa_key_mgmt=SAE", "ieee80211w=2"] if network.wpa3 else ["wpa_key_mgmt=WPA-PSK"]
    settings = f"/etc/box-radios/router{number}"
    write(box, settings, "\n".join(lines) + "\n")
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
            key = f"key_mgmt={'SAE' if network.wpa3 else 'WPA-PSK'}\nieee80211w=1\n"
            key += f'psk="{network.password}"'
        settings = f"network={{\nssid={network.ssid.hex()}\nscan_ssid=1\n"
        write(self._box, "/run/phone.conf", f"{settings}{key}\n}}\n")
        self._run("wpa_supplicant -B -P /run/phone -i wlan3 -c /run/phone.conf >/dev/null")
        wait_for(lambda: "Connected" in self._run("iw dev wlan3 link"), "the phone", 180, pause=2)
        self._run("busybox udhcpc -nq -t 30 -i wlan3 -s /etc/box-radios/take-address")
        self._table = f"http://{table_address}:8080"
        self.open("/healthz")

    def open(self, path):
        return self._run(self._wget(path))

    def send(self, path, form):
        write(self._box, "/run/phone.form", urlencode(form))
        # This wget fails after a redirect, since it posts the form there too.
        said = self._run(f"{self._wget(path)} -S --post-file /run/phone.form || true")
        assert "303 SEE OTHER" in said, said

    def _wget(self, path):
        cookie = f"Cookie: {self._box.page.cookie}"
        return f"busybox wget -q -O - -T 120 --header '{cookie}' '{self._table}{path}'"

    def _run(self, command):
        return self._box.shell(f"ip netns exec radio3 {command}")
