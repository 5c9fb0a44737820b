"""A stand-in for `nmcli`, with the habits of NetworkManager 1.52. It runs as a program.

Its state is the JSON file that NMCLI_STATE names. The habits that matter:
- A line break in a name is not escaped, and a name that is not UTF-8 is converted with loss.
- A password file is trimmed, and its backslashes are escapes.
- A wrong password ends in a timeout that names no cause, and leaves the radio on no network.
- Under WPA3 it ends in "could not be found".
- An open hotspot hears only itself.
- Without a UTF-8 locale in English, it writes question marks and German.
"""

import json
import os
import sys

WIFI = "802-11-wireless"


class Failure(Exception):
    """Its arguments are the exit status and the message."""


def shown(ssid):
    try:
        return bytes.fromhex(ssid).decode()
    except UnicodeDecodeError:
        return bytes.fromhex(ssid).decode("latin-1")


def after(word, words):
    return words[words.index(word) + 1] if word in words else None


def values(state, fields, words):
    profiles, active = state["profiles"], state["active"]
    match fields, words:
        case "GENERAL.DEVICE,GENERAL.TYPE,GENERAL.STATE", ["device", "show"]:
            devices = ["lo\nloopback\n100 (connected (externally))", *state["radios"]]
            return "\n\n".join([*devices, "p2p-dev-wlan0\nwifi-p2p\n30 (disconnected)"])
        case "SSID-HEX,SIGNAL,SECURITY", ["device", "wifi", "list", "ifname", "wlan0"]:
            if active and profiles[active]["mode"] == "ap":
                return f"{profiles[active]['ssid'].upper()}:0:WPA2"
            return "\n".join(
                f"{'' if one['hidden'] else one['ssid'].upper()}:{one['signal']}:{one['security']}"
                for one in state["routers"]
            )
        case "UUID,TYPE,ACTIVE,NAME", ["connection", "show"]:
            rows = [
                f"{uuid}:{WIFI}:{'yes' if uuid == active else 'no'}:{one['id']}"
                for uuid, one in profiles.items()
            ]
            return "\n".join([*rows, "0f0e2c54-7c1d-3f6a-9a55-2f3c1d1e8a01:loopback:yes:lo"])
        case "802-11-wireless.mode,802-11-wireless.ssid", ["connection", "show", "uuid", uuid]:
            return f"{profiles[uuid]['mode']}\n{shown(profiles[uuid]['ssid'])}"
    raise Failure(2, f"invalid field '{fields}'.")


def bring_up(state, uuid):
    profile, state["active"] = state["profiles"][uuid], None
    if profile["mode"] != "ap":
        heard = [one for one in state["routers"] if profile["hidden"] or not one["hidden"]]
        router = next((one for one in heard if one["ssid"] == profile["ssid"]), None)
        wanted = router and {"": None, "WPA3": "sae"}.get(router["security"], "wpa-psk")
        if not router or profile["key"] != wanted:
            raise Failure(4, "Connection activation failed: The Wi-Fi network could not be found")
        if profile["key"] and profile["psk"] != router["password"]:
            if not (offered := sys.stdin.buffer.read().partition(b".psk:")[2].strip()):
                message = "Secrets were required, but not provided"
                raise Failure(4, f"Connection activation failed: {message}")
            profile["psk"] = offered.decode("unicode_escape").encode("latin-1").decode()
            if profile["psk"] != router["password"] and "WPA3" in router["security"]:
                raise Failure(4, "Connection activation failed: The network could not be found")
            if profile["psk"] != router["password"]:
                raise Failure(3, "Timeout expired (60 seconds)")
        if not router["gives_addresses"]:
            message = "IP configuration could not be reserved (no available address, timeout, etc.)"
            raise Failure(4, f"Connection activation failed: {message}")
    state["active"] = uuid


def run(state, words):
    if not state["running"]:
        raise Failure(8, "NetworkManager is not running.")
    if words[:3] == ["--escape", "no", "--get-values"]:
        return values(state, words[3], words[4:])
    words = words[2:] if words[0] == "--wait" else words
    if words[1] in state["refused"]:
        raise Failure(4, f"Failed to {words[1]} connection: Insufficient privileges")
    match words:
        case ["connection", "add", *settings]:
            state["profiles"][after("connection.uuid", settings)] = {
                "id": after("con-name", settings),
                "ssid": os.fsencode(after("ssid", settings)).hex(),
                "mode": "infrastructure",
                "hidden": after("wifi.hidden", settings) == "yes",
                "key": after("wifi-sec.key-mgmt", settings),
                "psk": None,
                "autoconnect": after("autoconnect", settings) != "no",
                "on_card": after("save", settings) != "no",
            }
        case ["connection", "up", "uuid", uuid, "ifname", "wlan0", "passwd-file", "/dev/stdin"]:
            bring_up(state, uuid)
        case ["connection", "modify", "uuid", uuid, *settings]:
            state["profiles"][uuid] |= {
                "id": after("connection.id", settings),
                "autoconnect": after("connection.autoconnect", settings) == "yes",
                "on_card": True,
            }
        case ["connection", "delete", "uuid", uuid]:
            del state["profiles"][uuid]
            state["active"] = None if state["active"] == uuid else state["active"]
        case _ if words != ["device", "reapply", "wlan0"]:
            raise Failure(2, f"argument '{words[0]}' not understood.")
    return None


def main():
    path, status = os.environ["NMCLI_STATE"], 0
    with open(path) as file:  # noqa: PTH123 (importing pathlib would double the time of a call)
        state = json.load(file)
    is_english = os.environ.get("LC_ALL") == "C.UTF-8" and not os.environ.get("LANGUAGE")
    try:
        if said := run(state, sys.argv[1:]):
            encoding = "utf-8" if is_english else "ascii"
            sys.stdout.buffer.write(f"{said}\n".encode(encoding, "replace"))
    except Failure as failure:
        status, message = failure.args
        print(f"Error: {message}" if is_english else "Fehler", file=sys.stderr)
        print("Hint: use 'journalctl -xe' to get more details.", file=sys.stderr)
    if "--get-values" not in sys.argv:
        state["commands"].append(sys.argv[1:])
        with open(f"{path}.new", "w") as file:  # noqa: PTH123
            json.dump(state, file)
        os.replace(f"{path}.new", path)  # noqa: PTH105
    return status


if __name__ == "__main__":
    sys.exit(main())
