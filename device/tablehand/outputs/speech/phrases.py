"""Turns a line's phrases into samples in one voice, from the cache or else with espeak-ng."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.model.signals import Report
from tablehand.outputs.audio.children import Children
from tablehand.outputs.contract import Problems
from tablehand.outputs.speech import espeak, piper_voice
from tablehand.outputs.speech.accent import Accent
from tablehand.outputs.speech.cache_filler import CacheFiller
from tablehand.outputs.speech.phrase_cache import PhraseCache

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
        self._cache = PhraseCache(data)
        self.filler = CacheFiller(
            engine, data, accent, children, problems.source(), self._fast_voice_works
        )

    def prepare(self, phrases: Iterable[str], next_turn: bool = False) -> None:
        self.filler.want(list(filter(None, map(speakable, phrases))), self.accent, next_turn)

    def line(self, public: Sequence[str], private: Sequence[str]) -> Iterator[bytes]:
        """Samples for each phrase. Piper says the line only if it has made all of it.

        Private phrases are never cached, so espeak-ng says any line that has one.
        """
        texts, accent = [*map(speakable, public)], self.accent
        if self._engine != "espeak" and not private:
            # Its phrases are used even without Piper: they may come from a faster machine.
            name = piper_voice.cache_name(accent)
            natural = [self._cache.get(name, text) if text else b"" for text in texts]
            if None not in natural:
                yield from (samples or b"" for samples in natural)
                return
            if self.filler.is_natural(accent):
                self.prepare(texts)
        for text in texts:
            yield self._cache.get(espeak.cache_name(accent), text) or self._made_now(text, accent)
        yield from (self._made_now(speakable(phrase), accent) for phrase in private)

    def _made_now(self, text: str, accent: Accent) -> bytes:
        """Runs espeak-ng. If that fails, it reports the problem and returns no samples."""
        if not text:
            return b""
        try:
            samples = espeak.synthesise(text, accent, self._children)
        except TablehandError as error:
            self._note(str(error))
            return b""
        self._note(None)
        return samples

    def _fast_voice_works(self) -> bool:
        return self._fast_voice_worked or bool(self._made_now("1", self.accent))

    def _note(self, problem: str | None) -> None:
        self._fast_voice_worked = problem is None
        if not self._children.closed:
            self._report("voice", problem)
