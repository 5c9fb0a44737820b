"""What Round-up says while stories are on. The cards on view choose between the wordings."""

from tablehand.games import Event, View, Words
from tablehand.games.round_up.messages import Say
from tablehand.games.round_up.turns import GOAL

_SUMS = (Say.CATTLE, Say.NOW, Say.UP_TO)
_BIG_SUMS = (Say.DARE, Say.BIG_HERD, Say.RESTLESS)
_PENS = (Say.PEN, Say.SCORE_FOR, Say.PEN_HOLDS)
_STAMPEDES = (Say.STAMPEDE, Say.THEY_RUN, Say.STAMPEDE, Say.DUST)
_BIG_HERD = 20


def narrate(before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
    news, *rest = events
    return (news._replace(words=_wording(news.words, before, after)), *rest)


def _wording(words: Words, before: View, after: View) -> Words:
    seat, pile = before.turn or 0, before.board["pile"]
    if words is Say.CATTLE:
        # Once someone has reached the goal, only passing them is worth a mention.
        needed = max(GOAL, max(after.scores) + 1)
        if before.board["total"] < needed - after.scores[seat] <= after.board["total"]:
            return Say.ENOUGH if needed == GOAL else Say.ENOUGH_TO_LEAD
        wordings = _BIG_SUMS if after.board["total"] >= _BIG_HERD else _SUMS
        return wordings[pile % len(wordings)]
    if words is Say.PEN:
        overtakes = any(before.scores) and _leads(seat, after) and not _leads(seat, before)
        return Say.LEADS if overtakes and not after.over else _PENS[pile % len(_PENS)]
    if words is Say.STAMPEDE:
        return _STAMPEDES[pile % len(_STAMPEDES)]
    return words


def _leads(seat: int, view: View) -> bool:
    scores = (*view.scores, view.board["rival"] or 0)
    return sum(score >= view.scores[seat] for score in scores) == 1
