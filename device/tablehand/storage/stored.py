"""The types of the stored JSON. A change that old rows do not fit needs a migration."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct, field

from tablehand.games.flip.description import Description
from tablehand.model.cards import ALL_CARDS, ANIMALS

if TYPE_CHECKING:  # mypy takes no Literal of computed values
    Card = str
    Token = str
else:
    Card, Token = Literal[ALL_CARDS], Literal[tuple(ANIMALS)]

Count = Annotated[int, Meta(ge=0, le=2**36)]
Score = Annotated[int, Meta(ge=-(2**53), le=2**53)]
PersonId = Annotated[int, Meta(ge=0, le=100_000)]
Revision = Annotated[int, Meta(ge=0, le=2**53)]  # the most that JavaScript can count


class _Row(Struct, omit_defaults=True):
    pass


class Event(Struct, array_like=True, omit_defaults=True):
    source: Literal["table", "game"]
    name: str
    fields: dict[str, Any]
    again: bool = False
    unsaid: bool = False
    wording: int = 0
    is_undoing: bool = False


class Setup(Struct, array_like=True):
    seats: tuple[Token, ...]
    starter: Count
    rules: list[str]


class Match(_Row):
    """A match in play or just finished. Its steps are stored apart, under its `key`."""

    game: str
    rules_revision: Count
    number: Count
    key: Count
    setup: Setup
    people: dict[Token, PersonId]
    steps: Count
    scores: dict[Token, Score] = field(default_factory=dict)  # in seat order
    winners: tuple[Count, ...] | None = None  # None until it is over
    summary: tuple[Event, ...] = ()
    taken_back: tuple[str, ...] = ()
    finished_early: bool = False
    unmended: tuple[Count, Count] | None = None  # before an edit: its key; the steps just after
    made: Description | None = None  # a family's own game, as it was when the match began
    way: str = ""  # the id of the variant, if it was taken from the shelf as one


class LastGame(Struct, array_like=True):
    game: str
    seats: tuple[Token, ...]
    next_starter: Count
    people: tuple[PersonId, ...] = ()
    lent: dict[Token, PersonId] = field(default_factory=dict)
    winners: tuple[PersonId, ...] = ()
    cards: str = ""  # between spaces, which keeps the row that each tap writes small


class Place(_Row):
    """The game, seats and match: as they are now, or as they were before a game began."""

    game: str | None = None
    seats: tuple[Token, ...] = ()
    match: Match | None = None
    last: LastGame | None = None
    lent: dict[Token, PersonId] = field(default_factory=dict)


class Now(_Row):
    """Everything that an ordinary tap changes, except the steps."""

    revision: Revision = 0
    next_number: Count = 1
    place: Place = field(default_factory=Place)
    events: tuple[Event, ...] = ()
    expired: bool = False  # the events were a question or a goodnight, which a restart drops
    instruction: tuple[Event, ...] = ()
    stand_ins: dict[Card, str] = field(default_factory=dict)


class Earlier(_Row):
    places: tuple[Place, ...] = ()
    unmended: tuple[Match, ...] = ()


class Enrolment(Struct, array_like=True):
    cards: tuple[Card, ...]
    done: tuple[tuple[str | None, Card | None], ...]
    by_kind: str | None = None
    spare: bool = False
    replaces: str = ""


class Enrolments(_Row):
    now: Enrolment | None = None
    just_ended: Enrolment | None = None
    paused: Enrolment | None = None
    setup: Literal["unfinished", "open", "finished"] = "unfinished"

    def __post_init__(self) -> None:
        for enrolment, left in ((self.now, 1), (self.just_ended, 0), (self.paused, 1)):
            if enrolment and len(enrolment.done) + left > len(enrolment.cards):
                raise ValueError("more cards are enrolled than were asked for")


class Sticker(_Row):
    uid: Annotated[str, Meta(pattern=r"\A[0-9A-F]{2}(:[0-9A-F]{2}){3,9}\Z")]
    card: Card
    spare: bool = False


class Person(_Row):
    name: str = ""
    say_as: str = ""
    guest_of: Token | None = None
    merged_into: PersonId | None = None
    heard: tuple[str, ...] = ()
    animal: Token | None = None
    is_erased: bool = False

    def __post_init__(self) -> None:
        if not (self.name or self.guest_of):
            raise ValueError("a person has no name")


class Player(_Row):
    name: str
    token: Token
    score: Score
    person: PersonId
    won: bool
    standing: Score | None = None  # in a game whose scores do not tell


class Play(_Row):
    """What it takes to play a finished game again. Its steps are under its key."""

    start_card: Card | None
    key: Count
    setup: Setup
    steps: Count
    frames: Count
    finished_early: bool = False

    def __post_init__(self) -> None:
        if self.setup.starter >= len(self.setup.seats):
            raise ValueError("the starter has no seat")


class Game(_Row):
    """A finished game. Its result is never worked out again."""

    game: str
    title: str
    rules_revision: Count
    finished: str
    number: Count  # of its match
    players: Annotated[tuple[Player, ...], Meta(min_length=1)]
    result: tuple[Event, ...] = ()
    play: Play | None = None
    solo: Score | None = None
    solo_rules: tuple[str, ...] = ()  # its record stands only among games with these house rules
    together: bool = False
    standing: str = ""  # what the players' standings count
    way: str = ""
    counts: bool = True  # false if nobody moved
    made: Description | None = None  # a family's own game, as it was played


class Tally(_Row):
    """One person's results in one game."""

    played: Count = 0
    won: Count = 0
    played_together: Count = 0
    won_together: Count = 0
    solo: dict[str, dict[int, Count]] = field(
        default_factory=dict
    )  # how often, by rules and result


class Totals(_Row):
    """Running totals, so that the hall of fame need not read every game."""

    games: Count = 0
    last_id: Count = 0  # the highest that a game has had, so that an erased one's is not used again
    tallies: dict[PersonId, dict[str, Tally]] = field(default_factory=dict)


class Checkpoint(_Row):
    """A match as a page of its steps begins, so that a replay can start there."""

    state: Any
    seats: tuple[Token, ...]
    away: tuple[Token, ...]
    steps: Count
    frames: Count
    moves: Count
