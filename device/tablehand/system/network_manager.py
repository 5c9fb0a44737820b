"""Asks NetworkManager about the Wi-Fi, and changes it, through its program `nmcli`."""

import os
import re
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from tablehand.model.errors import Unavailable
from tablehand.model.wording import worded

# Apart from the first and the last, these are NetworkManager's values for `key-mgmt`.
Security = Literal["open", "wpa-psk", "sae", "unsupported"]

NOT_LET_IN = worded("It did not let the table in. Check the password.")
JOIN_SECONDS = 60
_ANSWER_SECONDS = 45  # a scan alone may take 15
_TIMED_OUT, _NOT_RUNNING = 3, 8  # exit statuses, nmcli(1)
_DISCONNECTED, _GETTING_ADDRESS = 30, 70  # states of a device, in rising order
# The profile's name until it has worked. One that is left over after a crash is known by it.
_TRIAL = "tablehand-trial"


class Network(NamedTuple):
    """A network to join. Its `ssid` is up to 32 bytes, which need not be UTF-8."""

    ssid: bytes
    security: Security
    signal: int = 0  # percent
    hidden: bool = False
    offers_wpa2_and_3: bool = False

    @property
    def name(self) -> str:
        return self.ssid.decode(errors="replace")


class Profile(NamedTuple):
    """A network that NetworkManager has saved."""

    uuid: str
    name: str
    is_hotspot: bool
    in_use: bool
    is_trial: bool


class Refused(Unavailable):
    """nmcli failed. The message says why."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class NotJoined(Refused):
    """The radio did not get onto the network."""


def typed(name: bytes, password: str) -> Network:
    """A network that is in no list, so that only its password tells what kind it is."""
    return Network(name, "wpa-psk" if password else "open", hidden=True)


def may_change_wifi() -> bool:
    """Whether this is an installed box, whose systemd unit sets the variable."""
    return os.environ.get("TABLEHAND_WIFI") == "1"


def find_radio() -> str:
    """The name of the first Wi-Fi device that is switched on."""
    radios = _radio_states()
    if not radios:
        raise Unavailable(worded("This machine has no Wi-Fi."))
    for name in sorted(radios):
        if radios[name] >= _DISCONNECTED:
            return name
    raise Unavailable(worded("The Wi-Fi is switched off."))


def scan(radio: str) -> Sequence[Network]:
    """The networks in reach, the strongest first, and each name once."""
    # nmcli does not escape a line break in a name, so the name is read as hex.
    listing = _values("SSID-HEX,SIGNAL,SECURITY", "device", "wifi", "list", "ifname", radio)
    rows = (line.split(":") for line in listing.splitlines())
    heard = [
        Network(bytes.fromhex(ssid), _security(kinds), int(signal), False, "WPA2 WPA3" in kinds)
        for ssid, signal, kinds in rows
    ]
    strongest: dict[bytes, Network] = {}
    for network in sorted(heard, key=lambda network: -network.signal):
        if network.ssid and 0 not in network.ssid:  # a hidden network sends no name, or zeros
            strongest.setdefault(network.ssid, network)
    return list(strongest.values())


def profiles() -> Sequence[Profile]:
    listing, found = _values("UUID,TYPE,ACTIVE,NAME", "connection", "show"), []
    for uuid, active, label in re.findall(r"(?m)^([\w-]{36}):802-11-wireless:(\w+):(.*)", listing):
        fields = "802-11-wireless.mode,802-11-wireless.ssid"
        mode, _, name = _values(fields, "connection", "show", "uuid", uuid).partition("\n")
        found.append(Profile(uuid, name, mode == "ap", active == "yes", label == _TRIAL))
    return found


def add_trial(uuid: str, network: Network) -> None:
    """Adds a profile that has no password yet, is only in memory, and never connects by itself."""
    settings: list[str | bytes] = ["connection.uuid", uuid, "con-name", _TRIAL, "autoconnect", "no"]
    settings += ["ssid", network.ssid, "wifi.hidden", "yes" if network.hidden else "no"]
    if network.security != "open":
        settings += ["wifi-sec.key-mgmt", network.security]
    _nmcli("connection", "add", "save", "no", "type", "wifi", *settings)


def connect(uuid: str, radio: str, password: str = "") -> None:
    """Moves the radio to this profile, which takes over the password if it asks for one."""
    # Through a pipe, since anyone may read a command line. nmcli trims spaces and reads
    # backslashes as escapes, so every byte is written as an octal escape.
    escaped = "".join(f"\\{byte:03o}" for byte in password.encode())
    secrets = f"802-11-wireless-security.psk:{escaped}\n" if password else ""
    command = ["connection", "up", "uuid", uuid, "ifname", radio, "passwd-file", "/dev/stdin"]
    try:
        _nmcli(
            "--wait",
            str(JOIN_SECONDS),
            *command,
            stdin=secrets,
            seconds=JOIN_SECONDS + _ANSWER_SECONDS,
        )
    except Refused as error:
        said, timed_out = str(error), error.status == _TIMED_OUT
        if "could not be found" in said:
            raise NotJoined(
                worded("It was not found. Check its name, and move the box closer.")
            ) from None
        if "IP configuration" in said or (
            timed_out and _radio_states().get(radio) == _GETTING_ADDRESS
        ):
            raise Refused(worded("It gave the table no address. Restart the router.")) from None
        # nmcli offers a wrong password again and again, until its time is up.
        if timed_out or "Secrets were required" in said:
            raise NotJoined(NOT_LET_IN) from None
        raise


def keep(uuid: str, network: Network, radio: str) -> None:
    """Saves a trial that has worked to the memory card, and lets it connect by itself."""
    label = "Wi-Fi " + re.sub(r"\W+", " ", network.name).strip()  # it also names the file
    _nmcli(
        "connection",
        "modify",
        "uuid",
        uuid,
        "connection.id",
        label,
        "connection.autoconnect",
        "yes",
    )
    os.sync()  # NetworkManager does not flush a new file
    with suppress(Refused):
        # This makes NetworkManager run keep-wifi.sh, in case the profile went to netplan.
        _nmcli("device", "reapply", radio)


def delete(uuid: str) -> None:
    _nmcli("connection", "delete", "uuid", uuid)
    os.sync()


def _security(listed: str) -> Security:
    kinds = set(listed.split()) - {"OWE-TM"}  # that one is open, with optional encryption
    if not kinds:
        return "open"
    if not kinds <= {"WPA1", "WPA2", "WPA3"}:
        return "unsupported"
    return "sae" if kinds == {"WPA3"} else "wpa-psk"


def _radio_states() -> dict[str, int]:
    # Each device has three lines, such as "wlan0", "wifi" and "100 (connected)", and then a gap.
    listing = _values("GENERAL.DEVICE,GENERAL.TYPE,GENERAL.STATE", "device", "show")
    devices = (block.split() for block in listing.split("\n\n"))
    return {words[0]: int(words[2]) for words in devices if words[1:2] == ["wifi"]}


def _values(fields: str, *command: str) -> str:
    return _nmcli("--escape", "no", "--get-values", fields, *command).removesuffix("\n")


def _nmcli(*arguments: str | bytes, stdin: str = "", seconds: float = _ANSWER_SECONDS) -> str:
    absent = worded("NetworkManager is not running here, so the page cannot change the Wi-Fi.")
    english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    try:
        done = subprocess.run(
            ["nmcli", *arguments],
            input=stdin.encode(),
            capture_output=True,
            timeout=seconds,
            env=english,
        )
    except FileNotFoundError:
        raise Refused(absent) from None
    except (OSError, subprocess.TimeoutExpired):
        raise Refused(worded("NetworkManager did not answer. Restart the box.")) from None
    if done.returncode == 0:
        return done.stdout.decode(errors="replace")
    said = done.stderr.decode(errors="replace").rpartition("Error: ")[2].partition("\n")[0]
    if done.returncode == _NOT_RUNNING or "Could not create NMClient" in said:
        raise Refused(absent)
    raise Refused(worded("NetworkManager says: {cause}", cause=said), done.returncode)
