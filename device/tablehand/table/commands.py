"""Every change to the table, as plain data. The log stores these."""

from typing import Any, Literal

from msgspec import Struct

from tablehand.model.cards import Card
from tablehand.model.people import PersonId
from tablehand.model.uids import Uid


class _Command(Struct, frozen=True, tag=True, tag_field="command", omit_defaults=True):
    pass


class Tap(_Command, frozen=True):
    card: Card


class TapKind(_Command, frozen=True):
    """Any card of this card's kind that has not been played, such as any horse."""

    card: Card
    sticker: Uid = ""  # one sticker plays once in a game


class TapTag(_Command, frozen=True):
    uid: Uid
    may_be_phone: bool = True  # false if the reader's numbers cannot show that


class Deal(_Command, frozen=True):
    """The practice deck's cards, all at once."""

    cards: tuple[Card, ...]


class TakeBackDeal(_Command, frozen=True):
    """Undoes a `Deal`, all at once."""


class Crowd(_Command, frozen=True):
    """Several cards lay on the reader together."""


class ChangeSeat(_Command, frozen=True):
    """The page's button for joining, going away or coming back."""

    token: Card


class Mend(_Command, frozen=True):
    """Puts a card in before this step, takes the step out, or both."""

    step: int
    card: Card | None = None
    remove: bool = False


class LeaveOut(_Command, frozen=True):
    """Takes one flip out of those that the table offers to replay."""

    place: int


class Enrol(_Command, frozen=True):
    what: str  # `missing`, `all` (a second deck), a game's id, or one card
    by_kind: bool = False


class StopEnrolling(_Command, frozen=True):
    pass


class ImportDeck(_Command, frozen=True):
    stickers: dict[Uid, Card]


class RemoveSticker(_Command, frozen=True):
    uid: Uid


class ForgetDeck(_Command, frozen=True):
    pass


class Rename(_Command, frozen=True):
    """Names whoever holds this animal. An empty name gives the animal's name back."""

    token: Card
    name: str
    say_as: str | None = None  # None keeps it


class PersonEdit(Struct, frozen=True):
    person: PersonId | None  # None for a new one
    name: str
    say_as: str = ""
    animal: Card | None = None


class EditPeople(_Command, frozen=True):
    """All or nothing, so that two people can swap animals."""

    edits: tuple[PersonEdit, ...]


class MergePeople(_Command, frozen=True):
    keep: PersonId
    drop: PersonId


class Reseat(_Command, frozen=True):
    """Says that whoever now holds this animal has played its seat all along."""

    token: Card


class Choose(_Command, frozen=True):
    """Settings made on the page, by their paths. None takes a choice back."""

    choices: dict[str, Any]


SetUpStage = Literal["unfinished", "open", "finished"]
Notice = Literal["restarted", "match-lost", "rules-changed", "data-lost", "paired"]


class Announce(_Command, frozen=True):
    """News from outside the game. The table says it, and then what it waits for."""

    notice: Notice


class SetUp(_Command, frozen=True):
    """A phone has opened the set-up pages, has finished them, or has left them unfinished."""

    stage: SetUpStage


class AddRule(_Command, frozen=True):
    """A tap list's `rule:`. It is no tap, and has no answer."""

    rule: str


class SetStarter(_Command, frozen=True):
    """A tap list's `starter:`. It is no tap, and has no answer."""

    token: Card


Command = (
    Tap
    | TapKind
    | TapTag
    | Deal
    | TakeBackDeal
    | Crowd
    | ChangeSeat
    | Mend
    | LeaveOut
    | Enrol
    | StopEnrolling
    | ImportDeck
    | RemoveSticker
    | ForgetDeck
    | Rename
    | EditPeople
    | MergePeople
    | Reseat
    | Choose
    | Announce
    | SetUp
    | AddRule
    | SetStarter
)
# These are no moves: the table says nothing new, and what it last said stays on every screen.
QUIET = (EditPeople, MergePeople, Reseat, Choose)
