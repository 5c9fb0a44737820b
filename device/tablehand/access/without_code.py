"""Pairing a phone without the control code: by a tap at the table, or by claiming a new box."""

import threading
import time
from collections.abc import Callable

from tablehand.access.pairing import Pairing
from tablehand.model.cards import GOODNIGHT
from tablehand.model.errors import Forbidden, TablehandError
from tablehand.model.events import Event
from tablehand.model.wording import worded
from tablehand.table.commands import Command, Tap, TapTag
from tablehand.table.messages import Say
from tablehand.table.public import Claim, Device
from tablehand.table.state import Table

GOODNIGHTS = 3  # no game calls for so many, so no player lets a stranger in by playing


def refuse_in_walk_up_mode(table: Table) -> None:
    if table.is_walk_up:
        raise Forbidden(worded("this table is in walk-up mode, so only its code pairs a phone"))


class TapApproval:
    """Lets a waiting phone in when someone at the table taps for it."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing, self._goodnights = pairing, 0

    def any_tap_will_do(self, table: Table) -> bool:
        """On a box with no phone and no GOODNIGHT card, any tag or button is proof enough."""
        return not self._pairing.phones and GOODNIGHT not in table.deck.values()

    def invite(self, table: Table, address: str, label: str) -> tuple[str, Event]:
        """Starts the wait. Gives the key for the phone's cookie, and what the table should say."""
        refuse_in_walk_up_mode(table)
        if table.asking:
            raise TablehandError(worded("the table is asking a question; answer that first"))
        key, self._goodnights = self._pairing.request_approval(address, label), 0
        # The three GOODNIGHTs are not said aloud, since children do what the table tells them.
        return key, Say.PAIR_BY_ANY() if self.any_tap_will_do(table) else Say.PAIR_REQUEST()

    def lets_phone_in(self, table: Table, command: Command, is_at_the_table: bool) -> bool:
        """Whether this tap pairs the waiting phone. Any other command but GOODNIGHT refuses it."""
        if not self._pairing.awaits_approval():
            return False
        card = table.deck.get(command.uid) if isinstance(command, TapTag) else None
        is_goodnight = card == GOODNIGHT or command == Tap(GOODNIGHT)
        self._goodnights += is_goodnight and is_at_the_table
        is_proof = self._goodnights == GOODNIGHTS or self.any_tap_will_do(table)
        approved = is_at_the_table and is_proof and not table.is_walk_up
        if approved or not is_goodnight:
            self._pairing.settle_approval(approved)
        return approved


class NewBoxClaim:
    """Lets the first phone pair with no proof, if the box is empty and has no working reader."""

    def __init__(self, pairing: Pairing, is_in_use: Callable[[], bool], seconds: float) -> None:
        self._pairing, self._is_in_use, self._seconds = pairing, is_in_use, seconds
        self._claiming = threading.Lock()

    def status(self, device: Device) -> Claim:
        # A reader that is still starting has no problem yet, and may be about to work.
        may_read = any(not reader.problem for reader in device.readers)
        if self._pairing.phones or may_read or self._is_in_use():
            return "never"
        # Counted from when the machine started, so that a crash does not open the box again.
        return "open" if time.clock_gettime(time.CLOCK_BOOTTIME) < self._seconds else "late"

    def claim(self, device: Device, label: str) -> str:
        """Gives the key for the phone's cookie."""
        with self._claiming:
            if self.status(device) != "open":
                raise Forbidden(
                    worded("this box now needs a tap, a button or its code to pair a phone")
                )
            return self._pairing.add_phone(label)
