"""What each effect does to the scores and the turn. Every flip game plays by these rules."""

from typing import NamedTuple

from tablehand.games import Card, Player
from tablehand.games.flip.description import Kind
from tablehand.games.seats import LEFT, RIGHT, Seats


class Spread(NamedTuple):
    """A flip game at one moment."""

    seats: Seats
    gain_again: bool = False  # a house rule: a card that gains earns another flip
    held: tuple[tuple[str, int], ...] = ()  # each kind that has taken and not yet given, by name
    discarded: int = 0
    played: tuple[Card, ...] = ()


class Outcome(NamedTuple):
    """What a card did, for the game to put into words."""

    moved: int = 0  # how many things changed hands
    other: Player | None = None  # who is passed to, skipped or robbed
    gave_back: bool = False  # a card that holds gave, and did not take


def flip(spread: Spread, card: Card, kind: Kind) -> tuple[Spread, Outcome]:
    """Plays a card of this kind for the player on turn, and passes the turn on."""
    after, outcome = _effect(spread, kind)
    goes_again = kind.effect == "again" or (kind.effect == "gain" and spread.gain_again)
    seats = after.seats if goes_again else after.seats.passed_on()
    return after._replace(seats=seats, played=(*spread.played, card)), outcome


def _effect(spread: Spread, kind: Kind) -> tuple[Spread, Outcome]:
    seats, outcome = spread.seats, Outcome()
    match kind.effect:
        case "gain":
            seats, outcome = seats.scored(kind.amount), Outcome(kind.amount)
        case "lose" | "lose-all":
            count = min(seats.score, kind.amount) if kind.effect == "lose" else seats.score
            seats, outcome = seats.scored(-count), Outcome(count)
            spread = spread._replace(discarded=spread.discarded + count)
        case "reverse":
            seats = seats.reversed()
        case "pass-left" | "pass-right":
            seats, outcome = _pass(seats, LEFT if kind.effect == "pass-left" else RIGHT)
        case "hold":
            return _hold(spread, kind.name)
        case "skip":
            seats = seats.passed_on()
            outcome = Outcome(other=seats.who)
        case "steal":
            seats, outcome = _steal(seats, kind.amount)
    return spread._replace(seats=seats), outcome


def _pass(seats: Seats, side: int) -> tuple[Seats, Outcome]:
    scores = tuple(
        seats.scores[seat if player in seats.away else seats.neighbour(seat, -side)]
        for seat, player in enumerate(seats.players)
    )
    taker = seats.players[seats.neighbour(seats.turn, side)]
    return seats._replace(scores=scores), Outcome(sum(scores), taker)


def _hold(spread: Spread, name: str) -> tuple[Spread, Outcome]:
    held, own = dict(spread.held), spread.seats.score
    if name not in held:
        held[name], change, outcome = own, -own, Outcome(own)
    else:
        change = held.pop(name)
        outcome = Outcome(change, gave_back=True)
    return spread._replace(seats=spread.seats.scored(change), held=tuple(held.items())), outcome


def _steal(seats: Seats, amount: int) -> tuple[Seats, Outcome]:
    """Of the richest other players, the first in the order of play is robbed. Nobody away is."""
    richest = other = seats.passed_on()
    while (other := other.passed_on()).turn != seats.turn:
        richest = other if other.score > richest.score else richest
    count = min(amount, richest.score)
    return seats.scored(count).scored(-count, richest.who), Outcome(count, richest.who)
