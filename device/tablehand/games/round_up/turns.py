"""The state of a game of Round-up, and what a flip, a pen and the end of a turn do to it."""

from typing import NamedTuple

from tablehand.games import Card, CardName, Event, Player, Seats, Step
from tablehand.games.round_up.messages import Say

GOAL = 60
RIVAL_PENS_AT = 18
_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
CATTLE = {rank + suit: count for count, rank in enumerate(_RANKS, start=1) for suit in "SHDC"}


class State(NamedTuple):
    seats: Seats  # the turn stays with a lone player while they flip for the box
    rival: int | None  # the box's score, if it plays
    rivals_turn: bool = False
    moved: frozenset[Player] = frozenset()  # who has had a turn in this round
    herd: tuple[Card, ...] = ()  # the cards of this turn
    last_herd: tuple[Card, ...] = ()  # those of the turn before
    discards: tuple[Card, ...] = ()
    shuffles: int = 0
    over: bool = False

    @property
    def total(self) -> int:
        return sum(CATTLE[card] for card in self.herd)

    @property
    def pile(self) -> int:
        return len(CATTLE) - len(self.herd) - len(self.discards)

    @property
    def goal_reached(self) -> bool:
        return max(*self.seats.scores, self.rival or 0) >= GOAL


def flip(state: State, card: Card) -> Step:
    """Adds a card from the pile to this turn's."""
    stampede = any(CATTLE[card] == CATTLE[other] for other in state.herd)
    who, before = state.seats.who, state
    state = state._replace(herd=(*state.herd, card))
    if stampede:
        words = Say.MY_STAMPEDE if state.rivals_turn else Say.STAMPEDE
        state, news = end_turn(state), [words(who=who, card=CardName(card), count=before.total)]
    elif state.rivals_turn and state.total >= RIVAL_PENS_AT:
        score = (state.rival or 0) + state.total
        news = [Say.MY_PEN(who=who, card=CardName(card), count=state.total, score=score)]
        state = end_turn(state._replace(rival=score))
    else:
        words = Say.CATTLE if before.herd else Say.FIRST_CATTLE
        words = Say.MY_CATTLE if state.rivals_turn else words
        news = [words(who=who, card=CardName(card), count=state.total)]
    if not state.pile and not state.over:
        state = state._replace(discards=(), shuffles=state.shuffles + 1)
        news.append(Say.SHUFFLE(who=who, card=CardName(card)))
    return Step(state, (*news, *_who_flips_next(before, state)))


def pen(state: State) -> Step:
    """Scores this turn's cattle for the player on turn."""
    seats = state.seats.scored(state.total)
    after = end_turn(state._replace(seats=seats))
    news = [Say.PEN(who=state.seats.who, count=state.total, score=seats.score)]
    if after.goal_reached and not (state.goal_reached or after.over):
        news.append(Say.LAST_ROUND())
    return Step(after, (*news, *_who_flips_next(state, after)))


def end_turn(state: State) -> State:
    """Discards the turn's cards and passes the turn on. The end of a round may end the game."""
    state = discard_herd(state)
    if state.rival is not None:
        over = state.rivals_turn and state.goal_reached
        return state._replace(rivals_turn=not state.rivals_turn, over=over)
    state = state._replace(seats=state.seats.passed_on(), moved=state.moved | {state.seats.who})
    is_new_round = state.seats.who in state.moved
    return state._replace(moved=frozenset(), over=state.goal_reached) if is_new_round else state


def discard_herd(state: State) -> State:
    return state._replace(herd=(), last_herd=state.herd, discards=state.discards + state.herd)


def _who_flips_next(before: State, after: State) -> tuple[Event, ...]:
    """The table announces only a change of seat, so the turns of a game alone are said here."""
    if after.rival is None or after.over:
        return ()
    if after.rivals_turn:
        return (Say.ONE_MORE() if before.rivals_turn else Say.MY_TURN(who=after.seats.who),)
    return (Say.YOUR_TURN(who=after.seats.who),) if before.rivals_turn else ()
