"""What Pairs says about a try while stories are on. Its wordings take turns."""

from tablehand.games import Event, View
from tablehand.games.pairs.messages import Say

_PAIRS = (Say.PAIR, Say.TWINS, Say.TOGETHER, Say.WELL_FOUND)
_MISSES = (Say.NO_PAIR, Say.BOTH_BACK, Say.NOT_TWINS, Say.NOT_YET, Say.REMEMBER, Say.NO_MATCH)
_MISSES_TAUGHT = 2
_LONG_RUN = 3  # pairs in a row, from which the table counts them


def narrate(after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
    *toy, outcome = events
    found, run = sum(after.scores), after.board["run"]
    if outcome.words is Say.PAIR and run >= _LONG_RUN:
        return (*toy, Say.IN_A_ROW(**outcome.fields, count=run))
    if outcome.words is Say.PAIR:
        return (*toy, _PAIRS[(found - 1) % len(_PAIRS)](**outcome.fields))
    if outcome.words is Say.MISS:
        missed_before = after.board["tries"] - found - 1
        # In company, the toy and who is next fill a turn's time, so only early misses get words.
        if len(after.scores) == 1 or missed_before < _MISSES_TAUGHT:
            return (*toy, _MISSES[missed_before % len(_MISSES)](**outcome.fields))
    return events
