"""The date for finished games and copies.

A Pi has no clock of its own. With no internet it goes on from the moment that it was switched off,
so it is behind, and a paired phone knows better.
"""

import time
from datetime import datetime
from pathlib import Path

SET_FROM_THE_INTERNET = Path("/run/systemd/timesync/synchronized")
_LATEST = datetime(2200, 1, 1).timestamp()

_phone_ahead_of_monotonic = float("-inf")  # seconds; the system's clock may still jump


def hear_from_phone(seconds_since_1970: float) -> None:
    """A time that is behind ours is ignored, since a page may have been asleep."""
    global _phone_ahead_of_monotonic
    if _seconds() + 60 < seconds_since_1970 < _LATEST:
        _phone_ahead_of_monotonic = seconds_since_1970 - time.monotonic()


def now() -> datetime:
    return datetime.fromtimestamp(_seconds())


def today() -> str:
    return str(now().date())


def _seconds() -> float:
    if SET_FROM_THE_INTERNET.exists():
        return time.time()
    return max(time.time(), time.monotonic() + _phone_ahead_of_monotonic)
