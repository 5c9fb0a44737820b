"""The thread that fills the phrase cache in advance, at the lowest priority."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.model.signals import Report
from tablehand.outputs.audio.children import Children
from tablehand.outputs.speech import piper_voice
from tablehand.outputs.speech.accent import Accent
from tablehand.outputs.speech.engines import FastVoice, allows_piper, chosen_but_missing
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.phrase_queue import PhraseQueue
from tablehand.system.backoff import Backoff
from tablehand.system.worker import NEVER, Worker

FIRST_RETRY, SLOWEST_RETRY = 30.0, 3600.0
LINGER = 45.0  # seconds that Piper waits for more, so that it need not load for every turn
_REST = 4  # times as long as a step of the plan took, so that taps get the processor
_ROOM_EVERY = 50  # phrases between checks of the cache's size


class CacheFiller:
    def __init__(
        self,
        engine: str,
        data: Path,
        accent: Accent,
        children: Children,
        report: Report,
        fast_voice_for: Callable[[Sequence[str], Accent], FastVoice],
        fast_voice_works: Callable[[], bool],
    ) -> None:
        self._engine, self._data, self.queue = engine, data, PhraseQueue(accent)
        self._children, self._report = children, report
        self._fast_voice_for, self._fast_voice_works = fast_voice_for, fast_voice_works
        self._cache, self._piper = PhraseCache(data), piper_voice.Piper(data, children)
        self._made = 0
        self._piper_problem: str | None = None
        self._must_clear = False
        self._backoff, self._retry_at = Backoff(FIRST_RETRY, SLOWEST_RETRY), NEVER
        self._close_at = NEVER
        self.worker = Worker("speech", self._step, self._piper.close)

    def is_natural(self, accent: Accent) -> bool:
        return allows_piper(self._engine) and piper_voice.missing(self._data, accent) is None

    def forget(self) -> None:
        """Drops all phrases, queued or cached, since they may hold a name that was erased."""
        self.queue.clear()
        self._must_clear = True
        self.worker.wake()

    def _step(self, now: float) -> float:
        if now >= self._close_at and (self.queue.is_empty or self._piper_problem):
            self._piper.close()
        if now >= self._retry_at:
            self.queue.want_again()
            self._piper_problem, self._retry_at = None, NEVER
        works, problem = self._fast_voice_works(), self._fill()
        if not self.worker.is_stopping:
            self._report("voice", problem)
        if works and not problem:
            self._backoff.reset()
        elif self._retry_at == NEVER:
            self._retry_at = time.monotonic() + self._backoff.next_pause()
        self._close_at = time.monotonic() + LINGER if self._piper.is_running else NEVER
        return min(self._retry_at, self._close_at)

    def _fill(self) -> str | None:
        """Makes all the queued phrases, and returns the problem to report, if any."""
        problem = None
        while not (self.worker.is_stopping or problem) and (job := self._next_job()):
            try:
                if job[0]:
                    self._make(*job)
            except TablehandError as error:
                problem = str(error)
        lack = chosen_but_missing(self._engine, self._data, self.queue.accent)
        return lack or self._piper_problem or problem

    def _next_job(self) -> tuple[str, Accent] | None:
        if self._must_clear:  # on this thread, so that a phrase that was being made goes too
            self._must_clear = False
            self._cache.clear()
        began = time.thread_time()
        job = self.queue.next(with_plan=not self._piper_problem)
        time.sleep(min(_REST * (time.thread_time() - began), 1))
        return job

    def _make(self, text: str, accent: Accent) -> None:
        natural = not self._piper_problem and self.is_natural(accent)
        fast = self._fast_voice_for([text], accent)
        name = piper_voice.cache_name(accent) if natural else fast.cache_name(accent)
        if self._cache.get(name, text) is not None:
            return
        if self._made % _ROOM_EVERY == 0:
            self._cache.make_room((name, wanted) for wanted in self.queue.wanted)
        self._made += 1
        if not natural:
            samples = fast.synthesise(text, accent, self._children, background=True)
            self._cache.put(name, text, samples)
            return
        try:
            self._piper.make(text, accent)
        except TablehandError as error:
            self._piper_problem = str(error)
            self.queue.want([text], accent, next_turn=False)  # so that Piper is tried with it again
