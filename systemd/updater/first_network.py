"""Gets a new Pi onto a network: by Imager's settings, or else by a phone on its hotspot."""

import os
import re
from contextlib import suppress

from tablehand.model.errors import TablehandError
from tablehand.setup.wifi import RESTART_TO_CURE, Wifi
from tablehand.system import network_manager
from tablehand.system.machine import read_text
from tablehand.system.network_manager import Network

from . import system
from .words import Text, worded

BY_ITSELF = 60  # seconds in which NetworkManager usually gets onto a network
LONGEST_JOIN = 400  # seconds, with the way back to the hotspot


def is_online() -> bool:
    """Whether there is a route to the world, which may still be closed."""
    return bool(_default_routes())


def _default_routes() -> set[str]:
    return set(re.findall(r"(?m)^\S+\s+0{8}\s+\w+", read_text(system.ROOT / "proc/net/route")))


class FirstNetwork:
    def __init__(self) -> None:
        os.environ["TABLEHAND_WIFI"] = "1"
        self._wifi, self._is_first_start = Wifi(), not system.HOTSPOT.exists()
        self.heard: dict[bytes, Network] = {}  # kept, since an open hotspot may hear nothing
        self.mark()

    def prepare_hotspot(self) -> None:
        """From now on NetworkManager opens it whenever it has no other Wi-Fi."""
        system.attempt("nm-online", "--quiet", "--wait-for-startup", seconds=BY_ITSELF)
        self.listen()
        with suppress(system.Failed):  # the install tries again, and with a cable needs none
            system.install(system.OWN_COPY / "systemd", "--hotspot-only")

    def wait(self) -> None:
        """At the first start, tries Imager's network once more, to learn why it does not work."""
        if system.wait_for(is_online, BY_ITSELF) or not self._is_first_start:
            return
        with suppress(TablehandError):
            for network in self._wifi.saved().networks[:1]:
                self._wifi.join_saved(network.uuid)
                system.wait_for(lambda: not self.is_joining, LONGEST_JOIN)
        if self._wifi.change and self._wifi.change.problem == RESTART_TO_CURE:
            system.attempt("systemctl", "reboot")

    def mark(self) -> None:
        self._marked = _default_routes()

    def has_a_new_one(self) -> bool:
        """Whether the Pi has got onto another network since `mark`."""
        return bool(_default_routes() - self._marked) and not self.is_joining

    def listen(self) -> None:
        with suppress(TablehandError):
            own = self._wifi.saved().hotspot
            for network in self._wifi.in_reach():
                if network.security != "unsupported" and network.name != (own and own.name):
                    self.heard = {**self.heard, network.ssid: network}

    def join(self, name: bytes, password: str) -> None:
        """Raises for what cannot work. The rest happens in the background."""
        self._wifi.join_new(self.heard.get(name) or network_manager.typed(name, password), password)

    @property
    def is_joining(self) -> bool:
        return bool(self._wifi.change and not self._wifi.change.is_over)

    def news(self) -> list[Text]:
        change = self._wifi.change
        if change and change.problem:
            failed = worded("The Pi could not join {name}.", name=change.name)
            return [failed, as_text(change.problem)]
        if change and not change.is_over:
            connecting = worded(
                "Connecting to {name}. Put this phone on that network too, and open {page}. If the "
                "Pi cannot join, its own Wi-Fi is back within two minutes, and this page says why.",
                name=change.name,
                page=system.page_address(),
            )
            return [connecting]
        return []


def as_text(problem: str) -> Text:
    """One of the table's own messages, which carries its template along."""
    fields = getattr(problem, "fields", {"cause": problem})
    return Text(getattr(problem, "template", "{cause}"), fields)
