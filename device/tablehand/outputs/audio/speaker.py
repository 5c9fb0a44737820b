"""The thread that plays the newest line, and switches speaker when one comes or goes."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import NamedTuple

from tablehand.model.errors import TablehandError
from tablehand.model.signals import Report
from tablehand.outputs.audio.aplay import CHUNK, Stream, speaker_fault
from tablehand.outputs.audio.children import Children
from tablehand.outputs.audio.pcm import BYTES_A_SECOND, at_volume, silence
from tablehand.outputs.audio.speaker_choice import SpeakerChoice
from tablehand.settings import VoiceSettings
from tablehand.system.backoff import Backoff
from tablehand.system.worker import Worker

FIRST_RETRY, SLOWEST_RETRY = 1.0, 15.0
LOOK_EVERY = 2.0  # seconds between checks for a card that was plugged in or pulled out
STALE = 0.8  # seconds; a line that has waited longer for a broken speaker is dropped
WAKING = 2.0  # seconds of sound that an HDMI screen may miss while it wakes up


class Line(NamedTuple):
    clips: Iterable[bytes]  # made as they are needed, so the cue plays while a phrase is made
    unheard: Callable[[], None]
    expires: float = math.inf


class Speaker:
    def __init__(
        self, settings: VoiceSettings, choice: SpeakerChoice, children: Children, report: Report
    ) -> None:
        self.volume = settings.volume
        self._choice = choice
        self._keep_awake = settings.keep_awake
        self._children = children
        self._report = report
        self._works: bool | None = None
        self._reported_on = choice.named
        self._next: deque[Line] = deque(maxlen=1)
        self._sounding: Stream | None = None
        self._cuts = 0  # a line stops playing when this count changes
        self._changed = threading.Condition()
        self._must_look, self._backoff = False, Backoff(FIRST_RETRY, SLOWEST_RETRY)
        self.worker = Worker("speaker", self._use_speaker)

    def play(self, clips: Iterable[bytes], unheard: Callable[[], None]) -> None:
        """Interrupts what is playing with these clips. Calls `unheard` if no speaker works."""
        with self._changed:
            self.cut()
            if self._works is False:
                unheard()
                self._next.append(Line(clips, lambda: None, time.monotonic() + STALE))
            else:
                self._next.append(Line(clips, unheard))

    def cut(self) -> None:
        with self._changed:
            self._cuts += 1
            self._next.clear()
            if self._sounding:
                self._sounding.cut()
            self._changed.notify()

    def look_again(self) -> None:
        with self._changed:
            self._must_look = True
            self._changed.notify()

    def _use_speaker(self, now: float) -> float:
        """Plays lines until the speaker changes or fails."""
        try:
            device = self._choice.in_use or self._choice.find()
            self._set_problem(None)
            self._backoff.reset()
            (self._stay_open if self._keep_awake else self._open_for_each_line)(device)
            return now
        except TablehandError as error:
            self._set_problem(str(error))
        except OSError as error:
            self._choice.in_use = None
            if self._choice.is_outdated:  # it was unplugged, and another may be there
                return now
            self._set_problem(speaker_fault(self._choice.named, error))
        self._wait_to_retry(self._backoff.next_pause())
        return now

    def _wait_to_retry(self, seconds: float) -> None:
        """A tap or a new card ends the wait early, so that a fixed speaker says the next line."""
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0 and not self._choice.is_outdated:
            if self._wait(min(left, LOOK_EVERY)):
                return

    def _open_for_each_line(self, device: str) -> None:
        while not self.worker.is_stopping:
            self._wait(LOOK_EVERY)
            if self._choice.has_changed(idle=not self._next):
                return
            line, cuts = self._take()
            if line is None:
                continue
            try:
                with closing(Stream(self._children, device)) as stream:
                    with self._changed:
                        self._sounding = stream
                    if self._write(stream, line.clips, cuts):
                        stream.finish()
            except OSError:
                if cuts == self._cuts:  # otherwise aplay ended because it was cut
                    line.unheard()
                    raise
            finally:
                with self._changed:
                    self._sounding = None

    def _stay_open(self, device: str) -> None:
        """Keeps one stream open, and plays silence between lines so that a speaker stays awake."""
        with closing(Stream(self._children, device, chunks_ahead=1)) as stream:
            for _ in range(len(silence(WAKING)) // CHUNK):
                stream.write(bytes(CHUNK))
            look_at = 0.0
            while not self.worker.is_stopping:
                if self._next or time.monotonic() >= look_at or self._choice.is_rechosen:
                    look_at = time.monotonic() + LOOK_EVERY
                    if self._choice.has_changed(idle=not self._next):
                        return
                line, cuts = self._take()
                if line is None:
                    stream.write(bytes(CHUNK))
                    self._wait(CHUNK / BYTES_A_SECOND / 2)  # ALSA's `null` device never blocks
                    continue
                try:
                    self._write(stream, line.clips, cuts)
                except OSError:
                    if cuts == self._cuts:
                        line.unheard()
                    raise

    def _write(self, stream: Stream, clips: Iterable[bytes], cuts: int) -> bool:
        """Sends the clips to the stream. Returns False if a newer line interrupted them."""
        for clip in clips:
            for start in range(0, len(clip), CHUNK):
                if cuts != self._cuts:
                    return False
                stream.write(at_volume(clip[start : start + CHUNK], self.volume))
        return cuts == self._cuts

    def _wait(self, seconds: float) -> bool:
        with self._changed:
            woken = self._changed.wait_for(
                lambda: bool(self._next) or self.worker.is_stopping or self._must_look, seconds
            )
            self._must_look = False
            return woken

    def _take(self) -> tuple[Line | None, int]:
        with self._changed:
            line = self._next.pop() if self._next else None
            return line if line and time.monotonic() < line.expires else None, self._cuts

    def _set_problem(self, problem: str | None) -> None:
        if self.worker.is_stopping:
            return
        with self._changed:
            worked, self._works = self._works, problem is None
            reported_on, self._reported_on = self._reported_on, self._choice.tried
            if problem and self._next:
                self._next.pop().unheard()
        if worked != self._works or (problem and reported_on != self._reported_on):
            self._report("speaker", problem)
