"""What Crack the Safe adds to an answer while stories are on. It sees only the public views."""

from tablehand.games import Event, View
from tablehand.games.safe.lock import Answer
from tablehand.games.safe.messages import Safe

_BETTER = (Safe.WARMER, Safe.CREAKS, Safe.GOOD_CLUE)
_CLOSE = (Safe.SO_CLOSE, Safe.NEARLY, Safe.I_SMELL_CAKE)


def narrate(before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
    answers = after.board["guesses"]
    # A warning that few guesses are left is remark enough.
    if after.over or answers == before.board["guesses"] or len(events) > 1:
        return events
    *earlier, newest = answers
    if newest["placed"] and newest["elsewhere"]:
        return events  # two counts fill a turn by themselves
    if newest["placed"] == after.board["code_length"] - 1:
        return (*events, _CLOSE[len(earlier) % len(_CLOSE)]())
    if earlier and _warmth(newest) > max(map(_warmth, earlier)):
        return (*events, _BETTER[len(earlier) % len(_BETTER)]())
    return events


def _warmth(answer: Answer) -> int:
    return 2 * answer["placed"] + answer["elsewhere"]
