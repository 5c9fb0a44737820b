"""PC/SC readers, such as the ACR122U, through pcscd and the package pyscard."""

import time
from contextlib import closing
from typing import Any, NamedTuple

from tablehand.inputs.readers.driver import (
    TIMING_OPTIONS,
    Connection,
    Detection,
    Driver,
    FoundOptions,
    ReaderError,
    Sighting,
)
from tablehand.model.errors import quoted
from tablehand.model.uids import Uid, uid_of_bytes
from tablehand.model.wording import worded

WAIT = 100  # milliseconds for a card to come or go, in one read
SETTLE = 2.0  # seconds; pcscd lists a new reader before it has looked for a card on it
PAUSE = 1.0  # seconds after finding no reader, since each new try makes pcscd ask polkit
_GET_UID, _SUCCESS = [0xFF, 0xCA, 0, 0, 0], [0x90, 0]  # PC/SC part 3, "Get Data"


class _Card(NamedTuple):
    arrival: int  # pcscd counts each coming and going, so a quick swap shows
    handle: int  # kept open, or pcscd would switch a resting card off
    uid: Uid | None  # a bank card in a slot, or a security key, has none


class PcSc(Connection):
    """Reads every PC/SC reader that has `wanted` in its name."""

    polled = True

    def __init__(self, wanted: str) -> None:
        try:
            from smartcard import scard
        except ImportError:
            advice = worded("a PC/SC reader needs pyscard: sudo apt install pcscd python3-pyscard")
            raise ReaderError(advice, absent=True) from None
        self._scard: Any = scard
        self._wanted = wanted
        self._cards: dict[str, _Card] = {}
        result, self._context = scard.SCardEstablishContext(scard.SCARD_SCOPE_SYSTEM)
        self._check(result)
        try:
            self._states = dict.fromkeys(self._names(), scard.SCARD_STATE_UNAWARE)
        except ReaderError:
            self.close()
            time.sleep(PAUSE)
            raise
        self.description = ", ".join(self._states)

    def read(self) -> list[Sighting]:
        scard = self._scard
        result, news = scard.SCardGetStatusChange(self._context, WAIT, [*self._states.items()])
        # Opening afresh keeps a card that lies on a new reader from counting as a tap.
        if self._names() != [*self._states]:
            raise ReaderError(worded("a PC/SC reader has been plugged in or out"))
        if result != scard.SCARD_E_TIMEOUT:
            self._check(result)
            self._states = {name: state & ~scard.SCARD_STATE_CHANGED for name, state, _ in news}
        for name, state in self._states.items():
            card = self._cards.get(name)
            if not state & scard.SCARD_STATE_PRESENT:
                self._let_go(name)
            elif not ((card and card.arrival == state >> 16) or state & scard.SCARD_STATE_MUTE):
                self._identify(name, state >> 16)
        return [tuple({card.uid for card in self._cards.values() if card.uid})]

    def close(self) -> None:
        self._scard.SCardReleaseContext(self._context)  # and with it every card's handle

    def _names(self) -> list[str]:
        result, names = self._scard.SCardListReaders(self._context, [])
        if result != self._scard.SCARD_E_NO_READERS_AVAILABLE:
            self._check(result)
        if found := [name for name in names if self._wanted.casefold() in name.casefold()]:
            return found
        if not names:
            raise ReaderError(worded("no PC/SC reader answers: plug it in, or out and in again"))
        raise ReaderError(
            worded(
                "no PC/SC reader has {name} in its name. There are: {names}",
                name=quoted(self._wanted),
                names=", ".join(names),
            )
        )

    def _identify(self, name: str, arrival: int) -> None:
        """If this fails, the last card still counts as lying there, until the next try."""
        scard = self._scard
        protocols = scard.SCARD_PROTOCOL_T0 | scard.SCARD_PROTOCOL_T1
        result, handle, protocol = scard.SCardConnect(
            self._context, name, scard.SCARD_SHARE_SHARED, protocols
        )
        if result == scard.SCARD_W_SECURITY_VIOLATION:
            self._check(result)
        if result:
            return
        result, answer = scard.SCardTransmit(handle, protocol, _GET_UID)
        # 63 00 means that the card was out of reach just then.
        if result or answer[-2:-1] in ([], [0x63]):
            scard.SCardDisconnect(handle, scard.SCARD_LEAVE_CARD)
            time.sleep(WAIT / 2000)  # since connecting is itself news, which ends the next wait
            return
        self._let_go(name)
        uid = uid_of_bytes(bytes(answer[:-2])) if answer[-2:] == _SUCCESS else None
        self._cards[name] = _Card(arrival, handle, uid)

    def _let_go(self, name: str) -> None:
        if card := self._cards.pop(name, None):
            self._scard.SCardDisconnect(card.handle, self._scard.SCARD_LEAVE_CARD)

    def _check(self, result: int) -> None:
        if result == self._scard.SCARD_W_SECURITY_VIOLATION:
            advice = worded("pcscd does not let this user in: the installer allows the table's own")
            raise ReaderError(advice, absent=True)
        if result:
            raise ReaderError(
                worded(
                    "pcscd does not answer ({cause}): restart the box, or sudo apt install pcscd",
                    cause=self._scard.SCardGetErrorMessage(result),
                )
            )


def detect(detection: Detection) -> FoundOptions:
    with closing(PcSc("")) as readers:
        detection.on_listening()
        while not detection.is_over():
            if any(readers.read()):
                return []
    return None


DRIVER = Driver(
    "pcsc",
    lambda spec, _host: PcSc(spec.target),
    TIMING_OPTIONS,
    {"settle": SETTLE},
    listed_as="pcsc",
    detect=detect,
)
