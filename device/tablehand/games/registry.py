"""Finds the installed games. The built-in ones register in the same way as a plug-in does."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from tablehand.games.base import Game, Setup
from tablehand.games.border import describe, guarded
from tablehand.model.cards import ANIMALS, CARDS, CONTROLS, GO, GOODNIGHT, OOPS, Card
from tablehand.model.errors import TablehandError, nearest, quoted
from tablehand.model.events import Player, Words
from tablehand.model.wording import worded

GROUP = "tablehand.games"
_NAME = re.compile("[a-z][a-z0-9-]*")


class Games:
    """The games that a table offers, in the order of their start cards."""

    def __init__(self, games: Iterable[Game[Any]], problems: Iterable[str] = ()) -> None:
        self._games = sorted(map(guarded, games), key=lambda game: CARDS.index(game.start_card))
        self.problems = tuple(problems)
        self.house_rules = {name: text for game in self for name, text in game.house_rules.items()}

    def __iter__(self) -> Iterator[Game[Any]]:
        return iter(self._games)

    def find(self, game_id: str | None) -> Game[Any] | None:
        return next((game for game in self._games if game.id == game_id), None)

    def started_by(self, card: Card) -> Game[Any] | None:
        return next((game for game in self._games if game.start_card == card), None)

    def checked_rules(self, rules: Iterable[str]) -> frozenset[str]:
        wanted = frozenset(rule.lower() for rule in rules)
        for rule in sorted(wanted.difference(self.house_rules)):
            hint = f"; did you mean {nearest(rule, self.house_rules)}?" if self.house_rules else ""
            raise TablehandError(f"unknown house rule {quoted(rule)}{hint}")
        return wanted


@cache
def installed_games() -> Games:
    """Loads every installed game. One that is broken is left out, and reported."""
    games: list[Game[Any]] = []
    problems: list[str] = []
    for entry in sorted(entry_points(group=GROUP), key=_built_in_first):
        try:
            game = entry.load()()
            check_contract(game, games)
            games.append(game)
        except (Exception, SystemExit) as error:
            problems.append(
                worded(
                    "The game {name} ({source}) was left out. {cause}.",
                    name=entry.name,
                    source=entry.value,
                    cause=describe(error),
                )
            )
    return Games(games, problems)


def check_contract(game: object, others: Iterable[Game[Any]] = ()) -> None:
    """Raises an error that names the first thing that this game lacks."""
    if not isinstance(game, Game):
        raise TypeError("it is not a Game")
    reserved = (*ANIMALS, GO, OOPS, GOODNIGHT)
    for holds, demand in (
        (_NAME.fullmatch(game.id), "an id of small letters, digits and dashes"),
        (isinstance(game.title, str) and game.title, "a title"),
        (issubclass(game.words, Words), "a class of Words"),
        (type(game.revision) is int and 0 <= game.revision < 2**31, "a whole number as revision"),
        (game.start_card in CARDS and game.start_card not in reserved, "a free start card"),
        (game.players and 1 <= game.players[0] <= game.players[-1] <= 6, "1 to 6 players"),
        (set(game.cards) <= set(CARDS) - {*ANIMALS, *CONTROLS}, "only ordinary playing cards"),
        (all(map(_NAME.fullmatch, game.house_rules)), "house rules that are named like ids"),
        (all(game.id != other.id for other in others), "an id of its own"),
        (all(game.start_card != other.start_card for other in others), "a start card of its own"),
    ):
        if not holds:
            raise ValueError(f"a game needs {demand}")
    seats = tuple(map(Player, ANIMALS))[: game.players[0]]
    checked = guarded(game)
    checked.view(checked.start(Setup(seats)).state)


def _built_in_first(entry: EntryPoint) -> tuple[bool, str]:
    """A sort key. If two games want the same id or start card, the first keeps it."""
    return not entry.value.startswith("tablehand.games."), entry.name
