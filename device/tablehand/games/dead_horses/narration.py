"""What Dead Horses says about a flip while stories are on. It sees only the public views.

Wordings take turns, and there are enough that no sentence comes more than three times in a game.
"""

from tablehand.games import Event, View, Words
from tablehand.games.dead_horses.cards import KINDS
from tablehand.games.dead_horses.messages import Horses

_HORSES = (
    *(Horses.FOUND_ONE, Horses.GOOD_HORSE, Horses.WELL_SPOTTED, Horses.GIDDY_UP),
    *(Horses.A_BEAUTY, Horses.CLIP_CLOP, Horses.ANOTHER),
)
_DEATHS = (Horses.DEATH, Horses.DEATH_RIDES_BY, Horses.DEATH_AGAIN)
_DEATHS_FOR_NOTHING = (Horses.DEATH_TAKES_NONE, Horses.DEATH_PASSES, Horses.DEATH_LEAVES)
_LEADS = (Horses.LEADS, Horses.AHEAD, Horses.IN_FRONT, Horses.FIRST)
# An early lead means little, so one is mentioned only with this many cards left.
_LEAD_MATTERS = range(4, 16)


def narrate(before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
    (event,) = events
    # The result follows the last card, and the order to pass the herds fills a line by itself.
    if after.over or before.turn is None or event.words.message.event == "pass":
        return events
    remark = _remark(event, before.turn, before, after)
    if remark and event.words.message.event == "horse":
        # The hoofbeats say enough, and the turn stays short.
        return Horses.HORSE(**event.fields), remark
    retold = event._replace(words=_wording(event, after))
    return (retold, remark) if remark else (retold,)


def _wording(event: Event, after: View) -> Words:
    played = after.board["played"]
    kind = KINDS[played[-1]]
    met_before = sum(KINDS[card] == kind for card in played[:-1])
    if kind == "death":
        wordings = _DEATHS if event.fields["count"] else _DEATHS_FOR_NOTHING
        return wordings[met_before % len(wordings)]
    if kind != "horse" or not met_before:
        return event.words
    if not after.board["horses_hidden"]:
        return Horses.LAST_HORSE
    # The game's first card picks where the wordings begin, so that games differ.
    return _HORSES[(list(KINDS).index(played[0]) + met_before) % len(_HORSES)]


def _remark(event: Event, seat: int, before: View, after: View) -> Event | None:
    """Notices that the mover has taken the lead, a close finish and the last cards."""
    cards_left = after.board["cards_left"]
    if cards_left in _LEAD_MATTERS and _leads(seat, after) and not _leads(seat, before):
        return _LEADS[cards_left % len(_LEADS)](who=event.fields["who"])
    best, second, *_ = sorted(after.scores, reverse=True)
    if cards_left == 2 and second and best - second <= 1:
        return Horses.NECK_AND_NECK()
    words = {3: Horses.THREE_CARDS, 1: Horses.ONE_CARD}.get(cards_left)
    return words() if words else None


def _leads(seat: int, view: View) -> bool:
    return sum(score >= view.scores[seat] for score in view.scores) == 1
