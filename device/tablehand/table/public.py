"""The table's public types.

Outputs and the page get only these, and so cannot see a hidden card.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import UNSET, Struct, UnsetType

from tablehand.games.base import Game, ResultKind, Standing
from tablehand.games.border import plain_value
from tablehand.games.parts import Part, Runner
from tablehand.model.cards import Card
from tablehand.model.events import Event, Events, Field, Order, Player
from tablehand.model.people import Person, PersonId, SeatChange
from tablehand.model.uids import Tag, Uid
from tablehand.settings import Settings
from tablehand.table.commands import SetUpStage

Phase = Literal["enrolling", "menu", "seating", "dealing", "playing", "over"]
Names = Mapping[Card, str]  # by token
Claim = Literal["open", "late", "never"]  # of a new box; "late" opens again after a restart
STORAGE = "storage"


class Story(NamedTuple):
    """A longer explanation, which follows the event that it explains."""

    text: str
    after: Event | None = None  # None for the opening scene, which comes first


class PublicPlayer(Struct, frozen=True):
    name: str
    token: Card
    score: int
    position: tuple[int, int] | None
    away: bool


class Enrolling(Struct, frozen=True):
    card: Card
    done: int
    total: int


class PartHealth(Struct, frozen=True, omit_defaults=True):
    ok: bool
    problem: str | None = None
    spec: str | None = None  # of a reader
    damage: str | None = None  # of the storage


class Device:
    """The health of the readers and the other parts. In JSON each part is a field of its own."""

    def __init__(
        self,
        readers: tuple[PartHealth, ...] = (),
        parts: Mapping[str, PartHealth] | None = None,
        pairing: bool = False,
    ) -> None:
        self.readers, self.parts, self.pairing = readers, parts or {}, pairing

    @property
    def stops_play(self) -> bool:
        storage = [self.parts[STORAGE]] if STORAGE in self.parts else []
        return any(part.problem for part in (*self.readers, *storage))

    def flattened(self) -> dict[str, object]:
        pairing = {"pairing": True} if self.pairing else {}
        return {"readers": list(self.readers), **self.parts, **pairing}


class PublicState(Struct, frozen=True):
    """The state that the API sends. docs/reference/api.md describes each field."""

    revision: int
    phase: Phase
    game: str | None
    players: list[PublicPlayer]
    turn: str | None
    direction: Literal["clockwise", "counterclockwise"]
    question: str | None
    winners: list[str]
    said: str
    events: list[dict[str, Any]]
    board: Mapping[str, Any] | None
    rules: list[str]
    language: str
    device: Device
    enrolling: Enrolling | UnsetType = UNSET

    def as_json(self) -> bytes:
        return _ENCODER.encode(self)

    def as_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.to_builtins(self, enc_hook=_encodable)
        return plain


class Answer(NamedTuple):
    """What the table has to say, before any words are chosen."""

    events: Events
    stories: tuple[Story, ...] = ()

    def on_screen(self) -> "Answer":
        """The same answer for the practice deck, where nobody handles a real card."""
        events = {id(event): event._replace(on_screen=True) for event in self.events}
        kept = (story for story in self.stories if not isinstance(story.text, Order))
        stories = tuple(Story(story.text, events.get(id(story.after))) for story in kept)
        return Answer(tuple(events[id(event)] for event in self.events), stories)


class EnrolmentPlan(NamedTuple):
    cards: tuple[Card, ...]
    learnt: tuple[bool, ...]  # for each card so far; false if it was skipped
    by_kind: str | None  # the game whose own printed deck this is
    prompt: Event


class SetUpStatus(NamedTuple):
    stage: SetUpStage = "unfinished"
    is_new_box: bool = False  # so the board offers the set-up
    tried: Tag | None = None
    tried_at: int = 0  # a revision


class Rehearsal(NamedTuple):
    """An imaginary game, from which the voice learns what to prepare."""

    game: Game[Any]
    answers: Iterable[Answer]  # it is played only as they are asked for


class Details(NamedTuple):
    """What screens and lights need besides the state. The API does not send it."""

    game: Game[Any] | None = None  # as it was when it began, even if it has been changed since
    turn: Card | None = None  # the token of whoever must act now
    leaders: tuple[Card, ...] = ()  # or the winners, once the game is over
    result_kind: ResultKind = "against"
    standing: Standing = Standing("", ())  # the number to show for each seat
    rival: Runner | None = None  # the box, while it plays too
    mover: Card | None = None  # the token of whoever made the last move that stands
    has_just_moved: bool = False  # the answer tells of that move
    dealt: float = 0  # the share of the cards that a deal has laid so far
    closed: bool = False  # it was played under other rules, so only its scores can be shown
    is_settled: bool = False  # neither OOPS nor a mend can change it any more
    redo: tuple[str, ...] = ()  # what the table offers to replay: cards, and such as `join:KS`
    seat_changes: tuple[tuple[Card, SeatChange], ...] = ()  # what each token can do now
    enrolled: frozenset[Card] = frozenset()
    lacking: tuple[Card, ...] = ()  # of GO, OOPS and this game's cards, those with no sticker
    cards_needed: frozenset[Card] = frozenset()  # until the first step, while people may be sorting
    enrolment: EnrolmentPlan | None = None
    setup: SetUpStatus = SetUpStatus()
    erased_at: int = 0  # when it changes, an output must drop whatever names it has kept
    moved_at: int = 0  # a page from this revision or a later one still shows the same turn
    parts: Sequence[Part] = ()  # the board, if the game draws it from stock parts
    go_label: str = ""  # what GO does on this turn, in a game that takes it
    reminder: Events = ()  # what to say when a turn has been quiet for long
    reminder_story: str = ""  # the rules of a turn, while nobody has moved
    practice: bool = False
    playable: frozenset[Card] = frozenset()  # the practice deck's face-up cards that are a move
    faces: tuple[Card | None, ...] = ()  # the practice deck's slots; None is face down
    good_copy: str | None = None  # after damage, the day of the copy that can be restored
    asked_by: Literal["table", "game"] | None = None  # whose yes-or-no question is open


@dataclass(frozen=True, eq=False)
class Update:
    """The table at one moment. It is all that an output gets."""

    state: PublicState
    answer: Answer
    number: int  # counts answers; an update that only changes `device` repeats the last
    names: Names
    spoken_names: Names
    people: Mapping[Card, Person]  # by token; another language finds its names from these
    settings: Settings
    details: Details = field(default_factory=Details)
    said_events: Events = ()  # what the state's `said` puts in words

    @cached_property
    def json(self) -> bytes:
        return self.state.as_json()


class Move(NamedTuple):
    """A step that Moves lists: a card that was played, or a change of seats."""

    step: int
    who: Player
    card: Card | None  # None if it was only shown to the reader
    number: int  # how many cards have been played, up to and including this step
    change: SeatChange | None = None


class NewChair(NamedTuple):
    """A mend makes a latecomer join at another turn, and so sit beside other neighbours."""

    who: Player
    after: Player


class MendPreview(NamedTuple):
    standing: Mapping[Card, int]  # by token; someone who would have no seat is missing
    new_chairs: tuple[NewChair, ...]
    reach_unchecked: bool  # checking it now would tell where a face-down card lies
    change: SeatChange | None = None  # the change of seats that is put in


class HandedOn(NamedTuple):
    """A seat in the game on the table, whose animal now belongs to someone else."""

    token: Card
    seated: Person
    holder: Person


class Moves(NamedTuple):
    """The moves that can be mended, oldest first, and the table that they belong to."""

    update: Update
    moves: list[Move]


class Listed(NamedTuple):
    """A person, as the People page lists them."""

    id: PersonId
    name: str  # empty for a guest
    say_as: str
    guest_of: Card | None
    animal: Card | None


class Sticker(NamedTuple):
    uid: Uid
    card: Card
    spare: bool  # it stands for any card of that card's kind


class Imported(NamedTuple):
    """What came of importing a deck file."""

    stickers: int
    notes: tuple[str, ...]  # what was left out, and what was in doubt


def facts(events: Events) -> list[dict[str, Any]]:
    """The events as the API gives them. One that was only said again is left out."""
    return [_fact(one) for one in events if one.words.message.event and not one.again]


def _fact(event: Event) -> dict[str, Any]:
    fields = {name: _plain(value) for name, value in event.fields.items() if name != "id"}
    return {"id": event.words.message.event, "who": None, **fields}


def _plain(value: Field) -> object:
    if isinstance(value, Event):
        return _fact(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


def _encodable(value: object) -> object:
    return value.flattened() if isinstance(value, Device) else plain_value(value)


_ENCODER = msgspec.json.Encoder(enc_hook=_encodable)
