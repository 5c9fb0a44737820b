"""The table's whole state, hidden cards included. Outputs get the types in `public.py`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from tablehand.games.base import Game
from tablehand.games.match import Match
from tablehand.games.registry import Games
from tablehand.model.cards import Card
from tablehand.model.events import Events, Player
from tablehand.model.people import Person, PersonId, Roster
from tablehand.model.typed import folded
from tablehand.model.uids import Tag, Uid
from tablehand.settings import Layers
from tablehand.table.commands import SetUpStage
from tablehand.table.public import Phase, Story

Deck = Mapping[Uid, Card]
Loans = Mapping[Card, PersonId]  # who from the class list has borrowed each animal
_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Question(NamedTuple):
    name: str
    events: Events  # how it was asked
    cards: tuple[Card, ...] = ()  # what a yes plays
    uid: Uid = ""  # the sticker that a yes moves
    by_game: bool = False

    @property
    def makes_a_move(self) -> bool:
        return self.by_game or self.name == "same-card"


class LastGame(NamedTuple):
    game: str
    seats: tuple[Player, ...]
    next_starter: int
    people: tuple[PersonId, ...] = ()  # by seat; empty if an earlier version stored it
    lent: Loans = _NOTHING
    winners: tuple[PersonId, ...] = ()
    cards: frozenset[Card] = frozenset()  # those that are still out on the table


class Earlier(NamedTuple):
    """Where the table stood before a game began. Cancelling the game returns there."""

    game: Game[Any] | None
    seats: tuple[Player, ...]
    match: Match | None
    last: LastGame | None
    lent: Loans = _NOTHING


class Enrolled(NamedTuple):
    uid: Uid | None  # None for a card that was skipped
    moved_from: Card | None = None


class Enrolment(NamedTuple):
    cards: tuple[Card, ...]
    done: tuple[Enrolled, ...] = ()
    by_kind: str | None = None  # the game whose own printed deck this is
    spare: bool = False  # the sticker will stand for any card of that kind
    replaces: Uid = ""  # the old sticker, which goes once the new one is there

    @property
    def wanted(self) -> Card:
        return self.to_come[0]

    @property
    def to_come(self) -> tuple[Card, ...]:
        return self.cards[len(self.done) :]


class SetUpState(NamedTuple):
    stage: SetUpStage = "unfinished"
    paused: Enrolment | None = None  # it goes on when the set-up is left
    tried: Tag | None = None  # the last tag that was read meanwhile
    tried_at: int = 0  # the revision at which it was read


class Table(NamedTuple):
    games: Games
    settings: Layers = Layers()
    roster: Roster = Roster()
    deck: Deck = _NOTHING
    spares: frozenset[Uid] = frozenset()  # stickers that stand for any card of their card's kind
    enrolment: Enrolment | None = None  # while it lasts, a game waits untouched
    just_enrolled: Enrolment | None = None  # the next OOPS reopens this, and undoes no move
    setup: SetUpState = SetUpState()

    game: Game[Any] | None = None
    seats: tuple[Player, ...] = ()  # while seating; a match has its own
    lent: Loans = _NOTHING  # only for these seats, or this match
    match: Match | None = None
    last: LastGame | None = None
    earlier: tuple[Earlier, ...] = ()
    next_number: int = 1
    starter: Player | None = None  # of the next game, if a tap list names one
    stand_ins: Mapping[Card, str] = _NOTHING  # the card or sticker that was tapped to play a card
    wins: tuple[tuple[int, PersonId], ...] = ()  # this evening's, each with its match's number
    told_at_start: tuple[tuple[PersonId, str], ...] = ()  # who heard what before the first move
    new_evening: bool = False  # the box started between games, so the wins will start afresh
    game_faults: tuple[str, ...] = ()  # why stored games could not be loaded at this start

    revision: int = 0
    erased_at: int = 0  # the revision at which names were last erased, since this start
    moved_at: int = 0  # the revision at which the game, the seats or the question last changed
    events: Events = ()
    stories: tuple[Story, ...] = ()
    question: Question | None = None
    instruction: Events = ()  # what GO says again
    repeated: tuple[Card, int] = ("", 0)  # the last card, and how often in a row

    @property
    def phase(self) -> Phase:
        if self.enrolment:
            return "enrolling"
        if self.match is None:
            return "seating" if self.game else "menu"
        if self.match.over:
            return "over"
        return "dealing" if self.match.view.dealing else "playing"

    @property
    def asking(self) -> str | None:
        if self.question:
            return self.question.name
        return self.match.view.question if self.match and self.phase == "playing" else None

    @property
    def rules(self) -> frozenset[str]:
        """The house rules of the next game."""
        chosen = map(folded, self.settings.now.table.rules)
        return frozenset(chosen).intersection(self.games.house_rules)

    @property
    def is_walk_up(self) -> bool:
        """Whether the box is left alone with visitors, who must not switch it off or pair."""
        return self.settings.now.table.walk_up > 0

    def with_settings(self, settings: Layers) -> "Table":
        games = self.games.with_horses_card(settings.now.table.horses_card or "")
        return self._replace(settings=settings, games=games)

    def person_id(self, token: Card) -> PersonId:
        """Who sits in this animal's seat of the game on the table, or else who holds it."""
        if self.match and token in self.match.now.seats:
            return self.roster.resolve(self.match.people[token])
        return self.loans().get(token, self.roster.holders[token])

    def person(self, token: Card) -> Person:
        person = self.roster.people[self.person_id(token)]
        return Person(guest_of=token) if person.is_erased else person

    def loans(self) -> Loans:
        """The loans that still hold. One ends if its borrower goes, or has an animal to use."""
        roster = self.roster
        return {
            token: key
            for token, key in self.lent.items()
            if key in roster.current() and roster.animal_of(key) in (None, *self.lent)
        }

    def matches(self) -> list[Match]:
        """Every match that OOPS can still reach."""
        found = [match for match in (*(one.match for one in self.earlier), self.match) if match]
        for match in found:
            if match.unmended:
                found.append(match.unmended[0])
        return found
