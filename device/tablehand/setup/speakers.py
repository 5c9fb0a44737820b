"""Lists and tests the speakers, for the Speaker page."""

import time
from collections.abc import Sequence

from tablehand.model.devices import SpeakerInfo
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.wording import worded
from tablehand.outputs.speech.output import VoiceOutput

SWITCH_TIMEOUT = 2.0  # seconds


class Speakers:
    def __init__(self, voice: VoiceOutput, in_settings: str | None) -> None:
        self._voice = voice
        self.in_settings = in_settings  # the speaker that the settings file or a flag names

    def listing(self) -> Sequence[SpeakerInfo]:
        return self._voice.speakers()

    def percent_prepared(self) -> int:
        return int(100 * self._voice.share_prepared())

    def test(self, name: str) -> None:
        self._voice.test_speaker(self.plugged_in(name))

    def wait_for_switch(self, name: str | None) -> None:
        """Waits until the voice has followed the setting, so that the page names the new one."""
        deadline = time.monotonic() + SWITCH_TIMEOUT
        while not self._voice.has_taken_up(name) and time.monotonic() < deadline:
            time.sleep(0.02)

    def plugged_in(self, name: str) -> str:
        if all(speaker.name != name for speaker in self.listing()):
            raise TablehandError(worded("the speaker {name} is not plugged in", name=quoted(name)))
        return name
