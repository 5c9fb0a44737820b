"""All the readers of a table, started and stopped as they come and go."""

import logging
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tablehand.inputs.readers.discovery.search import Found, Search
from tablehand.inputs.readers.discovery.selection import ActiveReaders, Selection
from tablehand.inputs.readers.driver import ReaderSpec
from tablehand.inputs.readers.reader import Reader
from tablehand.model.devices import ListedDevice, SearchStatus
from tablehand.model.errors import TablehandError
from tablehand.model.signals import Report
from tablehand.model.uids import Tag
from tablehand.model.wording import worded
from tablehand.system.machine import machine_root
from tablehand.system.worker import Worker

LOOK_EVERY = 0.5  # seconds
SEARCH_SECONDS = 60.0

log = logging.getLogger(__name__)


class ReaderSet:
    """Keeps the selected readers running, and runs the page's search for a new one.

    Any thread may call it. Callbacks must not block or call back into it. `on_tap`, `on_crowd` and
    `report` run on the readers' threads. `on_change` runs before a new reader first reports.

    `on_remember` gets the readers to store in the settings. The set keeps its own list too, so that
    a reader that was just found works even when the disk cannot save.
    """

    def __init__(
        self,
        specs: Iterable[str],
        remembered: Iterable[str] = (),
        *,
        on_tap: Callable[[Tag], None],
        on_crowd: Callable[[], None],
        report: Report,
        on_change: Callable[[ActiveReaders], None],
        on_remember: Callable[[tuple[str, ...]], None],
        reset_pin: int | None = 25,
        root: Path | None = None,
        look_every: float = LOOK_EVERY,
    ) -> None:
        self._on_tap, self._on_crowd, self._report = on_tap, on_crowd, report
        self._on_change, self._on_remember = on_change, on_remember
        self._reset_pin, self._root = reset_pin, root or machine_root()
        self._look_every = look_every
        self._selection = Selection(specs, remembered, reset_pin, self._root)
        self._readers: dict[ReaderSpec, Reader] = {}
        self._problems: dict[str, str | None] = {}
        self._proven: list[str] = []  # readers on trial that have just read a card
        self._search: Search | None = None
        self._searched = SearchStatus()
        self._lock, self._worker = threading.Lock(), Worker("reader set", self._look)
        self._has_news = False  # a reader has begun to work
        self.switched_off = self._selection.switched_off
        self.active = self._selection.active()  # kept up to date

    def start(self) -> None:
        with self._lock:
            self._update()
        self._worker.start()

    def stop(self) -> None:
        self._worker.stop(patience=1)
        with self._lock:
            if self._search:
                self._search.close()
            self._stop_readers(list(self._readers))

    def devices(self) -> list[ListedDevice]:
        with self._lock:
            return self._selection.listing(self._problems)

    def search(self, device: str | None = None, seconds: float = SEARCH_SECONDS) -> None:
        """Starts a new search. With an id from `devices`, it tries that device alone."""
        with self._lock:
            if self.switched_off:
                raise TablehandError(
                    worded("the settings say that this table has no reader (none)")
                )
            if device and device not in [row.id for row in self._selection.listing({})]:
                raise TablehandError(worded("that device is no longer plugged in"))
            self._end_search()
            self._search = Search(device or None, seconds, self._worker.wake)
            self._selection.pause_for(self._search, self._problems)
            self._update()

    def search_status(self) -> SearchStatus:
        search = self._search
        return search.status() if search else self._searched

    def cancel_search(self) -> None:
        with self._lock:
            self._end_search()
            self._search, self._searched = None, SearchStatus()
            self._update()

    def forget(self, spec: str) -> None:
        with self._lock:
            self._selection.forget(spec)
            self._on_remember(self._selection.remembered)
            self._update()

    def set_gain(self, gain: int) -> None:
        with self._lock:
            self._selection.set_gain(gain)
            self._on_remember(self._selection.remembered)
            self._update()

    def adopt(self, remembered: tuple[str, ...]) -> None:
        """Adds the remembered readers of a restored backup to this machine's."""
        with self._lock:
            self._selection.adopt(remembered)
            if not self.switched_off and set(self._selection.remembered) != set(remembered):
                self._on_remember(self._selection.remembered)
            self._update()

    def _look(self, now: float) -> float:
        if has_news := self._has_news:
            self._has_news = False
        try:
            with self._lock:
                if self._selection.look() or self._search or self._proven or has_news:
                    self._update()
        except Exception:  # an error must not end the watch for new readers
            log.exception("looking for readers failed")
        return now + self._look_every

    def _update(self) -> None:
        """Starts and stops readers to match the selection. The caller must hold the lock."""
        if self._worker.is_stopping:
            return
        ended = self._search and self._search.is_over()
        if ended:
            self._end_search()
        while self._proven:
            self._selection.adopt([self._proven.pop()])
            self._on_remember(self._selection.remembered)
        wanted = self._selection.to_run()
        if ended or not self._search:  # a search listens to those on trial itself
            wanted += self._selection.on_trial()
        self._stop_readers([spec for spec in self._readers if spec not in wanted])
        if (active := self._selection.active()) != self.active:
            before, self.active = self.active, active
            self._on_change(active)
            for text in (set(active.readers) - set(before.readers)) & set(self._problems):
                self._report(text, self._problems[text])  # held back while it was on trial
        for spec in wanted:
            if spec not in self._readers:
                self._start_reader(spec)
        if ended:
            self._search = None  # only now, so that whoever sees "found" sees the reader too
        elif self._search:
            self._search.listen_to(self._selection.unused_devices())

    def _end_search(self) -> None:
        if not (search := self._search):
            return
        search.close()
        self._selection.resume()
        if not search.found:
            self._searched = SearchStatus("not-found", problem=search.problem)
            return
        if isinstance(spec := search.found, Found):
            spec = self._selection.remember(spec)
            self._on_remember(self._selection.remembered)
        self._searched = SearchStatus("found", spec=spec)

    def _start_reader(self, spec: ReaderSpec) -> None:
        self._readers[spec] = reader = Reader(
            spec,
            on_tap=partial(self._tapped, spec),
            on_crowd=self._on_crowd,
            report=self._reported,
            reset_pin=self._reset_pin,
            root=self._root,
        )
        reader.start()

    def _stop_readers(self, specs: list[ReaderSpec]) -> None:
        for spec in specs:
            self._readers.pop(spec).stop()
            self._problems.pop(spec.text, None)

    def _tapped(self, spec: ReaderSpec, tag: Tag) -> None:
        search = self._search
        searching = search and (search.found or not search.is_over())
        if search and searching and self._selection.is_read_by(search.named, spec):
            search.succeed(spec.text)
        else:
            self._on_tap(tag)
        if spec.text not in self.active.readers:
            self._proven.append(spec.text)
            self._worker.wake()

    def _reported(self, spec: str, problem: str | None) -> None:
        self._problems[spec] = problem
        if spec in self.active.readers:
            self._report(spec, problem)
        if problem is None:
            self._selection.has_worked(spec)
            self._has_news = True
            self._worker.wake()
