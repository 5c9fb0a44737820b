"""Remembers input that gave no card, so that the page can quote it and say how to fix it."""

from tablehand.inputs.readers.driver import ReaderSpec
from tablehand.model.errors import quoted
from tablehand.model.wording import worded

SHOWN = 60.0  # seconds, unless a card is read first
NOISE_SHOWN = 10.0
NOISE_BYTES = 16  # this many with no card between them are a fault at once
CARD_MAY_FOLLOW = 0.5  # seconds; sketches announce a card before they print its UID
QUOTE_LIMIT = 80

DECIMAL_FIX = worded(
    "for decimal numbers, add the option digits=decimal to its spec, or search for "
    "the reader again on the page with this card. Then enrol its cards again"
)


class Faults:
    """The latest problem with one reader's input. Times are seconds since it opened."""

    def __init__(self, spec: ReaderSpec) -> None:
        self._spec = spec
        self._noise = b""
        self._problem: str | None = None
        self._from = self._until = 0.0

    def shown(self, now: float) -> str | None:
        if now > self._until:
            self._problem, self._noise = None, b""
        return self._problem if now >= self._from else None

    def card_read(self, text: str = "") -> None:
        """Clears the problem. A warning about decimal UIDs stays if this UID is all digits."""
        if not (text.isdecimal() and DECIMAL_FIX in (self._problem or "")):
            self._problem, self._noise = None, b""

    def show(self, text: str, fix: str, now: float) -> None:
        self._problem, self._from, self._until = self._describe(text, fix), now, now + SHOWN

    def suspect(self, text: str, fix: str, now: float) -> None:
        """Shows a problem unless a card follows soon. It prefers to quote a line with digits."""
        if now < self._spec.settle:  # many boards start with a banner, or with noise
            return
        if not self._problem:
            self._from = now + CARD_MAY_FOLLOW
        if not self._problem or (now < self._from and sum(map(str.isdigit, text)) > 3):
            self._problem = self._describe(text, fix)
        self._until = now + SHOWN

    def noise(self, data: bytes, now: float) -> None:
        """Notes unreadable bytes, which usually mean a wrong speed or a loose wire."""
        if not data or now < self._spec.settle:
            return
        self._until = max(self._until if self._problem else 0, now + NOISE_SHOWN)
        if len(self._noise) == NOISE_BYTES:
            return
        self._noise = (self._noise + data)[:NOISE_BYTES]
        if len(self._noise) == NOISE_BYTES:
            self._from = now
        elif not self._problem:
            self._from = now + CARD_MAY_FOLLOW
        text = self._noise.decode("latin-1")
        if text.isascii() and "".join(text.split()).isprintable():
            self._problem = self._describe(
                text, worded("if it prints lines of text, name it as serial:")
            )
        elif len(self._noise) > 1:  # a lone byte is a glitch
            self._problem = worded(
                "{target} sends noise, {text}: check the wires, and that the reader talks at "
                "{baud} baud (or add ?baud=… to its spec, or search for the reader again on the"
                " page)",
                target=self._spec.target,
                text=ascii(text),
                baud=self._spec.baud,
            )

    def _describe(self, text: str, fix: str) -> str:
        return worded(
            "the reader sent {text}, which gives no card: {mend}",
            text=quoted(text, QUOTE_LIMIT),
            mend=fix,
        )
