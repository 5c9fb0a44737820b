"""What Prairie Rescue says about a step while stories are on. It sees only the public views."""

from tablehand.games import Event, View
from tablehand.games.prairie_rescue.messages import Prairie
from tablehand.games.prairie_rescue.sights import PICTURE_ON
from tablehand.games.prairie_rescue.state import ROUNDS

# Halfway and the last round are also said with stories off, so the rules announce those.
_COUNTDOWN = {ROUNDS - 2: Prairie.THREE_ROUNDS, ROUNDS - 1: Prairie.TWO_ROUNDS}


def narrate(before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
    if after.over or before.turn is None:
        return events
    (first, *rest), seat, board = events, before.turn, after.board
    if board["round"] != before.board["round"] and board["round"] in _COUNTDOWN and not rest:
        rest.append(_COUNTDOWN[board["round"]]())
    if first.words is Prairie.STEP and after.turn is not None and not rest:
        # A plant grows on several cards, and is news only on the first of them.
        sight = PICTURE_ON[board["standing_on"][seat]]
        if sight not in map(PICTURE_ON.get, before.face_up):
            first = first._replace(words=Prairie[sight])
    elif first.words is Prairie.CROSS and rest:
        first = first.worded(0)
    elif len(rest) == 1 and after.turn is not None:  # a rescue, with room to say more
        rest += _after_a_rescue(first, seat, before, after)
    if after.turn is None and board["grid"] and "calls" not in board:
        rest.append(Prairie.DETECTIVE())
    return (first, *rest)


def _after_a_rescue(step: Event, seat: int, before: View, after: View) -> list[Event]:
    """Notices a new leader, a close finish and the last friend."""
    best_of_the_others = max((*after.scores[:seat], *after.scores[seat + 1 :], 0))
    if 0 < best_of_the_others == before.scores[seat]:
        return [Prairie.NEW_LEADER(who=step.fields["who"])]
    if after.board["lost"] != 1:
        return []
    if best_of_the_others == after.scores[seat]:
        return [Prairie.NECK_AND_NECK()]
    return [Prairie.ONE_STILL_LOST()] if before.board["lost"] > 1 else []
