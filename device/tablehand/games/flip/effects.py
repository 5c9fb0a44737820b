"""What each effect does to the scores and the turn. Every flip game plays by these rules."""

from typing import NamedTuple, assert_never

from tablehand.games import Card, Player
from tablehand.games.flip.description import Kind

LEFT, RIGHT = 1, -1  # seats run clockwise, so the next seat is on a player's left


class Spread(NamedTuple):
    """A flip game at one moment."""

    seats: tuple[Player, ...]
    turn: int
    scores: tuple[int, ...]
    gain_again: bool = False  # a house rule: a card that gains earns another flip
    away: frozenset[Player] = frozenset()
    clockwise: bool = True
    held: tuple[tuple[str, int], ...] = ()  # each kind that has taken and not yet given, by name
    discarded: int = 0
    played: tuple[Card, ...] = ()

    @property
    def way(self) -> int:
        return LEFT if self.clockwise else RIGHT

    @property
    def next_turn(self) -> int:
        return self.neighbour(self.turn, self.way)

    def neighbour(self, seat: int, way: int) -> int:
        """The nearest player on that side who is not away."""
        seat = (seat + way) % len(self.seats)
        return self.neighbour(seat, way) if self.seats[seat] in self.away else seat


class Outcome(NamedTuple):
    """What a card did, for the game to put into words."""

    moved: int = 0  # how many things changed hands
    other: Player | None = None  # who is passed to, skipped or robbed
    gave_back: bool = False  # a card that holds gave, and did not take


def flip(spread: Spread, card: Card, kind: Kind) -> tuple[Spread, Outcome]:
    """Plays a card of this kind for the player on turn, and passes the turn on."""
    after, outcome = _effect(spread, kind)
    if kind.effect == "again" or (kind.effect == "gain" and spread.gain_again):
        turn = spread.turn
    elif kind.effect == "skip":
        turn = after.neighbour(after.next_turn, after.way)
    else:
        turn = after.next_turn
    return after._replace(turn=turn, played=(*spread.played, card)), outcome


def _effect(spread: Spread, kind: Kind) -> tuple[Spread, Outcome]:
    own = spread.scores[spread.turn]
    match kind.effect:
        case "gain":
            return _added(spread, spread.turn, kind.amount), Outcome(kind.amount)
        case "lose" | "lose-all":
            count = min(own, kind.amount) if kind.effect == "lose" else own
            after = _added(spread, spread.turn, -count)
            return after._replace(discarded=spread.discarded + count), Outcome(count)
        case "reverse":
            return spread._replace(clockwise=not spread.clockwise), Outcome()
        case "pass-left" | "pass-right":
            return _pass(spread, LEFT if kind.effect == "pass-left" else RIGHT)
        case "hold":
            return _hold(spread, kind.name, own)
        case "skip":
            return spread, Outcome(other=spread.seats[spread.next_turn])
        case "again":
            return spread, Outcome()
        case "steal":
            return _steal(spread, kind.amount)
        case _:
            assert_never(kind.effect)


def _added(spread: Spread, seat: int, count: int) -> Spread:
    scores = spread.scores
    return spread._replace(scores=(*scores[:seat], scores[seat] + count, *scores[seat + 1 :]))


def _pass(spread: Spread, way: int) -> tuple[Spread, Outcome]:
    scores = tuple(
        spread.scores[seat if player in spread.away else spread.neighbour(seat, -way)]
        for seat, player in enumerate(spread.seats)
    )
    taker = spread.seats[spread.neighbour(spread.turn, way)]
    return spread._replace(scores=scores), Outcome(sum(scores), taker)


def _hold(spread: Spread, name: str, own: int) -> tuple[Spread, Outcome]:
    held = dict(spread.held)
    if name not in held:
        after = _added(spread, spread.turn, -own)
        return after._replace(held=(*spread.held, (name, own))), Outcome(own)
    count = held.pop(name)
    after = _added(spread, spread.turn, count)
    return after._replace(held=tuple(held.items())), Outcome(count, gave_back=True)


def _steal(spread: Spread, amount: int) -> tuple[Spread, Outcome]:
    """Of the richest other players, the first in the order of play is robbed. Nobody away is."""
    richest = seat = spread.next_turn
    while (seat := spread.neighbour(seat, spread.way)) != spread.turn:
        if spread.scores[seat] > spread.scores[richest]:
            richest = seat
    count = min(amount, spread.scores[richest])
    after = _added(_added(spread, richest, -count), spread.turn, count)
    return after, Outcome(count, spread.seats[richest])
