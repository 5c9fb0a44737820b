"""Finished games and copies of the data, as pages show them."""

from collections.abc import Sequence
from typing import NamedTuple

from tablehand.model.cards import Card
from tablehand.model.people import PersonId
from tablehand.table.public import Update


class RecordedPlayer(NamedTuple):
    name: str  # as it was then
    token: Card
    score: int
    won: bool  # never for a player alone
    person: int = 0  # a number from 1 that stays with the person, whatever they are called
    name_now: str = ""
    standing: int | None = None  # the number to show, which is not the score in every game


class GameRecord(NamedTuple):
    """A game that cannot be read any more has only its id."""

    id: int  # games are numbered in the order played, whatever the clock said
    game: str = ""  # its game may have been uninstalled since
    title: str = ""
    finished: str = ""  # by the box's clock, for show only
    players: Sequence[RecordedPlayer] = ()
    result: str = ""
    is_made: bool = False  # a family's own game, which can be shown even after it is removed
    standing: str = ""  # what the players' numbers count, if it is not their scores

    @property
    def readable(self) -> bool:
        return bool(self.players)


class SoloRecord(NamedTuple):
    game: str
    rules: tuple[str, ...]  # those of its house rules that change what is possible
    best: int  # `Game.describe_solo_result` puts it in words


class Fame(NamedTuple):
    """What one person has achieved, in all games or in one."""

    person: int  # as in `RecordedPlayer`
    name: str
    animal: Card | None
    guest: bool  # `name` is an animal's, which a person may have too
    played: int  # against others
    won: int
    played_together: int
    won_together: int
    alone: Sequence[SoloRecord]

    @property
    def is_empty(self) -> bool:
        return not (self.played or self.played_together or self.alone)


class Pupil(NamedTuple):
    """A name on the class list, from which a paired phone picks who plays."""

    id: PersonId
    name: str
    has_played_today: bool


class ReplayStep(NamedTuple):
    step: int
    last: int
    update: Update
    revealed: Sequence[Card] | None  # every card as it was dealt, at the last step


class Holdings(NamedTuple):
    """What a copy holds. Of one in format 1, only the games are counted."""

    games: int
    last_finished: str = ""
    names: Sequence[str] = ()
    own_games: Sequence[str] = ()
    stickers: int | None = None


class Copy(NamedTuple):
    """A copy of the data that the box has kept."""

    file: str
    kind: str  # one of those in storage/safety/copies.py
    day: str
    holds: Holdings | None  # None if it cannot be read

    @property
    def may_hold_more(self) -> bool:
        """Whether it was kept because the table itself no longer has all that is in it."""
        return self.kind in ("replaced", "offered")
