"""A missed tap: once it is put in, the steps that were taken back to reach it are made again.

Each is a card, a change of seats such as `join:KS`, or NO_REDO, as `Match.taken_back` has them.
"""

from itertools import takewhile

from tablehand.games.base import Ask, Step
from tablehand.games.match import NO_REDO, Match, card_of
from tablehand.model.errors import TablehandError
from tablehand.model.events import Event, Events
from tablehand.model.wording import worded
from tablehand.table.messages import Say
from tablehand.table.play.scores import changed_scores
from tablehand.table.play.telling import tell
from tablehand.table.replies import CARDS_NAMED, a_few, ask, awaited, briefly, reply
from tablehand.table.state import Question, Table

Steps = tuple[str, ...]


def steps_to_offer(before: Match, after: Match) -> Steps:
    """The steps to make again, if the one that was just made looks like one that was forgotten."""
    steps, now = list(before.taken_back), after.now
    # Whether an offer came would tell of a card that was only shown.
    if len(_flips(before.taken_back)) < 2 or after.turn is None or now.is_secret:
        return ()
    if not now.seat_change:
        return () if now.card in within_reach(before.taken_back) else tuple(steps)
    if (made := f"{now.seat_change}:{now.card}") in steps:  # it has only come at another time
        steps.remove(made)
    return tuple(steps)


def within_reach(steps: Steps) -> Steps:
    """The steps before the first deal, which a redo never crosses."""
    return tuple(takewhile(NO_REDO.__ne__, steps))


def offer(table: Table, steps: Steps, *before: Event) -> Table:
    cards = _flips(steps)
    words: Events = (Say.REDO(count=len(cards), cards=a_few(cards)),)
    if len(cards) > CARDS_NAMED:
        words = (Say.REDO_MANY(count=len(cards)), Say.IN_ORDER(cards=a_few(cards)))
    return ask(table, Question("redo", (*words, *awaited(table)), steps), *briefly(before))


def leave_out(table: Table, place: int) -> Table:
    """Takes one step out of the offer."""
    steps = table.question.cards if table.question and table.asking == "redo" else ()
    if place not in range(len(within_reach(steps))):
        raise TablehandError(worded("the table is not offering to replay that flip"))
    table, steps = table._replace(question=None), steps[:place] + steps[place + 1 :]
    return offer(table, steps) if _flips(steps) else reply(table, Say.NEVER_MIND())


def redo(table: Table, match: Match, steps: Steps) -> Table:
    left = len(steps)
    for step in within_reach(steps):
        if (after := _made_again(match, step)) is None:
            break
        match, left = after, left - 1
    if left:
        return tell(table, match, Say.NOT_REPLAYED(count=left))
    news = () if match.turn is None else (Say.REDONE(), *changed_scores(match))
    return tell(table, match, *news)


def _made_again(match: Match, step: str) -> Match | None:
    """The match after this step, or None if the step is not legal any more."""
    if ":" in step:
        is_possible = step == f"{match.seat_change(card_of(step))}:{card_of(step)}"
        return match.change_seat(card_of(step)) if is_possible else None
    outcome = None if match.turn is None else match.consider(step)
    is_legal = isinstance(outcome, Step) or (isinstance(outcome, Ask) and outcome.legal)
    return match.play_step(step) if is_legal else None


def _flips(steps: Steps) -> Steps:
    return tuple(step for step in within_reach(steps) if ":" not in step)
