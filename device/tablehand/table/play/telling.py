"""Puts a changed match on the table, and chooses the words for its last step."""

from tablehand.games.match import Match
from tablehand.model.events import Event, Events, Player
from tablehand.table.messages import Say
from tablehand.table.play import scores
from tablehand.table.replies import briefly, repeatable, reply, say
from tablehand.table.state import Table

_SEAT_CHANGED = {"join": Say.JOINED, "away": Say.AWAY, "back": Say.BACK}


def tell(table: Table, match: Match, *events: Event) -> Table:
    """Puts the match on the table, and says these events and then the result or who is next."""
    table = scores.with_match(table, match)._replace(instruction=repeatable(events))
    if match.over:
        return say(table, *briefly(events), *scores.result(match))
    return reply(table, *events)


def step_events(table: Table, match: Match, plainly: bool = False) -> Events:
    """What the table says for the last step. While stories are on, the wordings take turns."""
    now = match.now
    if change := now.seat_change:
        return (_SEAT_CHANGED[change](who=Player(now.card)), *now.events)
    if plainly or now.before is None or not table.settings.now.table.story:
        return tuple(event.worded(0) if event.wording else event for event in now.events)
    known = table.match if table.match and table.match.now is now.before else match.at(now.before)
    return tuple(
        event.worded(now.moves) if event.wording is None and event.words.message.also else event
        for event in match.game.narrate(known.view, match.view, now.events)
    )
