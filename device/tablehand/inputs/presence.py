"""Decides which of a reader's reports are taps, since a resting card is reported many times."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from tablehand.model.uids import Uid

MOST_CARDS = 32  # remembered at once; no reader holds more
LONGEST_MISS = 0.1  # seconds; one empty poll counts as at most this much absence


class Verdict(NamedTuple):
    taps: tuple[Uid, ...] = ()
    crowd: bool = False  # several new cards at once: no move


class _Pattern(IntEnum):
    """How a reader that sends one UID at a time has reported a card."""

    ONCE = 1
    RESTING = 2
    TAKING_TURNS = 3


class _Seen(NamedTuple):
    last_seen: float
    pattern: _Pattern


@dataclass(frozen=True)
class Presence:
    """The cards on one reader. Times are seconds since it opened.

    A `polled` reader lists all the cards in its field whenever it is asked. The others send
    one UID at a time, so two cards that rest together take turns.
    """

    gone_after: float
    settle: float
    polled: bool
    now: float = 0.0
    cards: Mapping[Uid, _Seen] = field(default_factory=dict)  # the latest comes last
    undecided: Uid | None = None  # the second A of A, B, A: a tap, unless they keep alternating

    def see(self, uids: Collection[Uid], now: float) -> tuple["Presence", Verdict]:
        """Takes one report, and gives the new state and its taps. No UIDs means no card."""
        cards = self._remaining(now)
        new = [uid for uid in uids if uid not in cards]
        taps: list[Uid] = []
        undecided = None
        if self.undecided and (new or cards.keys() <= {self.undecided}):
            taps.append(self.undecided)
        elif not uids:
            undecided = self.undecided

        settled = now >= self.settle
        for uid in uids:
            if uid in new or self.polled:
                pattern = _Pattern.ONCE if settled else _Pattern.RESTING
            elif uid == next(reversed(cards)):
                # Twice in a row: it has replaced the others, unless they take turns.
                pattern = max(cards[uid].pattern, _Pattern.RESTING)
                cards = _taking_turns(cards)
            else:
                pattern = _Pattern.TAKING_TURNS
                if cards[uid].pattern is _Pattern.ONCE and not _taking_turns(cards):
                    undecided = uid
            cards.pop(uid, None)
            cards[uid] = _Seen(now, pattern)
        if settled and len(new) == 1:
            taps += new

        kept = dict(list(cards.items())[-MOST_CARDS:])
        verdict = Verdict(tuple(taps), crowd=settled and len(new) > 1)
        return replace(self, now=now, cards=kept, undecided=undecided), verdict

    def _remaining(self, now: float) -> dict[Uid, _Seen]:
        # Time in which a polled reader was not asked (a stall, a restart) is not absence.
        unasked = max(0.0, now - self.now - LONGEST_MISS) if self.polled else 0.0
        return {
            uid: _Seen(seen.last_seen + unasked, seen.pattern)
            for uid, seen in self.cards.items()
            if now - seen.last_seen - unasked < self.gone_after
        }


def _taking_turns(cards: Mapping[Uid, _Seen]) -> dict[Uid, _Seen]:
    return {uid: seen for uid, seen in cards.items() if seen.pattern is _Pattern.TAKING_TURNS}
