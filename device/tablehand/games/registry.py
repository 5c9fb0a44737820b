"""Finds the installed games. The built-in ones register in the same way as a plug-in does."""

import re
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from itertools import count
from typing import Any

from msgspec.structs import replace

from tablehand.games.base import Game, Setup
from tablehand.games.border import describe, guarded
from tablehand.games.flip.described import MadeGame
from tablehand.games.flip.description import Description
from tablehand.model.cards import ANIMALS, CARDS, CONTROLS, GO, GOODNIGHT, HORSES, OOPS, Card
from tablehand.model.errors import TablehandError, nearest, quoted
from tablehand.model.events import Player, Words
from tablehand.model.typed import folded
from tablehand.model.wording import worded

GROUP = "tablehand.games"
MOST_MADE = 30  # games that a family has made
_NAME = re.compile("[a-z][a-z0-9-]*")


class Games:
    """The games that a table offers, in the order of the shelf."""

    def __init__(self, games: Iterable[Game[Any]], problems: Iterable[str] = ()) -> None:
        self._installed = self._games = sorted(map(guarded, games), key=_place_on_shelf)
        self._variants = {game.id: _variants_of(game) for game in self._installed}
        self.made: tuple[Description, ...] = ()
        self._on_horses_card = ""
        self.problems = tuple(problems)
        self.house_rules = {name: text for game in self for name, text in game.house_rules.items()}
        self.house_rules |= {
            name: game.house_rules[rule]
            for game in self
            for rule, name in self.rule_names(game).items()
        }

    def __iter__(self) -> Iterator[Game[Any]]:
        return iter(self._games)

    @property
    def shelf(self) -> list[Game[Any]]:
        """The games, each followed by those of its ways that have a place of their own."""
        return [one for game in self._games for one in (game, *self._variants.get(game.id, ()))]

    def find(self, game_id: str | None) -> Game[Any] | None:
        return next((game for game in self.shelf if game.shelf_id == game_id), None)

    def with_made(self, made: Iterable[Description]) -> "Games":
        """The installed games, and these in place of any that the family had made before."""
        games, made = copy(self), tuple(made)
        games._games = list(self._installed)
        # A game that was installed later may have taken the id of one of them.
        games.made = tuple(
            replace(one, id=self.free_id(one.id, made)) if games.find(one.id) else one
            for one in made
        )
        games._games += map(made_game, games.made)
        return games

    def with_horses_card(self, game_id: str) -> "Games":
        """The same games, with the HORSES card starting this one. An unknown id changes nothing."""
        games = copy(self)
        games._on_horses_card = folded(game_id)
        return games

    def free_id(self, wanted: str, made: Iterable[Description]) -> str:
        """This id, with a number added if an installed game or one of these has it."""
        taken = {game.shelf_id for game in self.with_made(()).shelf} | {one.id for one in made}
        ids = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        return next(one for one in ids if one not in taken)

    def beside_the_others(self, game: Description) -> Description:
        """The game under an id that no other has, so that saving it replaces nothing."""
        return replace(game, id=self.free_id(game.id[:36], self.made))

    def as_imported(self, game: Description) -> Description:
        """A game from a file replaces the one that has its id, unless that id means nothing.

        Up to 2.1.0 the maker gave the id `game` to every title that had no letter from a to z.
        """
        if not re.fullmatch(r"game(-\d{1,2})?", game.id):
            return game
        same_title = (one.id for one in self.made if one.title == game.title)
        return replace(game, id=next(same_title, self.beside_the_others(game).id))

    def start_card(self, game: Game[Any]) -> Card | None:
        """The card that chooses this game at this table. A game with its own card keeps that."""
        chosen = self.find(self._on_horses_card) if self._on_horses_card else None
        if chosen is None or chosen.start_card or chosen.variant or game.variant:
            return game.start_card
        if game.id == chosen.id:
            return HORSES
        return None if game.start_card == HORSES else game.start_card

    def started_by(self, card: Card) -> Game[Any] | None:
        return next((game for game in self._games if self.start_card(game) == card), None)

    def named(self, game_id: str) -> Game[Any]:
        """The game with this id. Any other id is a mistake, which is named."""
        if game := self.find(folded(game_id)):
            return game
        ids = ", ".join(game.shelf_id for game in self.shelf)
        raise TablehandError(worded("unknown game {id}; choose {ids}", id=quoted(game_id), ids=ids))

    def on_shelf(self, hidden: Collection[str], practice: bool) -> list[Game[Any]]:
        """The games to offer: none that is hidden, and none that the practice deck cannot play."""
        ids = set(map(folded, hidden))
        return [
            one
            for one in self.shelf
            if one.shelf_id not in ids and not (practice and one.needs_real_cards)
        ]

    def rule_names(self, game: Game[Any]) -> dict[str, str]:
        """How the settings name each house rule: as `GAME:RULE` if another game has that name."""
        shared = {rule for other in self if other.id != game.id for rule in other.house_rules}
        return {rule: f"{game.id}:{rule}" if rule in shared else rule for rule in game.house_rules}

    def rules_for(self, game: Game[Any], chosen: Collection[str]) -> frozenset[str]:
        """Which of this game's house rules are among those chosen in the settings."""
        own = frozenset(
            rule for rule in game.house_rules if {rule, f"{game.id}:{rule}"} & {*chosen}
        )
        if game.variant is None:
            return own
        return own.difference(*(way.rules for way in game.ways.values())) | game.variant.rules

    def checked_rules(self, rules: Iterable[str]) -> frozenset[str]:
        wanted = frozenset(map(folded, rules))
        for rule in sorted(wanted.difference(self.house_rules)):
            hint = f"; did you mean {nearest(rule, self.house_rules)}?" if self.house_rules else ""
            raise TablehandError(f"unknown house rule {quoted(rule)}{hint}")
        return wanted


@lru_cache(maxsize=2 * MOST_MADE)
def made_game(description: Description) -> Game[Any]:
    return guarded(MadeGame(description))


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
    start, reserved = game.start_card, (*ANIMALS, GO, OOPS, GOODNIGHT)
    for holds, demand in (
        (_NAME.fullmatch(game.id), "an id of small letters, digits and dashes"),
        (isinstance(game.title, str) and game.title, "a title"),
        (isinstance(game.about, str), "text for `about`"),
        (issubclass(game.words, Words), "a class of Words"),
        (isinstance(game.shelf_place, int), "a whole number as shelf_place"),
        (type(game.revision) is int and 0 <= game.revision < 2**31, "a whole number as revision"),
        (start is None or (start in CARDS and start not in reserved), "a free start card"),
        (game.players and 1 <= game.players[0] <= game.players[-1] <= 6, "1 to 6 players"),
        (set(game.cards) <= set(CARDS) - set(CONTROLS), "only ordinary playing cards"),
        (all(map(_NAME.fullmatch, game.house_rules)), "house rules that are named like ids"),
        (all(game.id != other.id for other in others), "an id of its own"),
        (not start or all(start != one.start_card for one in others), "a start card of its own"),
    ):
        if not holds:
            raise ValueError(f"a game needs {demand}")
    seats = tuple(map(Player, ANIMALS))[: game.players[0]]
    checked = guarded(game)
    checked.view(checked.start(Setup(seats)).state)


def _variants_of(game: Game[Any]) -> list[Game[Any]]:
    """A copy of the game for each way that is on the shelf. It keeps the game's id and words."""
    variants = []
    for way in game.ways.values():
        if way.shelf_id:
            variants.append(one := copy(game))
            one.variant, one.title, one.about = way, way.title, way.about
            one.cover, one.start_card = way.cover or game.cover, None
            one.minutes = way.minutes or game.minutes
    return variants


def _place_on_shelf(game: Game[Any]) -> tuple[int, int, str]:
    """Games with a control card of their own come first."""
    place = 0 if game.start_card in CONTROLS else game.shelf_place
    return place, CARDS.index(game.start_card) if game.start_card else len(CARDS), game.id


def _built_in_first(entry: EntryPoint) -> tuple[bool, str]:
    """A sort key. If two games want the same id or start card, the first keeps it."""
    return not entry.value.startswith("tablehand.games."), entry.name
