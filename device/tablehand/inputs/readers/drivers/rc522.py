"""An RC522 on SPI. Register numbers and bits are those of NXP's MFRC522 datasheet."""

from tablehand.inputs.readers.driver import (
    TIMING_OPTIONS,
    Clock,
    Connection,
    Driver,
    ReaderError,
    ReaderSpec,
    Sighting,
    one_of,
)
from tablehand.inputs.readers.parsing.iso14443 import LEVEL, Bits, Field, Reply, to_bits, to_bytes
from tablehand.inputs.readers.rc522_bus import Bus
from tablehand.model.wording import worded

PAUSE = 0.0085  # between scans: an idle one takes five transfers, so under 500 a second
CHECK_EVERY = 200  # idle scans between two checks of the chip's settings
START_UP = 0.005  # for the oscillator, and again for a card in the new field
START_TRIES = 10
MORE_SCANS, MORE_TIME = 6, 0.3  # at most, after a doubtful scan
BIT_TIME = 128 / 13.56e6 * 9 / 8  # on the air, with its share of a parity bit
TURNAROUND = 0.0001  # a card starts its answer after 0.09 ms
SHORT_WAIT = 0.001  # on top of that, for an answer that may well not come
LONG_WAIT = 0.015  # for one that should come: as long as the mfrc522 package's timer

COMMAND, IRQ, ERROR, FIFO, FIFO_LEVEL = 0x01, 0x04, 0x06, 0x09, 0x0A
BIT_FRAMING, COLLISION, TX_CONTROL, TX_ASK, RF_CONFIG, VERSION = 0x0D, 0x0E, 0x14, 0x15, 0x26, 0x37
IDLE, TRANSCEIVE, SOFT_RESET = 0x00, 0x0C, 0x0F
SENT, RECEIVED, WENT_IDLE, FAILED = 0x40, 0x20, 0x10, 0x02  # in IRQ
COLLIDED, DAMAGED = 0x08, 0x1B  # in ERROR
CLEAR_IRQS, FLUSH, START_SEND, NO_POSITION = 0x7F, 0x80, 0x80, 0x20
ANTENNA_ON, FULL_MODULATION = 0x83, 0x40

_GAIN_BITS = {18: 0x08, 23: 0x18, 33: 0x48, 38: 0x58, 43: 0x68, 48: 0x78}  # by gain in dB
_KINDS = {
    **dict.fromkeys((0x90, 0x91, 0x92), "NXP"),
    0x88: worded("an FM17522 clone"),
    0x12: worded("a counterfeit, which may work"),
}


class _BrownOutError(Exception):
    """The chip has lost its settings, or its wires."""


class Rc522(Connection):
    polled = True

    def __init__(self, spec: ReaderSpec, reset_pin: int | None, clock: Clock) -> None:
        self._spec, self._clock, self._reset_pin = spec, clock, reset_pin
        self._field = Field(self._exchange, self._call)
        self._needs_clearing = True
        self._check_in = 0  # scans
        self._bus = Bus(spec.target, reset_pin)
        try:
            self._version = self._start()
        except BaseException:
            self.close()
            raise
        kind = _KINDS.get(self._version, worded("a clone"))
        self.description = worded(
            "an RC522 on SPI {bus}, version {version} ({kind})",
            bus=spec.target,
            version=format(self._version, "02X"),
            kind=kind,
        )

    def read(self) -> list[Sighting]:
        try:
            self._check_in -= 1
            if self._check_in < 0:
                self._check()
            self._clock.sleep(PAUSE)
            return [self._look()]
        except _BrownOutError:
            self._version = self._start()
            return []

    def close(self) -> None:
        self._bus.close()

    def _look(self) -> Sighting:
        """Scans for cards. After a doubtful scan it tries again, so that no card is missed."""
        uids, doubtful = self._field.scan()
        deadline = self._clock.monotonic() + MORE_TIME
        for _ in range(MORE_SCANS if doubtful else 0):
            scan = self._field.scan()
            uids = tuple(dict.fromkeys(uids + scan.uids))
            if (not scan.doubtful and len(scan.uids) > 1) or self._clock.monotonic() > deadline:
                break
        return uids

    def _check(self) -> None:
        self._check_in = CHECK_EVERY
        if self._bus.read(TX_CONTROL) != ANTENNA_ON or self._bus.read(VERSION) != self._version:
            raise _BrownOutError

    def _start(self) -> int:
        """Reset the chip and switch its field on. Gives its version."""
        self._needs_clearing = True
        for _ in range(START_TRIES):
            self._bus.write(COMMAND, SOFT_RESET)
            self._clock.sleep(START_UP)
            self._bus.write(TX_ASK, FULL_MODULATION)
            self._bus.write(RF_CONFIG, _GAIN_BITS[self._spec.own["gain"]])
            self._bus.write(COLLISION, 0)
            self._bus.write(TX_CONTROL, ANTENNA_ON)
            self._clock.sleep(START_UP)
            antenna, modulation = self._bus.read(TX_CONTROL), self._bus.read(TX_ASK)
            versions = [self._bus.read(VERSION) for _ in range(4)]
            silent = set(versions) <= {0x00, 0xFF}
            kept = antenna == ANTENNA_ON and modulation & FULL_MODULATION
            if kept and not silent and len(set(versions)) == 1:
                return versions[0]
        if silent:
            reset = "3.3 V" if self._reset_pin is None else f"GPIO {self._reset_pin}"
            select = {"0.0": "GPIO 8", "0.1": "GPIO 7"}.get(
                self._spec.target, worded("its chip select")
            )
            raise ReaderError(
                worded(
                    "the RC522 does not answer (version {version}): check its wires and their "
                    "solder: 3.3 V, GND, SDA to {select}, SCK, MOSI, MISO, and RST to {reset}",
                    version=format(versions[0], "02X"),
                    select=select,
                    reset=reset,
                )
            )
        raise ReaderError(
            worded(
                "the RC522 answers unsteadily: check its 3.3 V supply, and use short, firm wires"
            )
        )

    def _call(self, frame: Bits, answer_bits: int) -> bool:
        """Sends a frame and checks once for an answer. The next scan notices a late one."""
        self._send(frame, answer_bits)
        self._clock.sleep(SHORT_WAIT)
        irq = self._flags()
        self._needs_clearing = irq & (SENT | RECEIVED | WENT_IDLE | FAILED) != SENT
        return bool(irq & RECEIVED or (irq & FAILED and self._bus.read(ERROR) & COLLIDED))

    def _exchange(self, frame: Bits, answer_bits: int) -> Reply | None:
        bus, self._needs_clearing = self._bus, True
        align = self._send(frame, answer_bits)
        due, waited = self._clock.monotonic(), 0.0
        while not (received := self._flags() & RECEIVED) and waited < LONG_WAIT:
            self._clock.sleep(0 if waited < SHORT_WAIT else waited / 4)
            waited = self._clock.monotonic() - due
        error = bus.read(ERROR)
        if not received and not error & COLLIDED:
            return None
        bits = to_bits(bus.read_many(FIFO, min(bus.read(FIFO_LEVEL), 8)))[align:]
        if not error & COLLIDED:
            return Reply(bits, bool(error & DAMAGED))
        return Reply(
            bits,
            True,
            _bits_before_collision(bits, bus.read(COLLISION), LEVEL - answer_bits, align),
        )

    def _send(self, frame: Bits, answer_bits: int) -> int:
        """Sends a frame, waits as long as an answer takes, and gives its first bit's offset."""
        bus, last_bits = self._bus, len(frame) % 8
        align = last_bits if len(frame) > 8 else 0  # a card finishes a split byte
        framing = align << 4 | last_bits
        if self._needs_clearing:
            bus.write(COMMAND, IDLE)
            bus.write(IRQ, CLEAR_IRQS)
            bus.write(FIFO_LEVEL, FLUSH)
            self._check_in = 0  # the flag that would show a reset is gone too, so check soon
        bus.write_many(FIFO, to_bytes(frame))
        bus.write(BIT_FRAMING, framing)  # StartSend may have stayed set
        bus.write_many(COMMAND, bytes([TRANSCEIVE] if self._needs_clearing else [IDLE, TRANSCEIVE]))
        bus.write(BIT_FRAMING, START_SEND | framing)
        self._clock.sleep((len(frame) + answer_bits) * BIT_TIME + TURNAROUND)
        return align

    def _flags(self) -> int:
        irq = self._bus.read(IRQ)
        if irq & (SENT | WENT_IDLE) != SENT:  # as after a reset, or with a wire off
            self._check()
        return irq


def _bits_before_collision(bits: Bits, collision: int, known: int, align: int) -> int:
    """How many received bits surely came before the collision.

    Drivers disagree on whether its position counts from the cascade level, the FIFO or the
    first bit received. The chip clears all bits after it, which rules out some readings. The
    earliest of the rest is safe: at worst it tries an empty branch.
    """
    if collision & NO_POSITION:
        return 0
    position = collision & 0x1F or 32
    readings = [position - offset for offset in (known, align, 0) if position > offset]
    return min([place for place in readings if not any(bits[place:])] or readings) - 1


DRIVER = Driver(
    "rc522",
    lambda spec, host: Rc522(spec, host.reset_pin, host.clock),
    options={**TIMING_OPTIONS, "gain": one_of(int, *_GAIN_BITS)},
    defaults={"gain": 33},
    listed_as="rc522",
    uses_spi=True,
)
