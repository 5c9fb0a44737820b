"""What readers, buttons and the practice deck ask for, and the command that each becomes."""

from typing import NamedTuple

from tablehand.inputs import practice
from tablehand.model.cards import GAMES, OOPS, Card
from tablehand.model.errors import TablehandError
from tablehand.model.signals import VOLUME
from tablehand.model.uids import Tag
from tablehand.model.wording import worded
from tablehand.table.apply import resolved
from tablehand.table.choosing.shelf import next_game
from tablehand.table.commands import (
    ChooseGame,
    Command,
    Deal,
    Enrol,
    StepVolume,
    TakeBackDeal,
    Tap,
    TapTag,
)
from tablehand.table.play.undoing import has_just_dealt
from tablehand.table.state import Table


class ButtonPress(NamedTuple):
    card: Card


class PracticeFlip(NamedTuple):
    slot: int


class PracticeDeal(NamedTuple):
    pass


class PageUndo(NamedTuple):
    """The same as OOPS, except that it takes the practice deck's deal back all at once."""


Request = Command | Tag | ButtonPress | PracticeFlip | PracticeDeal | PageUndo


def command_for(request: Request, table: Table, seed: str | None) -> Command:
    """`seed` shuffles the practice deck, and is None at a table that plays with real cards."""
    match request:
        case ButtonPress(card):
            if card == GAMES and seed and (game := next_game(table, practice=True)):
                return ChooseGame(game.shelf_id)
            return StepVolume() if card == VOLUME else Tap(card)
        case Tag(uid, may_be_phone):
            has_a_use = table.deck or table.enrolment or table.setup.stage == "open"
            return resolved(table, TapTag(uid, may_be_phone)) if has_a_use else Enrol("all")
        case PageUndo():
            practising = seed and not (table.question or table.enrolment)
            whole_deal = practising and table.match and has_just_dealt(table.match)
            return TakeBackDeal() if whole_deal else Tap(OOPS)
        case PracticeFlip() | PracticeDeal():
            if seed is None:
                raise TablehandError(worded("this table has a reader, so it plays with real cards"))
            if isinstance(request, PracticeFlip):
                card = practice.card_in(request.slot, table.match, seed)
                return Tap(card, again=bool(table.match and card not in table.match.view.face_up))
            return Deal(tuple(practice.shuffled_deal(table.match)))
    return resolved(table, request)
