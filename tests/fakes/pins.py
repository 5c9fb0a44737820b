"""gpiozero's mock pins, extended to record the time of each change and to fail on request."""

import time

from gpiozero.pins.mock import MockFactory, MockPWMPin


class RecordingPin(MockPWMPin):
    def __init__(self, factory, info):
        self.changes = []
        self.pitches = []
        self.broken = False
        super().__init__(factory, info)

    def _change_state(self, value):
        changed = super()._change_state(value)
        if changed:
            self.changes.append((time.monotonic(), bool(value)))
        return changed

    def _set_state(self, value):
        if self.broken:
            raise OSError("GPIO busy")
        super()._set_state(value)
        if value and self.frequency:
            self.pitches.append(round(self.frequency))

    def _set_frequency(self, value):
        """Stopping a tone leaves the pin high, as it sometimes does with lgpio."""
        was_sounding = self.frequency and self.state
        super()._set_frequency(value)
        if was_sounding and value is None:
            self._change_state(1.0)

    @property
    def rises(self):
        return [moment for moment, high in self.changes if high]


class Board(MockFactory):
    """A set of recording pins. Pass it to the lights, buzzer or buttons as their `factory`."""

    def __init__(self):
        super().__init__(pin_class=RecordingPin)
        for number in range(28):
            self.pin(number)

    def __call__(self):
        return self

    def outputs(self):
        return {number for number in range(28) if self.pin(number).function == "output"}

    def lit(self):
        return {number for number in self.outputs() if self.pin(number).state}


def bounce(pin, down):
    """Presses or releases a button whose contact bounces."""
    settle, rebound = (pin.drive_low, pin.drive_high) if down else (pin.drive_high, pin.drive_low)
    settle()
    rebound()
    settle()


def press(pin, seconds=0.08):
    bounce(pin, down=True)
    time.sleep(seconds)
    bounce(pin, down=False)
    time.sleep(seconds)
