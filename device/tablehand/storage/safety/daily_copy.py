"""Makes the daily copy, and checks a large database, on a thread where no tap waits for it."""

import logging
import time
from collections.abc import Callable
from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.storage.database import Damaged, reading
from tablehand.storage.folder import DATABASE
from tablehand.storage.safety.backups import write_daily_copy
from tablehand.storage.safety.checking import check
from tablehand.storage.safety.copies import Copies
from tablehand.system.worker import NEVER, Worker
from tablehand.table.state import Table

BETWEEN_GAMES = 60.0  # spares the SD card when games end in quick succession

log = logging.getLogger(__name__)


class DailyCopier:
    def __init__(self, folder: Path, first: Table, on_damage: Callable[[], None]) -> None:
        self._folder, self._seen, self._on_damage = folder, first, on_damage
        self._is_wanted, self._check_at, self._after_game = False, NEVER, -NEVER
        self._worker = Worker("daily-copy", self._step)

    def start(self, check_after: float | None) -> None:
        """A database that was not checked at start-up is checked after `check_after` seconds."""
        self._is_wanted |= bool(self._seen.revision and not Copies(self._folder).todays())
        self._check_at = NEVER if check_after is None else time.monotonic() + check_after
        self._worker.start()

    def notice(self, after: Table) -> None:
        """Refreshes today's copy when a game ends or is made, or the deck is complete."""
        before, self._seen = self._seen, after
        if after.enrolment:
            return
        if (
            before.enrolment
            or after.deck is not before.deck
            or after.games.made != before.games.made
        ):
            self._want_copy()
        elif (
            after.phase == "over" != before.phase
            and time.monotonic() - self._after_game > BETWEEN_GAMES
        ):
            self._after_game = time.monotonic()
            self._want_copy()

    def stop(self) -> None:
        self._worker.stop(patience=1)

    def _want_copy(self) -> None:
        self._is_wanted = True
        self._worker.wake()

    def _step(self, now: float) -> float:
        if not self._is_wanted and now < self._check_at:
            return self._check_at
        is_wanted, self._is_wanted, self._check_at = self._is_wanted, False, NEVER
        try:
            if is_wanted:  # a copy is checked too
                write_daily_copy(self._folder, self._seen.games)
            else:
                with reading(self._folder / DATABASE) as connection:
                    check(connection)
        except Damaged:
            self._on_damage()
        except (TablehandError, OSError) as error:
            log.warning("No daily copy was made: %s", error)
        return NEVER
