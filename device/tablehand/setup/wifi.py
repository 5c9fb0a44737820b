"""Joins and forgets Wi-Fi networks for the page, and goes back if a new one does not work."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import sleep
from typing import Literal, NamedTuple
from uuid import uuid4

from tablehand.model.errors import NotFound, Stale, TablehandError, Unavailable
from tablehand.model.wording import worded
from tablehand.system import network_manager, wifi_cure
from tablehand.system.network_manager import Network, NotJoined, Profile

HEAD_START = 3.0  # seconds for the phone to load its instructions, before it loses the page
NAME_LIMIT = 32  # bytes
RESTART_TO_CURE = worded(
    "This Pi has a known fault with such routers, which a restart will now cure. Switch the box "
    "off and on, and try again."
)


class Saved(NamedTuple):
    """The networks that the box knows, and its own."""

    networks: Sequence[Profile]
    hotspot: Profile | None

    @property
    def in_use(self) -> Profile | None:
        return next((one for one in (*self.networks, self.hotspot) if one and one.in_use), None)


class Change(NamedTuple):
    """The latest change, for a phone that is about to lose the page or has found it again."""

    kind: Literal["join", "forget"]
    name: str
    before: Saved
    is_over: bool = False
    problem: str | None = None


class Wifi:
    """Makes one change at a time, in the background, since it cuts off the phone that asked."""

    def __init__(self) -> None:
        self.change: Change | None = None
        self._changing = threading.Lock()

    def saved(self) -> Saved:
        """Raises `Unavailable`, with the reason, where the page cannot change the Wi-Fi."""
        _radio()
        profiles = [one for one in network_manager.profiles() if not one.is_trial]
        networks = sorted((one for one in profiles if not one.is_hotspot), key=lambda one: one.name)
        return Saved(networks, next((one for one in profiles if one.is_hotspot), None))

    def in_reach(self) -> Sequence[Network]:
        return network_manager.scan(_radio())

    def join_new(self, network: Network, password: str) -> None:
        before = self.saved()
        _check(network, password)
        self._start(Change("join", network.name, before), lambda: _try(network, password, before))

    def join_saved(self, uuid: str) -> None:
        before = self.saved()
        name = _find(before, uuid).name
        self._start(Change("join", name, before), lambda: _move(uuid, name, before))

    def forgettable(self, uuid: str) -> tuple[Profile, Saved]:
        """The network with this id, unless forgetting it would leave no way to reach the page."""
        saved = self.saved()
        network = _find(saved, uuid)
        if network.in_use and not saved.hotspot:
            message = worded(
                "Join another network first. This box has no hotspot, so without this network "
                "no phone could reach it."
            )
            raise TablehandError(message)
        return network, saved

    def forget(self, uuid: str) -> None:
        network, before = self.forgettable(uuid)
        self._start(Change("forget", network.name, before), lambda: network_manager.delete(uuid))

    def _start(self, change: Change, work: Callable[[], None]) -> None:
        def run() -> None:
            problem = None
            try:
                sleep(HEAD_START)
                work()
            except TablehandError as error:
                problem = str(error)
            finally:
                self.change = change._replace(is_over=True, problem=problem)

        with self._changing:
            if self.change and not self.change.is_over:
                raise Stale(worded("The Wi-Fi is being changed. Wait until that is done."))
            self.change = change
        threading.Thread(target=run, name="wifi", daemon=True).start()


def _radio() -> str:
    if not network_manager.may_change_wifi():
        raise Unavailable(worded("This is not an installed box, so its Wi-Fi is left alone."))
    return network_manager.find_radio()


def _find(saved: Saved, uuid: str) -> Profile:
    for network in saved.networks:
        if network.uuid == uuid:
            return network
    raise NotFound(worded("That network is not saved any more."))


def _check(network: Network, password: str) -> None:
    """Refuses what cannot work, before the box leaves its network. It never quotes a password."""
    if not 0 < len(network.ssid) <= NAME_LIMIT or 0 in network.ssid:
        raise TablehandError(worded("A network's name has 1 to 32 letters. Accents count double."))
    length = len(password.encode())
    # WPA3 allows a short password. 64 hex digits are the key itself.
    shortest = {"open": 0, "sae": 1}.get(network.security, 8)
    fits = shortest <= length <= 63 or re.fullmatch(r"[0-9a-fA-F]{64}", password)
    if not fits or "\0" in password:
        raise TablehandError(worded("A Wi-Fi password has 8 to 63 characters."))


def _try(network: Network, password: str, before: Saved) -> None:
    """Joins under a new profile. An old one of that name stays until the new one is on the card."""
    uuid = str(uuid4())
    try:
        network_manager.add_trial(uuid, network)
        with _going_back_on_failure(network.name, before) as radio:
            network_manager.connect(uuid, radio, password)
            network_manager.keep(uuid, network, radio)
    finally:
        with suppress(TablehandError):  # what stays behind does no harm, and goes at the next try
            _delete_outdated(uuid)


def _delete_outdated(new_uuid: str) -> None:
    """Deletes the trials that failed, and the profiles that the new one replaces."""
    profiles = [one for one in network_manager.profiles() if not one.is_hotspot]
    kept = [one.name for one in profiles if one.uuid == new_uuid and not one.is_trial]
    for profile in profiles:
        if profile.is_trial or (profile.name in kept and profile.uuid != new_uuid):
            network_manager.delete(profile.uuid)


def _move(uuid: str, name: str, before: Saved) -> None:
    with _going_back_on_failure(name, before) as radio:
        network_manager.connect(uuid, radio)


@contextmanager
def _going_back_on_failure(name: str, before: Saved) -> Iterator[str]:
    """Gives the radio. On a failure, rejoins the network that worked, or else opens the hotspot."""
    radio = _radio()
    try:
        yield radio
    except TablehandError as error:
        # Looked at first, since an open hotspot may hear no other network.
        heard = _in_reach(name, radio) if isinstance(error, NotJoined) else None
        for profile in filter(None, (before.in_use, before.hotspot)):
            with suppress(TablehandError):
                network_manager.connect(profile.uuid, radio)
                break
        if heard and heard.offers_wpa2_and_3 and wifi_cure.prepare():
            raise TablehandError(RESTART_TO_CURE) from None
        if heard:  # under WPA3, NetworkManager reports a wrong password as a missing network
            raise TablehandError(network_manager.NOT_LET_IN) from None
        raise


def _in_reach(name: str, radio: str) -> Network | None:
    with suppress(TablehandError):
        return next((one for one in network_manager.scan(radio) if one.name == name), None)
    return None
