"""The state that the stand-in for nmcli works on."""

import json

HOME, HOTSPOT = "0b0e2c54-7c1d-3f6a-9a55-2f3c1d1e8a01", "6c1f6b0e-3a52-4d0b-9b53-7ab1e4a2d008"


def router(ssid, password="", security="WPA2", signal=70, hidden=False, gives_addresses=True):
    return {
        **{"ssid": ssid.hex(), "password": password, "security": security, "signal": signal},
        **{"hidden": hidden, "gives_addresses": gives_addresses},
    }


def profile(ssid, password, mode="infrastructure"):
    return {
        **{"id": f"netplan-{ssid.decode()}", "ssid": ssid.hex(), "mode": mode, "hidden": False},
        **{"key": "wpa-psk", "psk": password, "autoconnect": True, "on_card": True},
    }


class Air:
    """The routers in reach, and what NetworkManager knows. The box starts at home."""

    def __init__(self, path):
        self.path = path
        profiles = {
            HOME: profile(b"Home", "horses-and-hay"),
            HOTSPOT: profile(b"Tablehand", "k7mp2xq9wz4r", "ap"),
        }
        state = {"running": True, "radios": ["wlan0\nwifi\n100 (connected)"], "active": HOME}
        state |= {"profiles": profiles, "refused": [], "commands": []}
        path.write_text(json.dumps(state | {"routers": [router(b"Home", "horses-and-hay")]}))

    def __getitem__(self, key):
        return json.loads(self.path.read_text())[key]

    def change(self, **changes):
        self.path.write_text(json.dumps(json.loads(self.path.read_text()) | changes))

    def add(self, *routers):
        self.change(routers=[*self["routers"], *routers])

    def in_use(self):
        return self["profiles"][self["active"]]
