"""Hands the newest value to any number of followers. Publishing never waits for one."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Feed(Generic[Value]):
    def __init__(self, first: Value) -> None:
        self.newest = first
        self._changed = threading.Condition()
        self._closed = False

    def publish(self, value: Value) -> None:
        with self._changed:
            self.newest = value
            self._changed.notify_all()

    def close(self) -> None:
        self._closed = True
        self.wake_followers()

    def wake_followers(self) -> None:
        """Makes each follower check whether it has `gone`, and give up its thread if so."""
        with self._changed:
            self._changed.notify_all()

    def follow(self, heartbeat: float, gone: Callable[[], bool]) -> Iterator[Value]:
        """Yields the value at once, after each change, and whenever `heartbeat` seconds pass."""
        self.wake_followers()
        while not (self._closed or gone()):
            seen = self.newest
            yield seen
            with self._changed:
                self._changed.wait_for(partial(self._has_news, seen, gone), heartbeat)

    def _has_news(self, seen: Value, gone: Callable[[], bool]) -> bool:
        return self.newest is not seen or self._closed or gone()
