"""While a phone is setting the box up, tags are only tried, and nothing is enrolled."""

from tablehand.model.cards import GOODNIGHT, Card
from tablehand.model.uids import Tag
from tablehand.table.commands import SetUpStage, TapTag
from tablehand.table.deck.enrolment import BASICS, lacking
from tablehand.table.messages import Say
from tablehand.table.replies import reply, say
from tablehand.table.state import SetUpState, Table


def enter(table: Table, stage: SetUpStage) -> Table:
    """Opening the set-up pauses an enrolment, and leaving it goes on with that enrolment."""
    paused = table.enrolment or table.setup.paused
    if stage == "open":
        return reply(table._replace(setup=SetUpState(stage, paused), enrolment=None))
    resumed = table.enrolment or (paused if table.deck and table.phase == "menu" else None)
    return reply(table._replace(setup=SetUpState(stage), enrolment=resumed))


def is_new_box(table: Table) -> bool:
    """Whether the set-up is unfinished, and the deck too small to play with."""
    return table.setup.stage != "finished" and bool(lacking(table.deck, BASICS))


def only_tries(table: Table, card: Card) -> bool:
    """Whether even an enrolled sticker is only tried, since a stray tap may have enrolled it.

    GOODNIGHT always works, because tapping it is one way to pair a phone.
    """
    return (
        table.setup.stage == "open" and card != GOODNIGHT and not table.game and is_new_box(table)
    )


def try_tag(table: Table, command: TapTag) -> Table:
    tag = Tag(command.uid, command.may_be_phone)
    table = table._replace(setup=table.setup._replace(tried=tag, tried_at=table.revision))
    news = Say.ENROL_RANDOM() if tag.is_phone else Say.STICKER_READ()
    return reply(table, news) if table.game else say(table, news)
