"""125 kHz modules: the RDM6300, and the ID-12LA and ID-20LA, which add CR LF to its frame."""

import re
from functools import reduce
from operator import xor

from tablehand.inputs.readers.driver import Decoder, Driver, ReaderSpec
from tablehand.inputs.readers.parsing.faults import Faults
from tablehand.inputs.readers.port import Listener
from tablehand.model.uids import Uid, format_uid
from tablehand.model.wording import worded

CONFIRM_WITHIN = 0.5  # seconds; a real tag repeats several times in this

_FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(\r\n)?\x03")
_LONGEST_FRAME = 16
_PLAIN = ReaderSpec("rdm6300", "rdm6300")


class FrameDecoder(Decoder):
    name: str = worded("a 125 kHz reader")

    def __init__(self, spec: ReaderSpec = _PLAIN) -> None:
        self._faults = Faults(spec)
        self._rest, self._last_byte = b"", 0.0
        self._recent: list[tuple[Uid, float]] = []

    def feed(self, data: bytes, now: float) -> list[Uid]:
        if data:
            self._last_byte = now
        elif self._rest and now - self._last_byte > CONFIRM_WITHIN:
            self._faults.noise(self._rest, self._last_byte)
            self._rest = b""
        data, end, uids = self._rest + data, 0, []
        for frame in _FRAME.finditer(data):
            self._faults.noise(data[end : frame.start()], now)
            end = frame.end()
            checked = bytes.fromhex(frame[1].decode())
            uid = format_uid(checked[:5])
            if reduce(xor, checked) or not any(checked):
                self._faults.noise(frame[0], now)
            elif frame[2] or self._is_repeat(uid, now):
                uids.append(uid)
                self._faults.card_read()
        self._rest = data[end:][1 - _LONGEST_FRAME :]
        self._faults.noise(data[end : len(data) - len(self._rest)], now)
        return uids

    def trouble(self, now: float) -> str | None:
        return self._faults.shown(now)

    def _is_repeat(self, uid: Uid, now: float) -> bool:
        """Whether this UID just came before. An RDM6300 invents single frames that look valid."""
        repeat = any(uid == seen and now - at < CONFIRM_WITHIN for seen, at in self._recent)
        self._recent = [*self._recent[-3:], (uid, now)]
        return repeat


DRIVER = Driver(
    "rdm6300",
    lambda spec, host: Listener(FrameDecoder(spec), spec, host),
    title="125 kHz",
    decoder=FrameDecoder,
)
