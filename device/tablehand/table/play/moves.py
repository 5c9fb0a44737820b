"""Makes a move, unless its card was only tapped twice."""

from tablehand.games.base import Ask, Refusal, Step
from tablehand.games.match import Match
from tablehand.model.cards import Card
from tablehand.table.messages import Say
from tablehand.table.play import redoing
from tablehand.table.play.telling import step_events, tell
from tablehand.table.replies import ask, reply, say
from tablehand.table.state import Question, Table


def play(table: Table, match: Match, card: Card, again: bool) -> Table:
    """Answers a card of the game. With `again`, it is known to be no second tap."""
    outcome = match.consider(card)
    if isinstance(outcome, Refusal):
        return reply(table, Say.REFUSED(), outcome.why)
    if match.is_repeat(card) and not again and not (isinstance(outcome, Ask) and outcome.legal):
        # Where GO is a move, it could not be the answer to a question.
        if isinstance(outcome, Ask) or match.game.takes_go:
            return reply(table, Say.ONCE_IS_ENOUGH())
        return ask(table, Question("same-card", (Say.SAME_CARD(who=match.on_turn),), (card,)))
    if isinstance(outcome, Step):
        return take(table, match, match.push(card, outcome))
    return ask(table, Question(outcome.question, (outcome.event,), (card,), by_game=True))


def take(table: Table, match: Match, after: Match) -> Table:
    """Makes a step. If it looks like one that was forgotten, offers to replay the later ones."""
    if later := redoing.steps_to_offer(match, after):
        events = step_events(table, after, plainly=True)
        return redoing.offer(tell(table, after, *events), later, *events)
    events = step_events(table, after)
    told = tell(table, after, *events)
    turn_is_kept = match.game.keeps_turn and after.now.mover and after.turn == match.turn
    if turn_is_kept or (after.view.dealing and not match.view.dealing):
        return say(told, *events)
    return told
