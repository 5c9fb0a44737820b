"""What anyone may see of the running table. Nothing here changes anything."""

import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from tablehand import printing
from tablehand.games.base import Game
from tablehand.games.registry import Games
from tablehand.language.languages import Languages
from tablehand.model.errors import TablehandError, Unavailable
from tablehand.model.events import Events
from tablehand.model.wording import worded
from tablehand.outputs.speech.output import VoiceOutput
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import JobQueue
from tablehand.table.choosing import sorting
from tablehand.table.play.mending import recent_moves
from tablehand.table.public import Moves, Update
from tablehand.table.publish import seated_only


class Viewing:
    cards_for = staticmethod(sorting.cards_for)

    def __init__(
        self,
        publisher: Publisher,
        queue: JobQueue,
        languages: Languages,
        address: Callable[[], str],
        voice: VoiceOutput,
        folder: Path,
        heartbeat: float,
    ) -> None:
        self.languages = languages
        self._publisher, self._queue = publisher, queue
        self._address, self._heartbeat = address, heartbeat
        self._printing = threading.Lock()
        self._voice, self._folder = voice, folder
        self._last_for_strangers: tuple[Update, Update] | None = None

    @property
    def games(self) -> Games:
        return self._publisher.newest.table.games

    def now(self) -> Update:
        return self._publisher.newest.update

    def follow(self, gone: Callable[[], bool]) -> Iterator[Update]:
        return (one.update for one in self._publisher.feed.follow(self._heartbeat, gone))

    def for_strangers(self, update: Update) -> Update:
        """The update as an unpaired screen gets it. Every such screen shares one."""
        if (last := self._last_for_strangers) is None or last[0] is not update:
            last = update, seated_only(update, self.languages[update.state.language])
            self._last_for_strangers = last
        return last[1]

    def wake_followers(self) -> None:
        self._publisher.feed.wake_followers()

    def moves(self) -> Moves:
        table, update = self._publisher.newest
        mendable = (
            table.match
            if table.match and not table.match.is_settled and not table.enrolment
            else None
        )
        return Moves(update, recent_moves(mendable) if mendable else [])

    def healthy(self) -> bool:
        return self._queue.responsive and self._publisher.health.can_save

    def address(self) -> str:
        return self._address()

    def audio(self, update: Update) -> bytes:
        return self._voice.audio(update)

    def sample_audio(self, events: Events) -> bytes:
        return self._voice.sample(events, self.now())

    def deck_pdf(self, paper: str, language: str, game: Game[Any] | None = None) -> bytes:
        if paper not in printing.PAPERS:
            raise TablehandError(
                worded("the paper is one of {papers}", papers=", ".join(printing.PAPERS))
            )
        with self._printing:
            options = ("--paper", paper, "--language", language)
            only = ("--game", game.id, "--data", str(self._folder)) if game else ()
            return _deck_pdf((*options, *only), game)


@lru_cache(maxsize=2)
def _deck_pdf(options: tuple[str, ...], _game: Game[Any] | None) -> bytes:
    """Makes the printable deck in a child process, so its memory is freed afterwards.

    The game is only a part of the cache's key, so that a game is printed anew after a change.
    """
    with tempfile.NamedTemporaryFile(suffix=".pdf") as file:
        command = [sys.executable, "-P", "-m", "tablehand", "print-deck", file.name, *options]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        if done.returncode:
            raise Unavailable(
                worded("the deck could not be printed ({cause})", cause=done.stderr.strip()[-200:])
            )
        return file.read()
