"""Serial ports, and the readers that talk on one without being asked."""

import errno
import os
import termios

from tablehand.inputs.readers.driver import (
    Connection,
    Decoder,
    Host,
    ReaderError,
    ReaderSpec,
    Sighting,
    in_use,
    not_permitted,
    not_plugged_in,
)
from tablehand.model.wording import worded

WAIT = 0.1  # the longest that a read blocks; a byte ends it at once


class Port:
    """An open serial port, whose errors are raised as ReaderError with advice."""

    def __init__(self, path: str, baud: int) -> None:
        import serial

        self._path = path
        try:
            self._serial = serial.Serial(path, baud, timeout=WAIT, write_timeout=1, exclusive=True)
        except OSError as error:
            raise _explain(error, path) from None

    def read(self) -> bytes:
        try:
            first = self._serial.read(1)
            return first and first + self._serial.read(self._serial.in_waiting)
        except OSError:
            raise not_plugged_in(self._path) from None

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except OSError:
            raise not_plugged_in(self._path) from None

    def set_speed(self, baud: int) -> None:
        """Without opening the port again, which would restart an Arduino."""
        try:
            self._serial.baudrate = baud
        except (OSError, termios.error):
            raise not_plugged_in(self._path) from None

    def close(self) -> None:
        self._serial.close()


def _explain(error: OSError, path: str) -> ReaderError:
    match error.errno:
        case errno.ENOENT | errno.ENODEV | errno.ENXIO | errno.EIO:
            return not_plugged_in(path)
        case errno.EACCES | errno.EPERM:
            return not_permitted(path, "dialout")
        case errno.EAGAIN | errno.EBUSY:
            return in_use(path)
        case None | errno.EISDIR:
            problem = worded("{path} is not a serial port: look in /dev/serial/by-id/", path=path)
        case number:
            problem = worded("cannot open {path}: {error}", path=path, error=os.strerror(number))
    return ReaderError(problem)


class Listener(Connection):
    """A serial reader that sends without being asked. Its decoder finds the UIDs."""

    def __init__(self, decoder: Decoder, spec: ReaderSpec, host: Host) -> None:
        self._port = Port(spec.target, spec.baud)
        self._decoder, self._clock = decoder, host.clock
        self._opened = host.clock.monotonic()
        self.description = worded(
            "{name} on {path} at {baud} baud", name=decoder.name, path=spec.target, baud=spec.baud
        )

    def read(self) -> list[Sighting]:
        data = self._port.read()
        now = self._clock.monotonic() - self._opened
        uids = self._decoder.feed(data, now)
        self.trouble = self._decoder.trouble(now)
        self.knows_byte_order = self._decoder.knows_byte_order
        return [(uid,) for uid in uids]

    def close(self) -> None:
        self._port.close()
