"""Keeps track of which parts work, for the state's `device` field."""

import logging
from collections.abc import Iterable

from tablehand.table.public import STORAGE, Device, PartHealth

log = logging.getLogger(__name__)


class Health:
    def __init__(self, readers: Iterable[str]) -> None:
        self._readers = tuple(readers)
        self._problems: dict[str, str | None] = {STORAGE: None}

    def note(self, part: str, problem: str | None) -> bool:
        """Records a part's problem, or None if it works. Returns whether that is a change."""
        if part in self._problems and self._problems[part] == problem:
            return False
        if problem or self._problems.get(part):
            log.warning("%s: %s", part, problem or "working again")
        self._problems = {**self._problems, part: problem}
        return True

    def set_readers(self, readers: Iterable[str]) -> None:
        """Sets which readers there are, and forgets the problems of those that have gone."""
        before, self._readers = self._readers, tuple(readers)
        gone = set(before) - set(self._readers)
        self._problems = {part: text for part, text in self._problems.items() if part not in gone}

    @property
    def can_save(self) -> bool:
        return self._problems[STORAGE] is None

    def device(self, pairing: bool, damage: str | None) -> Device:
        problems = self._problems
        readers = tuple(
            PartHealth(spec in problems and not problems[spec], problems.get(spec), spec)
            for spec in self._readers
        )
        parts = {
            part: PartHealth(not problem, problem, damage=damage if part == STORAGE else None)
            for part, problem in problems.items()
            if part not in self._readers
        }
        return Device(readers, parts, pairing)
