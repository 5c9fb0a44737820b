"""An animal's card during a game: it says the score, and when repeated it changes the seats."""

from tablehand.games.match import Match
from tablehand.model.cards import Card
from tablehand.model.errors import TablehandError
from tablehand.model.events import Player
from tablehand.model.people import SeatChange
from tablehand.model.wording import worded
from tablehand.table.messages import Say
from tablehand.table.play import moves, scores
from tablehand.table.replies import awaited, reply, say
from tablehand.table.state import Table


def answer(table: Table, match: Match, player: Player) -> Table:
    change, taps = seat_change(table, player), table.repeated[1]
    if change is None and player not in match.now.seats:
        if len(match.now.seats) >= match.game.players[-1]:
            return reply(table, Say.NO_SEAT_LEFT())
        later = match.game.drop_in and match.turn is None
        return reply(table, Say.JOIN_LATER(who=player) if later else Say.NOT_IN_GAME())
    if match.turn is None and match.view.question:
        # The whole question after the scores would be too much to follow.
        question = (event.without_words() for event in awaited(table))
        return say(table, *scores.own_score(match, player), *question, Say.CARRY_ON())
    if change is None or (change, taps) == ("away", 1):
        # GO would be a move in this game, so the animal says the last instruction again instead.
        again = table.instruction if match.game.takes_go else ()
        own = scores.own_score(match, player)
        return reply(table, *own, *(event._replace(again=True) for event in again))
    if (change, taps) == ("join", 1):
        return say(table, Say.JOIN_HINT(who=player))
    if (change, taps) == ("back", 1):
        return say(table, scores.own_score(match, player)[0], Say.BACK_HINT(who=player))
    if (change, taps) == ("away", 2):
        return reply(table, Say.AWAY_HINT(who=player))
    return change_seat(table, player)


def seat_change(table: Table, token: Card) -> SeatChange | None:
    """Whether this animal can now join, go away or come back."""
    match = table.match
    change = match.seat_change(token) if match and not table.enrolment else None
    return None if change == "join" and plays_already(table, token) else change


def plays_already(table: Table, token: Card) -> bool:
    """After a swap of animals, one that has no seat may belong to someone who has."""
    seats = table.match.now.seats if table.match else ()
    return token not in seats and table.roster.holders[token] in map(table.person_id, seats)


def change_seat(table: Table, token: Card, only: str = "") -> Table:
    match, change = table.match, seat_change(table, token)
    if match is None or change is None or only not in ("", change):
        raise TablehandError(worded("that player cannot join, go away or come back now"))
    if change == "join":
        match = match._replace(people={**match.people, token: table.roster.holders[token]})
    changed = moves.take(table._replace(repeated=("", 0)), match, match.change_seat(token))
    return changed._replace(instruction=changed.instruction or table.instruction)
