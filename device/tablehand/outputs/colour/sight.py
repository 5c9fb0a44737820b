"""What the colour lights show of an update, whatever their shape. It knows no game by name."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tablehand.games.base import Cell
from tablehand.model.signals import Cue
from tablehand.table.public import Update

Colour = tuple[float, float, float]  # red, green and blue, each from 0 to 1
Move = Literal["refused", "win", "left", "right", "reverse", "loss", "burst", "step"]
Sign = Literal["fault", "question"]

DARK: Colour = (0, 0, 0)
WHITE, RED, GREEN, BLUE, GOLD = (1, 1, 1), (1, 0, 0), (0, 1, 0), (0, 0.25, 1), (1, 0.6, 0.1)
# As on the page, but further apart. An LED has no brown, so Bear is red.
COLOURS: dict[str, Colour] = {
    "KS": (1, 0.3, 0),
    "QS": (0.3, 0, 1),
    "KC": (1, 0, 0),
    "QC": (0, 1, 0.25),
    "KD": (1, 0.85, 0),
    "QD": (1, 0.15, 0.55),
}
THE_BOX = (0, 0.7, 1)

# By the id of an event, or the name of its sound. The first that fits wins.
_MOVES: dict[Move, tuple[str, ...]] = {
    "win": (Cue.WIN, "over"),
    "refused": (Cue.REFUSED,),
    "left": (Cue.PASS_LEFT,),
    "right": (Cue.PASS_RIGHT,),
    "reverse": (Cue.REVERSE,),
    "loss": (Cue.TOLL, "lose", "lose-all", "fiddler-takes", "hold-takes", "stampede"),
    "burst": (Cue.RESCUE, "pair", "pen", "fiddler-gives", "hold-gives", "steal"),
}


class Seat(NamedTuple):
    colour: Colour
    score: int = 0
    is_bright: bool = False  # on turn, or a winner
    is_away: bool = False
    position: Cell | None = None


class Sight(NamedTuple):
    seats: Sequence[Seat]
    places: int  # while seating, there is room for more than have come
    turn: int | None = None
    clockwise: bool = True
    is_over: bool = False
    progress: float | None = None  # of a deal or an enrolment, from 0 to 1
    grid: Sequence[Sequence[str]] | None = None  # a map of "?", "hole" and face-up cards
    steps: Sequence[Cell] = ()
    sign: Sign | None = None
    move: Move | None = None
    mover: int | None = None


def sight_of(update: Update) -> Sight:
    state, details = update.state, update.details
    sign: Sign | None = "question" if state.question or state.device.pairing else None
    sight = Sight((), 1, sign="fault" if state.device.stops_play else sign, move=_move(update))
    if state.enrolling:
        return sight._replace(progress=state.enrolling.done / state.enrolling.total)
    if details.game is None:
        return sight._replace(seats=[*map(Seat, COLOURS.values())], places=len(COLOURS))
    tokens = [player.token for player in state.players]
    if state.phase == "seating":
        seats = [Seat(COLOURS[token], is_bright=True) for token in tokens]
        return sight._replace(seats=seats, places=max(details.game.players[-1], len(seats)))
    seats, is_over = _seats(update), state.phase == "over"
    grid, steps = _map(update)
    return sight._replace(
        seats=seats,
        places=len(seats),
        turn=next((at for at, seat in enumerate(seats) if seat.is_bright and not is_over), None),
        clockwise=state.direction == "clockwise",
        is_over=is_over,
        progress=details.dealt if state.phase == "dealing" else None,
        grid=grid,
        steps=steps,
        mover=tokens.index(details.mover) if details.mover in tokens else None,
    )


def _seats(update: Update) -> list[Seat]:
    details, is_over = update.details, update.state.phase == "over"
    rival, values = details.rival, details.standing.values or [0] * len(update.state.players)
    on_turn = None if rival and rival.on_turn else details.turn
    bright = details.leaders if is_over else (on_turn,)
    seats = [
        Seat(
            COLOURS[player.token],
            max(value, 0),
            player.token in bright,
            player.away,
            player.position,
        )
        for player, value in zip(update.state.players, values, strict=True)
    ]
    if rival:
        has_won = rival.value > max(values)
        seats.append(Seat(THE_BOX, max(rival.value, 0), has_won if is_over else rival.on_turn))
    return seats


def _map(update: Update) -> tuple[Sequence[Sequence[str]] | None, Sequence[Cell]]:
    """A board is a map if it has a `grid` and `steps`, as the API describes them."""
    match update.state.board:
        case {"grid": list(grid), "steps": list(steps)} if all(
            isinstance(one, list) for one in grid
        ):
            return grid, steps
    return None, ()


def _move(update: Update) -> Move | None:
    events = [event for event in update.answer.events if not event.again]
    names = {event.words.message.event for event in events}
    names |= {event.words.sound.name for event in events if event.words.sound}
    found = next((move for move, signs in _MOVES.items() if names.intersection(signs)), None)
    return found or ("step" if update.details.has_just_moved else None)
