"""Lets long work show that it is still going on, so that the watchdog can tell it from a hang."""

from collections.abc import Callable
from contextvars import ContextVar

_listener: ContextVar[Callable[[], None]] = ContextVar("listener", default=lambda: None)


def send_to(listener: Callable[[], None]) -> None:
    """Hands on this thread's signs of life. Those of other threads must not hide its hanging."""
    _listener.set(listener)


def alive() -> None:
    _listener.get()()
