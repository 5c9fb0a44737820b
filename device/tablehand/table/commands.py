"""Every change to the table, as plain data. The log stores these."""

from typing import Any, Literal

from msgspec import Struct

from tablehand.games.flip.description import Description
from tablehand.model.cards import Card
from tablehand.model.people import PersonId
from tablehand.model.uids import Uid


class _Command(Struct, frozen=True, tag=True, tag_field="command", omit_defaults=True):
    pass


class Tap(_Command, frozen=True):
    card: Card
    again: bool = False  # it really was flipped anew, even if the last step had the same card


class Repeat(_Command, frozen=True):
    """Reports a GO that came too soon after the last to be meant."""


class TapKind(_Command, frozen=True):
    """Plays any unplayed card of the same kind as this one, such as any horse."""

    card: Card
    sticker: Uid = ""  # remembered, so that a second tap of it plays no second card


class TapTag(_Command, frozen=True):
    """A tag on the reader, which the deck may or may not know."""

    uid: Uid
    may_be_phone: bool = True  # false if this reader cannot tell a phone from a sticker


class ChooseGame(_Command, frozen=True):
    """Acts as the GAMES card does, but goes straight to this game."""

    game: str


class ShowShelf(_Command, frozen=True):
    """Clears a finished game away, and goes back to the menu."""


class SaveGame(_Command, frozen=True):
    """Puts a family's own game on the shelf, in place of any that has its id."""

    game: Description


class RemoveGame(_Command, frozen=True):
    """Takes a family's own game off the shelf. Its finished results stay."""

    game: str


class Deal(_Command, frozen=True):
    """Deals all of the practice deck's cards at once."""

    cards: tuple[Card, ...]


class TakeBackDeal(_Command, frozen=True):
    """Undoes a `Deal`, all at once."""


class Crowd(_Command, frozen=True):
    """Reports that several cards lay on the reader together."""


class ChangeSeat(_Command, frozen=True):
    """Joins, goes away or comes back, as the page's button does."""

    token: Card
    only: str = ""  # a tap list says which of the three it means


class Mend(_Command, frozen=True):
    """Edits the game's record: inserts a card before this step, removes the step, or both."""

    step: int
    card: Card | None = None
    remove: bool = False
    of_seats: bool = False  # the card is an animal, which joins, goes away or comes back there


class LeaveOut(_Command, frozen=True):
    """Takes one step out of those that the table offers to replay."""

    place: int


class Enrol(_Command, frozen=True):
    what: str  # `afresh` (a first deck), `missing`, `all` (a second deck), a game's id, or one card
    by_kind: bool = False
    replaces: Uid = ""  # the card's old sticker


class StopEnrolling(_Command, frozen=True):
    pass


class ImportDeck(_Command, frozen=True):
    stickers: dict[Uid, Card]


class RemoveSticker(_Command, frozen=True):
    uid: Uid


class ForgetDeck(_Command, frozen=True):
    pass


class PersonEdit(Struct, frozen=True):
    person: PersonId | None  # None for a new one
    name: str
    say_as: str = ""
    animal: Card | None = None


class EditPeople(_Command, frozen=True):
    """Changes several people in one go, so that two of them can swap animals."""

    edits: tuple[PersonEdit, ...]


class MergePeople(_Command, frozen=True):
    keep: PersonId
    drop: PersonId


class Erase(_Command, frozen=True):
    """Erases a person, a finished game, or all people and games, from every file of the box."""

    what: Literal["person", "game", "everything"]
    number: int = 0  # the person's id, or the game's in the history


class Reseat(_Command, frozen=True):
    """Says that whoever now holds this animal has played its seat all along."""

    token: Card


class SeatPerson(_Command, frozen=True):
    """Gives someone from the class list an animal and the next seat."""

    person: PersonId


class Reset(_Command, frozen=True):
    """Clears the table for the next visitors, in walk-up mode."""


class Choose(_Command, frozen=True):
    """Settings made on the page, by their paths. None takes a choice back."""

    choices: dict[str, Any]


SetUpStage = Literal["unfinished", "open", "finished"]
Notice = Literal["restarted", "match-lost", "rules-changed", "data-lost", "paired"]


class Announce(_Command, frozen=True):
    """Makes the table say some news from outside the game, and then what it waits for."""

    notice: Notice


class StepVolume(_Command, frozen=True):
    """The next step up, or from the loudest to the quietest."""


class SetUp(_Command, frozen=True):
    """A phone has opened the set-up pages, has finished them, or has left them unfinished."""

    stage: SetUpStage


class AddRule(_Command, frozen=True):
    """Switches a house rule on, for `rule:` in a tap list. The table says nothing."""

    rule: str


class SetStarter(_Command, frozen=True):
    """Chooses who starts, for `starter:` in a tap list. The table says nothing."""

    token: Card


Command = (
    Tap
    | Repeat
    | TapKind
    | TapTag
    | ChooseGame
    | ShowShelf
    | SaveGame
    | RemoveGame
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
    | EditPeople
    | MergePeople
    | Erase
    | Reseat
    | SeatPerson
    | Reset
    | Choose
    | Announce
    | StepVolume
    | SetUp
    | AddRule
    | SetStarter
)
# These are no moves: the table says nothing new, and what it last said stays on every screen.
QUIET = (EditPeople, MergePeople, Reseat, Choose, SaveGame)
