"""The prairie as shapes around the origin, so that a page can turn it by quarters."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil, cos, pi, sin
from typing import Any, NamedTuple

from tablehand.games import Card

PITCH = 100
_TRAIL_SHIFTS = (-5, 5, -14, 14)  # by seat, so that shared paths stay apart
_HUDDLE = ((-21, -19), (21, 19), (21, -19), (-21, 19))

Place = tuple[int, int]  # row and column


class Cell(NamedTuple):
    place: int
    row: int
    column: int
    x: int
    y: int
    kind: str  # empty, next, down, up, hole, or unturned in a finished game's replay
    card: Card | None
    standing: tuple[str, ...] = ()  # names
    call: bool = False
    legal: bool = False
    pressable: bool = False


class Walker(NamedTuple):
    token: Card
    x: int
    y: int
    scale: float
    trail: str
    away: bool


class Map(NamedTuple):
    across: int
    down: int
    on_turn: Card | None
    cells: list[Cell]
    numbered: list[Cell]
    calls: list[Cell]
    walkers: list[Walker]


class _Field(NamedTuple):
    """The size of the prairie, in cards."""

    size: int
    width: int

    @property
    def rows(self) -> int:
        return ceil(self.size / self.width)

    def centre(self, at: Place, shift: int = 0) -> tuple[int, int]:
        row, column = at
        x, y = (2 * column + 1 - self.width) * PITCH // 2, (2 * row + 1 - self.rows) * PITCH // 2
        return x + shift, y + shift

    def beside(self, at: Place) -> list[Place]:
        row, column = at
        near = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [
            (r, c) for r, c in near if 0 <= c < self.width and 0 <= r * self.width + c < self.size
        ]


def prairie_map(
    state: Any,
    on_turn: int | None,
    practice: Sequence[Card | None],
    revealed: Sequence[Card] | None,
    can_flip: bool,
) -> Map | None:
    """`state` is the table's public state. Without a map, only a practice deck can be drawn."""
    board, dealing = state.board, state.phase == "dealing"
    if board["grid"] is None:
        if not practice:
            return None
        board = _practice_board(board, practice, on_turn)
    faces = [face for row in board["grid"] for face in row]
    field = _Field(board["cards"] if dealing or not faces else len(faces), board["width"])
    if dealing:
        faces.append("next")
    faces += ["empty"] * (field.size - len(faces))
    cells = [
        _cell(field, place, face, revealed[place] if revealed and face == "?" else None)
        for place, face in enumerate(faces)
    ]
    numbered = [cell for cell in cells if cell.card and cell.card[0] != "A"]

    def mark(at: Place, **changes: Any) -> None:
        place = at[0] * field.width + at[1]
        cells[place] = cells[place]._replace(**changes)

    for at in board.get("calls", ()):
        mark(at, call=True)
    calls = [cell for cell in cells if cell.call]
    for at in board["steps"] if on_turn is not None else ():
        mark(at, legal=True, pressable=can_flip)
    crowds: dict[Place, list[int]] = {}
    for seat, trail in enumerate(board["trails"]):
        if trail:
            crowds.setdefault(trail[-1], []).append(seat)
    walkers = []
    for at, seats in crowds.items():
        mark(at, standing=tuple(state.players[seat].name for seat in seats))
        (x, y), alone = field.centre(at), len(seats) == 1
        for seat, (right, lower) in zip(seats, [(0, 0)] if alone else _HUDDLE, strict=False):
            player, path = state.players[seat], _path(field, seat, *board["trails"][seat])
            scale = 1 if alone else 0.68
            walkers.append(Walker(player.token, x + right, y + lower, scale, path, player.away))
    token = None if on_turn is None else state.players[on_turn].token
    return Map(field.width * PITCH, field.rows * PITCH, token, cells, numbered, calls, walkers)


@lru_cache(maxsize=256)
def _cell(field: _Field, place: int, face: str, unturned: Card | None) -> Cell:
    if face == "?":
        kind, card = "unturned" if unturned else "down", unturned
    else:
        kind, card = (face, None) if face in ("hole", "next", "empty") else ("up", face)
    at = divmod(place, field.width)
    return Cell(place, *at, *field.centre(at), kind, card)


@lru_cache(maxsize=8)
def _path(field: _Field, seat: int, *steps: Place) -> str:
    points = (field.centre(step, _TRAIL_SHIFTS[seat]) for step in steps)
    return " ".join(f"{x},{y}" for x, y in points)


def _practice_board(
    board: Mapping[str, Any], practice: Sequence[Card | None], on_turn: int | None
) -> Mapping[str, Any]:
    """The table trusts any step without a map, so the page offers only the real ones."""
    field = _Field(len(practice), board["width"])
    trails = [
        [divmod(practice.index(card), field.width)] if card else [] for card in board["standing_on"]
    ]
    if on_turn is not None and trails[on_turn]:
        steps = field.beside(trails[on_turn][-1])
    else:
        everywhere = (divmod(place, field.width) for place in range(field.size))
        steps = [at for at in everywhere if len(field.beside(at)) < 4]
    faces = ["?" if card is None else "hole" if card[0] == "A" else card for card in practice]
    return {**board, "grid": [faces], "trails": trails, "steps": steps}


def sun_at(round_number: int) -> tuple[int, int]:
    """On the arc of the sky, which is 300 by 100, in round 1 to 10."""
    angle = pi * (round_number - 0.5) / 10
    return round(150 - 126 * cos(angle)), round(88 - 64 * sin(angle))
