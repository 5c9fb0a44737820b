"""Which phrase to make next. It is safe from any thread, and only one may call `next`."""

import threading
from collections import deque
from collections.abc import Iterable, Sequence

from tablehand.outputs.speech.accent import Accent

WANTED_LIMIT = 1000  # phrases
Plan = Sequence[Iterable[str]]  # in stages, each worked out only when its time comes


class PhraseQueue:
    """First what the next tap may bring, then what is wanted, newest first, and last the plan."""

    def __init__(self, accent: Accent) -> None:
        self._lock = threading.Lock()
        self.accent = accent
        self.clear()

    def clear(self) -> None:
        with self._lock:
            self._wanted: list[str] = []
            self._next_turn: list[str] = []  # this and the next list are still to be made
            self._later: list[str] = []
        self.follow((), self.accent)

    def want(self, texts: Sequence[str], accent: Accent, next_turn: bool) -> None:
        self._speak_with(accent)
        with self._lock:
            if next_turn:
                self._next_turn = list(dict.fromkeys(texts))
            else:
                self._wanted = list(dict.fromkeys([*texts, *self._wanted]))[:WANTED_LIMIT]
                self._later = list(dict.fromkeys([*texts, *self._later]))[:WANTED_LIMIT]

    def follow(self, plan: Plan, accent: Accent) -> None:
        """Replaces the plan."""
        self._speak_with(accent)
        with self._lock:
            self._stages, self._stage_count = deque(map(iter, plan)), len(plan)
            self._planned: set[str] = set()

    def want_again(self) -> None:
        with self._lock:
            self._later = list(self._wanted)

    def next(self, with_plan: bool) -> tuple[str, Accent] | None:
        """The text is empty if a step of the plan has brought nothing new."""
        with self._lock:
            if waiting := self._next_turn or self._later:
                return waiting.pop(0), self.accent
            stages, planned, accent = self._stages, self._planned, self.accent
        if not (with_plan and stages):
            return None
        try:
            text = next(stages[0])  # outside the lock, since it takes a while
        except Exception:  # the stage's end, or a game's fault, which real play would report
            stages.popleft()
            return "", accent
        is_new = text not in planned
        planned.add(text)
        return text if is_new else "", accent

    @property
    def is_empty(self) -> bool:
        return not (self._next_turn or self._later or self._stages)

    @property
    def share_done(self) -> float:
        with self._lock:
            return 1 - len(self._stages) / max(self._stage_count, 1)

    @property
    def wanted(self) -> list[str]:
        return self._wanted

    def _speak_with(self, accent: Accent) -> None:
        if accent != self.accent:
            self.accent = accent
            self.clear()
