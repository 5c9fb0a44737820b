"""What Crazy Eights says about a move while stories are on. It sees only the public views."""

from tablehand.games import Event, View, Words
from tablehand.games.eights.messages import Eights

# Some plain cards are only a sound, since constant praise is tiresome. There are seven wordings,
# so that they do not fall in step with any number of players.
_PLAIN = (
    *(Eights.FITS, Eights.PLAYED, Eights.NICE, Eights.GOOD_MATCH),
    *(Eights.PLAYED, Eights.DOWN_IT_GOES, Eights.SMOOTH),
)
_WORDINGS: dict[Words, tuple[Words, ...]] = {
    Eights.EIGHT: (Eights.CRAZY,),
    Eights.NEW_SUIT: (Eights.NEW_SUIT, Eights.SWITCH, Eights.TIME_FOR),
    Eights.DRAW: (Eights.DRAW, Eights.TAKE, Eights.PICK_UP),
}


def narrate(after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
    said = [event.words for event in events if not event.unsaid]
    if after.over or Eights.LAST_CARD in said:
        return events
    # Wordings take turns, since each card that is played or drawn moves this count on.
    count = after.board["discards"] - after.board["stock"]
    if said == [Eights.PLAYED]:
        return (events[0]._replace(words=_PLAIN[count % len(_PLAIN)]), *events[1:])

    def retold(event: Event) -> Event:
        choices = _WORDINGS.get(event.words, (event.words,))
        return event._replace(words=choices[count % len(choices)])

    return tuple(map(retold, events))
