"""Reads and writes the RC522's registers through the `mfrc522` package, and explains failures."""

import logging
from pathlib import Path
from typing import Any

from tablehand.inputs.readers.driver import ReaderError, in_use, not_permitted
from tablehand.model.wording import worded

_BCM = 11  # the pin numbering that gpiozero uses
_SPI_HZ = 1_000_000  # slow enough for jumper wires


class Bus:
    def __init__(self, address: str, reset_pin: int | None) -> None:
        self._reset_pin = reset_pin
        package, self._gpio, spidev = _import_packages()
        bus, device = map(int, address.split("."))
        try:
            if reset_pin is None:  # the constructor insists on driving some pin
                self._chip = package.MFRC522.__new__(package.MFRC522)
                self._chip.spi = spidev.SpiDev()
                self._chip.spi.open(bus, device)
                self._chip.spi.max_speed_hz = _SPI_HZ
            else:
                self._chip = package.MFRC522(bus, device, _SPI_HZ, pin_mode=_BCM, pin_rst=reset_pin)
        except Exception as error:
            raise _explain(error, f"/dev/spidev{address}", reset_pin) from None
        finally:
            logging.getLogger("mfrc522Logger").handlers.clear()  # each construction adds one

    def read(self, register: int) -> int:
        return int(self._chip.Read_MFRC522(register))

    def read_many(self, register: int, count: int) -> bytes:
        return bytes(self._chip.spi.xfer2([0x80 | register << 1] * count + [0])[1:])

    def write(self, register: int, value: int) -> None:
        self._chip.Write_MFRC522(register, value)

    def write_many(self, register: int, values: bytes) -> None:
        self._chip.spi.xfer2([register << 1, *values])

    def close(self) -> None:
        # The package's own close would free the pins of the lights and buttons too.
        self._chip.spi.close()
        if self._reset_pin is not None:
            self._gpio.cleanup(self._reset_pin)


def _import_packages() -> tuple[Any, Any, Any]:
    try:
        import mfrc522
        import spidev
        from RPi import GPIO
    except ImportError as error:
        raise ReaderError(
            worded(
                "an RC522 needs the package {package}: on a Raspberry Pi, sudo apt install "
                "python3-rpi-lgpio python3-spidev, then pip install --no-deps mfrc522",
                package=error.name or "mfrc522",
            ),
            absent=True,
        ) from None
    except OSError as error:
        if "lgd-nfy" not in str(error):
            raise
        raise ReaderError(
            worded(
                "lgpio cannot make its pipe in the working directory {directory}: start from a "
                "directory that you may write to",
                directory=Path.cwd(),
            )
        ) from None
    except RuntimeError as error:
        raise ReaderError(
            worded("an RC522 needs a Raspberry Pi's pins ({error})", error=error), absent=True
        ) from None
    except AttributeError as error:
        raise ReaderError(
            worded(
                "the lgpio package is empty or too old ({error}): pip uninstall lgpio, then "
                "sudo apt install python3-lgpio",
                error=error,
            )
        ) from None
    return mfrc522, GPIO, spidev


def _explain(error: Exception, path: str, reset_pin: int | None) -> ReaderError:
    text = str(error).lower()
    if isinstance(error, FileNotFoundError):
        return ReaderError(
            worded(
                "there is no {path}: add the line dtparam=spi=on to config.txt on the memory card",
                path=path,
            ),
            absent=True,
        )
    if isinstance(error, PermissionError):
        return not_permitted(path, "spi")
    if "peripheral base address" in text:
        return ReaderError(
            worded(
                "RPi.GPIO does not work on this Pi, and rpi-lgpio replaces it: pip uninstall "
                "RPi.GPIO, then sudo apt install python3-rpi-lgpio"
            )
        )
    if "busy" in text or "not allocated" in text:
        return in_use(worded("the RC522's reset pin, GPIO {reset_pin}", reset_pin=reset_pin))
    if "/dev/mem" in text or "open gpiochip" in text:
        return not_permitted(worded("the pins"), "gpio")
    return ReaderError(worded("cannot open the RC522 on {path}: {error}", path=path, error=error))
