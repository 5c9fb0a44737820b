"""Notices when a set-up has been abandoned, so that a phone put away stops no enrolment."""

import time


class SetUpVisits:
    def __init__(self, patience: float) -> None:
        """The wait starts afresh with each start of the table, since a Pi has no clock."""
        self._patience, self._last_visit = patience, time.monotonic()

    def note_visit(self) -> None:
        self._last_visit = time.monotonic()

    @property
    def have_stopped(self) -> bool:
        return time.monotonic() - self._last_visit > self._patience
