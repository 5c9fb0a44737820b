"""The prairie as anyone may see it: the state's `board`."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from tablehand.games import Card
from tablehand.games.base import Cell
from tablehand.games.prairie_rescue.state import ACES, Search


class Board(TypedDict):
    day: int
    round: int
    lost: int
    grid: list[list[str]] | None
    width: int
    cards: int
    steps: list[Cell]
    trails: list[list[Cell]]
    standing_on: list[Card | None]
    face_up: list[Card]
    rescued: dict[Card, list[int]]
    calling: NotRequired[list[bool]]
    calls: NotRequired[list[Cell]]


def public_board(search: Search) -> Board:
    def cells(cards: Iterable[Card]) -> list[Cell]:
        if not search.mapped:
            return []
        return [divmod(search.dealt.index(card), search.width) for card in cards]

    players = search.seats.players
    board = Board(
        day=search.day,
        round=search.round,
        lost=search.lost,
        grid=_grid(search) if search.mapped else None,
        width=search.width,
        cards=len(search.deck),
        steps=cells(search.steps(search.to_move[0])) if search.to_move and search.mapped else [],
        trails=[cells(search.trails.get(player, ())) for player in players],
        standing_on=[*map(search.standing_on, players)],
        face_up=sorted(search.face_up),
        rescued={ace: [*map(players.index, rescue.by)] for ace, rescue in search.rescues.items()},
    )
    if "friends-call" in search.rules:
        board["calling"] = [*map(search.hears_call, players)]
        board["calls"] = sorted(cells(search.calls))
    return board


def _grid(search: Search) -> list[list[str]]:
    faces = [
        "?" if card not in search.face_up else "hole" if card in ACES else card
        for card in search.dealt
    ]
    return [faces[start : start + search.width] for start in range(0, len(faces), search.width)]
