"""Makes the daily copy, and checks a large database, on a thread where no tap waits for it."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.storage.database import Damaged, reading
from tablehand.storage.folder import DATABASE
from tablehand.storage.safety.backups import write_daily_copy
from tablehand.storage.safety.checking import check
from tablehand.storage.safety.copies import Copies
from tablehand.table.state import Table

BETWEEN_GAMES = 60.0  # spares the SD card when games end in quick succession

log = logging.getLogger(__name__)


class DailyCopier:
    def __init__(self, folder: Path, first: Table, on_damage: Callable[[], None]) -> None:
        self._folder, self._seen, self._on_damage = folder, first, on_damage
        self._wanted = threading.Event()
        self._after_game = float("-inf")
        self._stopping = False
        self._thread: threading.Thread | None = None

    def start(self, check_after: float | None) -> None:
        """A database that was not checked at start-up is checked after `check_after` seconds."""
        if self._seen.revision and not Copies(self._folder).todays():
            self._wanted.set()
        self._thread = threading.Thread(
            target=self._run, args=(check_after,), name="daily-copy", daemon=True
        )
        self._thread.start()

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
            self._wanted.set()
        elif (
            after.phase == "over" != before.phase
            and time.monotonic() - self._after_game > BETWEEN_GAMES
        ):
            self._after_game = time.monotonic()
            self._wanted.set()

    def stop(self) -> None:
        self._stopping = True
        self._wanted.set()
        if self._thread:
            self._thread.join(timeout=1)

    def _run(self, check_after: float | None) -> None:
        while True:
            copy_wanted = self._wanted.wait(check_after)
            self._wanted.clear()
            if self._stopping:
                return
            check_after = None  # a copy is checked too
            try:
                if copy_wanted:
                    write_daily_copy(self._folder, self._seen.games)
                else:
                    with reading(self._folder / DATABASE) as connection:
                        check(connection)
            except Damaged:
                self._on_damage()
            except (TablehandError, OSError) as error:
                log.warning("No daily copy was made: %s", error)
