"""Pauses between retries that grow longer while something keeps failing."""


class Backoff:
    """Gives `first` seconds, then twice as many each time, up to `longest`."""

    def __init__(self, first: float, longest: float) -> None:
        self._first, self._longest = first, longest
        self._pause = first

    def next_pause(self) -> float:
        """How many seconds to wait after a failure."""
        pause, self._pause = self._pause, min(self._pause * 2, self._longest)
        return pause

    def reset(self) -> None:
        """Call after a success, so that the next pause is short again."""
        self._pause = self._first
