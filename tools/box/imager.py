"""A card as Raspberry Pi Imager 2.0.9 writes it, and the habits of Pi OS at its first start.

The seed has the keys of Imager's customization_generator.cpp and downloadthread.cpp.
"""

import hashlib
from pathlib import Path

from tools.box import boot_drive, host, layers, wifi_radios

HOME = wifi_radios.Network(b"Our Home", "horses-and-hay")
INSTANCE = "rpi-imager-1798900000000"
SETTINGS = """#cloud-config
manage_resolv_conf: false
hostname: tablehand
manage_etc_hosts: true
packages: [avahi-daemon]
apt:
  preserve_sources_list: true
  conf: 'Acquire { Check-Date "false"; };'
timezone: Etc/UTC
keyboard: {model: pc105, layout: gb}
"""
USER = """user: {name: builder, shell: /bin/bash, lock_passwd: false, passwd: "!", sudo: null}
"""
WITHOUT_WIFI = """runcmd:
- [rfkill, unblock, wifi]
- [sh, -c, 'for f in /var/lib/systemd/rfkill/*:wlan; do echo 0 > "$f"; done']
"""
WIFI = """network:
  version: 2
  ethernets:
    eth0: {{dhcp4: true, dhcp6: true, optional: true}}
  wifis:
    wlan0:
      dhcp4: true
      regulatory-domain: GB
      access-points:
        "{name}": {{password: "{key}"}}
      optional: true
"""
RADIO_STATE = "var/lib/NetworkManager/NetworkManager.state"
OF_PI_OS = {
    "etc/hostname": "raspberrypi\n",
    "usr/lib/netplan/00-network-manager-all.yaml": "network: {renderer: NetworkManager}\n",
    RADIO_STATE: "[main]\nWirelessEnabled=false\n",
    # The real one is a dialog, which cloud-init does away with if Imager has named a user.
    "etc/systemd/system/userconfig.service": (
        "[Unit]\nAfter=systemd-user-sessions.service\n[Service]\nType=oneshot\n"
        "ExecStart=sh -c 'id builder || sleep infinity'\n[Install]\nWantedBy=multi-user.target\n"
    ),
    "etc/box-radios/router1": wifi_radios.router_settings(1, HOME),
    # Switching the box's radio off silences the router too, since they share a kernel.
    "etc/systemd/system/box-router.service": (
        "[Unit]\nAfter=NetworkManager.service\n[Service]\nRemainAfterExit=yes\n"
        f"ExecCondition=grep -q =false /{RADIO_STATE}\nExecStart=sh /etc/box-radios/restart\n"
        "[Install]\nWantedBy=multi-user.target\n"
    ),
    "etc/box-radios/restart": f"""
        while grep -q WirelessEnabled=false /{RADIO_STATE}; do sleep 2; done
        kill $(cat /run/router1); sleep 5
        ip netns exec radio1 hostapd -B -P /run/router1 /etc/box-radios/router1
    """,
    # pip's one source is a server beside the router.
    "etc/pip.conf": "[global]\nno-index = true\nretries = 0\nfind-links = http://192.168.1.1/\n"
    "trusted-host = 192.168.1.1\n",
    "etc/systemd/system/box-radios.service.d/wheels.conf": (
        "[Service]\nExecStart=ip netns exec radio1 busybox httpd -h /srv/wheels\n"
        "ExecStart=sh -c '[ ! -e /boot/firmware/cable ] || "
        "{ ip link add cable type veth peer name socket netns radio1; "
        "ip -n radio1 address add 192.168.9.1/24 dev socket; ip -n radio1 link set socket up; "
        "ip address add 192.168.9.2/24 dev cable; "
        "ip link set cable up; ip route add default via 192.168.9.1; }'\n"
    ),
}


def layer():
    sources = [Path(__file__), *wifi_radios.FILES.values()]
    return layers.layer("imager", layers.unused_card(), sources, _build)


def _build(root):
    wifi_radios.add(root)
    for name, text in OF_PI_OS.items():
        host.write(root / name, text)
    wheels = sorted(path.name for path in (root / "srv/wheels").iterdir())
    host.write(root / "srv/wheels/index.html", "".join(f'<a href="{one}"></a>' for one in wheels))
    host.run("systemctl", f"--root={root}", "enable", "userconfig.service", "box-router.service")


def write_card(card, has_user, wifi_password=None):
    """With no Wi-Fi, a cable leads to the router."""
    files = {"meta-data": f"instance-id: {INSTANCE}\n", "user-data": SETTINGS + USER * has_user}
    kernel_line = boot_drive.FROM_PI_OS["cmdline.txt"].strip()
    files["cmdline.txt"] = f"{kernel_line} cfg80211.ieee80211_regdom=GB ds=nocloud;i={INSTANCE}"
    if wifi_password:
        key = hashlib.pbkdf2_hmac("sha1", wifi_password.encode(), HOME.ssid, 4096, 32).hex()
        files["network-config"] = WIFI.format(name=HOME.ssid.decode(), key=key)
    else:
        files |= {"user-data": files["user-data"] + WITHOUT_WIFI, "cable": ""}
    for name, text in files.items():
        boot_drive.put(card, name, text.encode())
