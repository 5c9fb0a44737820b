"""The speakers, for the page that names, tests and chooses them."""

import time
from collections.abc import Callable, Sequence

from tablehand.model.devices import SpeakerInfo
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.wording import worded
from tablehand.outputs.speech.output import VoiceOutput
from tablehand.table.commands import Choose
from tablehand.table.public import Update

SWITCHING = 2.0  # seconds that the page waits, so as to name the new speaker and not the old


class Speakers:
    def __init__(
        self, voice: VoiceOutput, send: Callable[[Choose], Update], in_settings: str | None
    ) -> None:
        self._voice, self._send = voice, send
        self.in_settings = in_settings

    def listing(self) -> Sequence[SpeakerInfo]:
        return self._voice.speakers()

    def test(self, name: str) -> None:
        self._voice.test_speaker(self._listed(name))

    def choose(self, name: str | None) -> None:
        # The settings' own speaker is no choice, so that it goes on following them.
        choice = None if name is None or name == self.in_settings else self._listed(name)
        settings = self._send(Choose({"voice.device": choice})).settings
        if choice and settings.voice.device != choice:
            raise TablehandError(
                worded(
                    "the table was started with --audio-device, so this choice counts only once it "
                    "is started without"
                )
            )
        deadline = time.monotonic() + SWITCHING
        while not self._voice.has_taken_up(settings.voice.device) and time.monotonic() < deadline:
            time.sleep(0.02)

    def _listed(self, name: str) -> str:
        if all(speaker.name != name for speaker in self.listing()):
            raise TablehandError(worded("the speaker {name} is not plugged in", name=quoted(name)))
        return name
