"""Plays announcements on the speaker or else the buzzer, and renders them for the page."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tablehand.language.speech import Announcement
from tablehand.model.devices import SpeakerInfo
from tablehand.model.signals import Report
from tablehand.model.sounds import Sound, sound_of
from tablehand.outputs.audio.children import Children
from tablehand.outputs.audio.pcm import BYTES_A_SECOND, at_volume, silence, sound, to_wav
from tablehand.outputs.audio.speaker import Speaker
from tablehand.outputs.audio.speaker_choice import SpeakerChoice
from tablehand.outputs.contract import Problems, failure
from tablehand.outputs.speech.accent import Accent
from tablehand.outputs.speech.phrase_queue import Plan
from tablehand.outputs.speech.phrases import Speech
from tablehand.settings import VoiceSettings

AFTER_SOUND = silence(0.05)
AFTER_PHRASE = silence(0.2)


@dataclass
class _Progress:
    ends: float = math.inf  # unknown until the line's last clip has been made


class Voice:
    def __init__(
        self,
        settings: VoiceSettings,
        data: Path,
        report: Report,
        fallback: Callable[..., None],
        accent: Accent,
    ) -> None:
        """While no speaker plays, `fallback` is called with the sounds of each line."""
        speaks = settings.engine != "off"
        children = self._children = Children()
        problems = Problems(report)
        self._report, of_speech = problems.source(), problems.source()
        self._speech = (
            Speech(settings.engine, data, accent, children, of_speech) if speaks else None
        )
        self._choice = SpeakerChoice(settings.device, children)
        self._speaker = Speaker(settings, self._choice, children, report)
        self._parts = [
            part for part in (self._speaker, self._speech and self._speech.filler) if part
        ]
        self._fallback = fallback
        self._newest = _Progress(-math.inf)
        self._started = self._failed = self._silent = False
        self._testing = threading.Lock()
        self.set_volume(settings.volume, settings.mute)

    @property
    def quiet_from(self) -> float:
        """When the newest line ends, by `time.monotonic`. Infinity while that is not known."""
        return self._newest.ends

    def start(self) -> None:
        self._started = True
        for part in self._parts if self._uses_speaker else ():
            part.worker.start()

    def say(self, announcement: Announcement, speech_only: bool = False) -> None:
        """Interrupts what is playing. With `speech_only`, it is silent if it cannot speak."""
        progress = self._newest = _Progress()

        def unheard() -> None:
            progress.ends = time.monotonic()
            if not speech_only:
                self._fallback(*_sounds(announcement))

        if self._silent or (speech_only and not self._speech):
            progress.ends = time.monotonic()
        elif self._uses_speaker:
            self._speaker.play(self._timed(self._clips(announcement), progress), unheard)
        else:
            unheard()

    @property
    def is_natural(self) -> bool:
        """Whether Piper speaks, which is too slow to make a phrase when it is needed."""
        return self._speech is not None and self._speech.filler.is_natural(self._speech.accent)

    def prepare(self, phrases: Iterable[str], next_turn: bool = False) -> None:
        if self._speech:
            self._speech.prepare(phrases, next_turn)

    def follow(self, plan: Plan) -> None:
        if self._speech:
            self._speech.follow(plan)

    @property
    def share_prepared(self) -> float:
        return self._speech.filler.queue.share_done if self._speech else 1

    def forget_phrases(self) -> None:
        if self._speech:
            self._speech.filler.forget()

    def set_accent(self, accent: Accent) -> None:
        if self._speech:
            self._speech.accent = accent

    def set_volume(self, volume: int, mute: bool) -> None:
        was_silent, self._silent = self._silent, mute or volume <= 0
        self._speaker.volume = min(max(volume, 0), 100)
        if self._silent and not was_silent:
            self._speaker.cut()

    def choose_speaker(self, name: str | None) -> None:
        """Uses this speaker from the next line on. With None, the settings decide."""
        before = self._choice.named
        self._choice.choose(name)
        if self._started and self._choice.named != before:
            self.start()  # with the voice off, no speaker was needed until now
            self._speaker.look_again()

    def has_taken_up(self, choice: str | None) -> bool:
        """Whether the chosen speaker has been tried yet, with or without success."""
        tried = self._choice.tried == choice or not self._uses_speaker
        return self._choice.named == choice and tried

    def speakers(self) -> list[SpeakerInfo]:
        """What is plugged in, best first, then any other that is chosen or in use."""
        found = self._choice.listing()
        return found if self._uses_speaker else [one._replace(in_use=False) for one in found]

    def test_speaker(self, name: str, announcement: Announcement) -> None:
        """Plays on that speaker without choosing it, even while muted. Safe from any thread.

        It may take as long as the line does, and raises TablehandError if that does not play.
        """
        with self._testing:  # a second aplay could find the card busy
            clips = list(self._clips(announcement))
            if any(speaker.name == name and speaker.in_use for speaker in self.speakers()):
                self._speaker.play(clips, lambda: None)
            else:
                self._choice.play_once(name, at_volume(b"".join(clips), self._speaker.volume))

    def render(self, announcement: Announcement) -> bytes:
        """A WAV file of the sounds and the public phrases, at full volume."""
        return to_wav(self._clips(announcement._replace(private=())))

    def stop(self) -> None:
        for part in self._parts:
            part.worker.stop(patience=0)
        self._speaker.cut()
        self._children.close()
        for part in self._parts:
            part.worker.stop()

    @property
    def _uses_speaker(self) -> bool:
        return bool(self._speech or self._choice.named)

    def _clips(self, announcement: Announcement) -> Iterator[bytes]:
        public = [part for part in announcement.phrases if isinstance(part, str)]
        spoken = self._speech.line(public, announcement.private) if self._speech else None
        for part in (sound_of(announcement.cue), *announcement.phrases, *announcement.private):
            if isinstance(part, Sound):
                yield from sound(part)
                yield AFTER_SOUND
            elif spoken:
                yield next(spoken)
                yield AFTER_PHRASE

    def _timed(self, clips: Iterator[bytes], progress: _Progress) -> Iterator[bytes]:
        """Works out when the clips will have been played. It runs in the speaker's thread."""
        progress.ends, ends = math.inf, 0.0
        try:
            for clip in clips:
                ends = max(ends, time.monotonic()) + len(clip) / BYTES_A_SECOND
                yield clip
        except Exception as error:  # a game's faulty sound must not end the speaker's thread
            self._failed = True
            self._report("voice", failure(error))
        else:
            if self._failed:
                self._failed = False
                self._report("voice", None)
        finally:
            progress.ends = max(ends, time.monotonic())


def _sounds(announcement: Announcement) -> list[Sound]:
    later = (part for part in announcement.phrases if isinstance(part, Sound))
    return [sound_of(announcement.cue), *later]
