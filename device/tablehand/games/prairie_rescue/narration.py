"""What Prairie Rescue says about a step while stories are on. It sees only the public views."""

from tablehand.games import Event, View
from tablehand.games.prairie_rescue.messages import Prairie
from tablehand.games.prairie_rescue.sights import PICTURE_ON
from tablehand.games.prairie_rescue.state import ROUNDS

_WITHOUT_ACES = {
    Prairie.NEW_DAY.name: Prairie.NEW_DAY_WITHOUT_ACES,
    Prairie.LAY_AGAIN.name: Prairie.LAY_WITHOUT_ACES,
}
# For a step onto a card that is already face up. The plain step is among them, as a rest.
_CROSSINGS = (
    *(Prairie.FOOTPRINTS, Prairie.ONWARDS, Prairie.STEP),
    *(Prairie.KNOWN_GROUND, Prairie.NO_FRIEND, Prairie.STEP),
)
# Halfway and the last round are also said with stories off, so the rules announce those.
_COUNTDOWN = {ROUNDS - 2: Prairie.THREE_ROUNDS, ROUNDS - 1: Prairie.TWO_ROUNDS}


def narrate(before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
    if after.over or not events:
        return events
    first, *rest = events
    if before.turn is None:
        reminder = _WITHOUT_ACES.get(first.words.name) if after.board["rescued"] else None
        return (reminder(**first.fields), *rest) if reminder else events
    is_new_round = after.board["round"] != before.board["round"]
    if is_new_round and (rounds_left := _COUNTDOWN.get(after.board["round"])):
        rest.append(rounds_left())
    if first.words is Prairie.STEP:
        return (_step(first, before.turn, after, has_news=bool(rest)), *rest)
    if len(rest) == 1 and after.turn is not None:  # a rescue, with room to say more
        rest += _after_a_rescue(first, before.turn, before, after)
    return (first, *rest)


def _step(step: Event, seat: int, after: View, has_news: bool) -> Event:
    """Names what a turned card shows. On a card that was face up, other news goes first."""
    board = after.board
    if step.fields["flipped"]:
        # A call and the question at dusk leave no room for more words.
        if after.turn is None and board.get("calling") and board["calling"][seat]:
            return step
        return step._replace(words=Prairie[PICTURE_ON[board["standing_on"][seat]]])
    if has_news:
        return step
    # It grows by one with each step, so the wordings take turns.
    number = board["round"] * len(after.scores) + seat + len(after.face_up)
    return step._replace(words=_CROSSINGS[number % len(_CROSSINGS)])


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
