"""OOPS during a game: takes the last step back, and says what to do with the real cards."""

from tablehand.games.match import Match
from tablehand.model.errors import TablehandError
from tablehand.model.events import Events, Player
from tablehand.model.wording import worded
from tablehand.table.choosing.seating import cancel
from tablehand.table.messages import Say
from tablehand.table.play.telling import tell
from tablehand.table.state import Table

_SEAT_UNDONE = {"join": Say.JOIN_UNDONE, "away": Say.AWAY_UNDONE, "back": Say.BACK_UNDONE}


def undo(table: Table, match: Match) -> Table:
    earlier = match.pop()
    if earlier is None:
        return cancel(table, match)
    news = _what_goes_back(match)
    orders = tuple(event for event in news if event.words not in (Say.UNDONE, Say.TAKEN_BACK))
    return tell(table, earlier, *news)._replace(instruction=orders)


def has_just_dealt(match: Match) -> bool:
    now = match.now
    is_dealt_card = not (now.mover or now.seat_change) and now.card in match.game.cards
    return is_dealt_card and not (match.finished_early or match.just_mended or match.closed)


def take_back_deal(table: Table) -> Table:
    if (match := table.match) is None or not has_just_dealt(match):
        raise TablehandError(worded("there is no deal to take back"))
    while has_just_dealt(match) and (earlier := match.pop()):
        match = earlier
    return tell(table, match, Say.TAKEN_BACK())


def _what_goes_back(match: Match) -> Events:
    now = match.now
    if match.just_mended or match.finished_early:
        return (Say.UNMENDED() if match.just_mended else Say.UNFINISHED(),)
    orders = tuple(event.undone() for event in now.events if event.words.message.undo)
    if now.seat_change:
        return (_SEAT_UNDONE[now.seat_change](who=Player(now.card)), *orders)
    if own := match.game.take_back(now.events):
        orders = (own,)
    if not (orders or now.mover):
        return (Say.TAKEN_BACK(),)
    orders = orders or (Say.FLIP_BACK(who=now.mover or ""),)
    who = orders[0].fields.get("who")
    return (Say.UNDONE(who=who) if who else Say.UNDONE(), *orders)
