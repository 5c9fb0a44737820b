"""Turns a line's phrases into samples in one voice, from the cache or else with a fast voice."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.model.signals import Report
from tablehand.outputs.audio.children import Children
from tablehand.outputs.contract import Problems
from tablehand.outputs.speech import espeak, pico, piper_voice
from tablehand.outputs.speech.accent import Accent
from tablehand.outputs.speech.cache_filler import CacheFiller
from tablehand.outputs.speech.engines import FastVoice, allows_piper, prefers_pico
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.phrase_queue import Plan

PHRASE_LIMIT = 500  # characters


def speakable(phrase: str) -> str:
    """Removes brackets and control characters, which the engines would take as commands."""
    plain = (c if c.isprintable() and c not in "[]" else " " for c in phrase[:PHRASE_LIMIT])
    return " ".join("".join(plain).split())


class Speech:
    def __init__(
        self, engine: str, data: Path, accent: Accent, children: Children, report: Report
    ) -> None:
        self._engine, self._children = engine, children
        self.accent = accent
        problems = Problems(report)
        self._report = problems.source()
        self._fast_voice_worked = False
        self._pico_problem: str | None = None
        self._cache = PhraseCache(data)
        self.filler = CacheFiller(
            engine,
            data,
            accent,
            children,
            problems.source(),
            self._fast_voice_for,
            self._fast_voice_works,
        )

    def prepare(self, phrases: Iterable[str], next_turn: bool = False) -> None:
        self.filler.queue.want(list(filter(None, map(speakable, phrases))), self.accent, next_turn)
        self.filler.worker.wake()

    def follow(self, plan: Plan) -> None:
        """For Piper. What is there already is not even read, since every start goes through it."""
        name = piper_voice.cache_name(self.accent)

        def unless_made(phrase: str) -> str:
            text = speakable(phrase)
            return "" if os.access(self._cache.path(name, text), os.F_OK) else text

        self.filler.queue.follow([map(unless_made, stage) for stage in plan], self.accent)
        self.filler.worker.wake()

    def line(self, public: Sequence[str], private: Sequence[str]) -> Iterator[bytes]:
        """Samples for each phrase. Piper says the line only if it has made all of it.

        Private phrases are never cached, so a fast voice says any line that has one.
        """
        texts, accent = [*map(speakable, public)], self.accent
        if allows_piper(self._engine) and not private:
            # Its phrases are used even without Piper: they may come from a faster machine.
            name = piper_voice.cache_name(accent)
            natural = [self._cache.get(name, text) if text else b"" for text in texts]
            if None not in natural:
                yield from (samples or b"" for samples in natural)
                return
            if self.filler.is_natural(accent):
                self.prepare(texts)
        secrets = [*map(speakable, private)]
        voice = self._fast_voice_for([*texts, *secrets], accent)
        for text in texts:
            cached = self._cache.get(voice.cache_name(accent), text)
            yield cached or self._made_now(voice, text, accent)
        yield from (self._made_now(voice, text, accent) for text in secrets)

    def _wants_pico(self, accent: Accent) -> bool:
        return prefers_pico(self._engine, accent) and not pico.missing(accent)

    def _fast_voice_for(self, texts: Sequence[str], accent: Accent) -> FastVoice:
        usable = self._wants_pico(accent) and not self._pico_problem
        return pico if usable and all(map(pico.can_read, texts)) else espeak

    def _made_now(self, voice: FastVoice, text: str, accent: Accent) -> bytes:
        """Runs a fast voice. If Pico fails espeak-ng speaks, and if that fails nothing does."""
        if not text:
            return b""
        if voice is pico and self._pico_problem:
            voice = espeak
        try:
            samples = voice.synthesise(text, accent, self._children)
        except TablehandError as error:
            if voice is espeak:
                self._note(str(error))
                return b""
            self._pico_problem = str(error)
            self.prepare([])  # wakes the filler, which tries Pico again
            return self._made_now(espeak, text, accent)
        self._note(None)
        return samples

    def _fast_voice_works(self) -> bool:
        """Tries a voice that is new or has failed. The filler calls it, so that no line waits."""
        accent = self.accent
        if self._pico_problem:
            with suppress(TablehandError):
                if self._wants_pico(accent):
                    pico.synthesise("1", accent, self._children)
                self._pico_problem, self._fast_voice_worked = None, False
        if not self._fast_voice_worked:
            self._made_now(self._fast_voice_for([], accent), "1", accent)
        return self._fast_voice_worked and not self._pico_problem

    def _note(self, problem: str | None) -> None:
        self._fast_voice_worked = problem is None
        if not self._children.closed:
            self._report("voice", problem or self._pico_problem)
