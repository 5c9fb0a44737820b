"""“Tap a card now”: a thread for each device, for a limited time, until one reads a card."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tablehand.inputs.readers.detect import Format, Watch, detect
from tablehand.inputs.readers.device import ReaderError
from tablehand.inputs.readers.plugged import Plugged
from tablehand.model.devices import Hint, SearchStatus

log = logging.getLogger(__name__)


class Found(NamedTuple):
    device: Plugged
    format: Format


class Search:
    """`named` is the id of the one device to try. `on_found` runs on any thread."""

    def __init__(self, named: str | None, seconds: float, on_found: Callable[[], None]) -> None:
        self.named, self._on_found = named, on_found
        self.found: Found | str | None = None  # a text is the spec of a running reader
        self.problem: str | None = None
        self._hint: Hint | None = None
        self._deadline = time.monotonic() + seconds
        self._threads: dict[str, threading.Thread] = {}
        self._listening: set[str] = set()

    def is_over(self) -> bool:
        return bool(self.found) or time.monotonic() >= self._deadline

    def status(self) -> SearchStatus:
        listening = tuple(sorted(self._listening.copy()))
        return SearchStatus("searching", listening, self._hint, self.problem)

    def covers(self, device: Plugged) -> bool:
        """The serial pins may carry a login console, so they are opened only when named."""
        if self.named:
            return self.named == str(device.node) and device.kind != "pc/sc"
        return device.kind in ("keyboard", "serial")

    def listen_to(self, devices: Iterable[Plugged]) -> None:
        """Call it again and again: it takes up new devices, and those that failed to open."""
        for device in filter(self.covers, devices):
            thread = self._threads.get(name := str(device.node))
            if not self.is_over() and not (thread and thread.is_alive()):
                thread = threading.Thread(target=self._watch, args=(device,), daemon=True)
                thread.name, self._threads[name] = f"search {name}", thread
                thread.start()

    def succeed(self, found: Found | str) -> None:
        if not self.is_over():
            self.found = found
            self._on_found()

    def close(self) -> None:
        """Returns once every device is free again."""
        self._deadline = 0.0
        for thread in self._threads.values():
            thread.join(timeout=3)

    def _watch(self, device: Plugged) -> None:
        name = str(device.node)
        watch = Watch(
            device,
            bool(self.named),
            self.is_over,
            lambda: self._listening.add(name),
            self._tell,
            self._complain,
        )
        try:
            if found := detect(watch):
                self.succeed(Found(device, found))
        except ReaderError as error:
            self.problem = self.problem or str(error)
        except Exception:
            log.debug("searching %s failed", name, exc_info=True)
        finally:
            self._listening.discard(name)

    def _tell(self, hint: Hint) -> None:
        self._hint, self.problem = hint, None

    def _complain(self, problem: str) -> None:
        self._hint, self.problem = None, problem
