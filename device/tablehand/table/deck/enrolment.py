"""Learning which tag is which card: the table names a card, and someone taps it."""

from collections.abc import Iterable

from tablehand.model.cards import (
    ALL_CARDS,
    ANIMALS,
    CARDS,
    CONTROLS,
    GAMES,
    GO,
    GOODNIGHT,
    OOPS,
    Card,
    find_card,
)
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.events import CardName, Event, Events, Term
from tablehand.model.uids import Tag, Uid
from tablehand.model.wording import worded
from tablehand.table.commands import Enrol, TapTag
from tablehand.table.messages import Say
from tablehand.table.replies import ask, reply
from tablehand.table.state import Deck, Enrolled, Enrolment, Question, SetUpState, Table

BASICS = (*CONTROLS, *ANIMALS)
EVERYTHING = tuple(dict.fromkeys((*BASICS, *CARDS)))


def lacking(deck: Deck, cards: Iterable[Card]) -> list[Card]:
    enrolled = set(deck.values())
    return [card for card in cards if card not in enrolled]


def begin(table: Table, command: Enrol) -> Table:
    """Enrolling is the last step of the set-up, so it finishes one that is open."""
    setup = SetUpState("finished") if table.setup.stage == "open" else table.setup
    if command.what == "afresh" and len(table.deck) < len(BASICS):
        # The page that sent this showed an empty deck, so these few stickers were stray taps.
        table = table._replace(deck={}, spares=frozenset())
    plan = _plan(table, command)._replace(replaces=command.replaces)
    return reply(table._replace(enrolment=plan, setup=setup), Say.ENROL_BEGIN())


def stop(table: Table) -> Table:
    if (enrolment := table.enrolment) is None:
        return reply(table)
    # A sticker that was moved has been tapped twice, and its first card has been asked for twice.
    saved = {table.deck.get(one.uid) for one in enrolment.done if one.uid} - {None}
    asked = zip(enrolment.cards, enrolment.done, strict=False)
    skipped = {card for card, one in asked if one.uid is None} - saved
    news = [Say.CARDS_SKIPPED(count=len(skipped))] if saved and skipped else []
    # The next tap of a new OOPS sticker is meant for the game, and not for its own enrolment.
    ends_with_oops = bool(enrolment.done) and table.deck.get(enrolment.done[-1].uid or "") == OOPS
    table = table._replace(enrolment=None, just_enrolled=None if ends_with_oops else enrolment)
    if enrolment.by_kind and len(saved) > 1:  # a bought deck never needs sorting
        owners = sorted({*table.settings.now.table.own_decks, enrolment.by_kind})
        table = table.with_settings(table.settings.after_choosing({"table.own_decks": owners}))
    offer = [Say.GAMES_OFFER()] if _offers_games_card(table) else []
    return reply(table, _saved(len(saved)), *news, *offer)


def takes_as_games_card(table: Table, tag: TapTag) -> bool:
    """Whether this new sticker takes up the offer that the table has just made."""
    return _offers_games_card(table) and not Tag(tag.uid, tag.may_be_phone).is_phone


def _offers_games_card(table: Table) -> bool:
    """Once the deck is whole, the very next new sticker can be GAMES."""
    last = table.just_enrolled
    is_idle = table.phase == "menu" and not table.is_walk_up
    return bool(is_idle and last and last.cards[1:]) and lacking(table.deck, ALL_CARDS) == [GAMES]


def steers(table: Table, enrolment: Enrolment, uid: Uid) -> bool:
    """Whether an enrolled sticker acts as its card now, and is not itself being enrolled."""
    card, question = table.deck[uid], table.question
    is_asked_about = question is not None and question.uid == uid
    if card == GOODNIGHT:  # the first tap offers to move it, in case it is on the wrong card
        return is_asked_about or table.repeated[0] == GOODNIGHT or enrolment.wanted == GOODNIGHT
    if card not in (GO, OOPS) or is_asked_about:
        return False
    return question is not None or enrolment.wanted not in (GO, OOPS)


def control(table: Table, enrolment: Enrolment, card: Card) -> Table:
    """Handles a control card while enrolling: GO skips a card, and OOPS goes back one."""
    if card == GO:
        return _advance(table, enrolment, Enrolled(None), Say.ENROL_SKIPPED())
    if card != OOPS:
        return reply(table, Say.ENROL_NEEDS_TAG())
    if table.is_walk_up and enrolment.done:  # a visitor's OOPS must take no sticker back
        return stop(table)
    if enrolment.done:
        return go_back(table, enrolment)
    if not table.deck:
        return reply(table, Say.NOTHING_TO_UNDO())
    return reply(table._replace(enrolment=None, just_enrolled=enrolment), Say.NEVER_MIND())


def go_back(table: Table, enrolment: Enrolment) -> Table:
    if not enrolment.done:
        return reply(table, Say.NOTHING_TO_UNDO())
    *done, (uid, moved_from) = enrolment.done
    if moved_from == enrolment.cards[-1] and lacking(table.deck, enrolment.cards[-1:]):
        enrolment = enrolment._replace(cards=enrolment.cards[:-1])  # it gets its sticker back
    if uid:
        table = _bind(table, uid, moved_from)
    if uid and enrolment.replaces and not done:
        table = _bind(table, enrolment.replaces, enrolment.cards[0], enrolment.spare)
    return reply(table._replace(enrolment=enrolment._replace(done=tuple(done))), Say.TAKEN_BACK())


def meet_tag(table: Table, enrolment: Enrolment, tag: TapTag) -> Table:
    """Enrols a new tag as the wanted card, or offers to move a sticker that is known.

    In walk-up mode it never offers that, since a visitor would say yes.
    """
    known = table.deck.get(tag.uid)
    if known is None:
        if Tag(tag.uid, tag.may_be_phone).is_phone:
            return reply(table, Say.ENROL_RANDOM())
        return learn(table, enrolment, tag.uid)
    game = table.games.find(enrolment.by_kind)
    kind = Term(game.kinds[known]) if game and known in game.kinds else None
    tapped_twice = bool(enrolment.done) and enrolment.done[-1].uid == tag.uid
    if table.is_walk_up or known == enrolment.wanted or (known in (GO, OOPS) and tapped_twice):
        taken = Say.KIND_TAKEN(kind=kind) if kind else Say.ENROL_TAKEN(card=CardName(known))
        return reply(table, taken)
    offer: Events = (Say.MOVE_KIND(kind=kind) if kind else Say.MOVE_STICKER(card=CardName(known)),)
    if known in (GO, OOPS):  # "GO changes it" is no help while the jokers are mixed up
        offer = (Say.MOVE_JOKER(card=CardName(known)),)
    elif known == GOODNIGHT:
        offer = (*offer, Say.GOODNIGHT_HINT())
    return ask(table, Question("move-sticker", offer, uid=tag.uid))


def learn(table: Table, enrolment: Enrolment, uid: Uid) -> Table:
    """Makes this sticker the wanted card.

    If it was another card's only sticker, that card is asked for again at the end.
    """
    moved_from = table.deck.get(uid)
    table = _bind(table, uid, enrolment.wanted, enrolment.spare)
    if not enrolment.done and table.deck.get(enrolment.replaces) == enrolment.wanted:
        table = _bind(table, enrolment.replaces, None)
    if moved_from and moved_from not in enrolment.to_come and lacking(table.deck, [moved_from]):
        enrolment = enrolment._replace(cards=(*enrolment.cards, moved_from), spare=False)
    hint = [Say.ENROL_HINT()] if enrolment.wanted == GOODNIGHT and enrolment.done else []
    return _advance(table, enrolment, Enrolled(uid, moved_from), Say.ENROLLED(), *hint)


def import_deck(table: Table, stickers: Deck) -> Table:
    if not stickers:
        return reply(table, _saved(0))
    deck, enrolment = {**table.deck, **stickers}, None
    if table.enrolment and all(lacking(deck, game.cards) for game in table.games):
        left = lacking(deck, table.enrolment.to_come)
        enrolment = Enrolment(tuple(left), (), table.enrolment.by_kind) if left else None
    spares = frozenset(uid for uid in table.spares if deck[uid] == table.deck[uid])
    imported = _not_paused(table)._replace(deck=deck, spares=spares, enrolment=enrolment)
    return reply(imported, _saved(len(set(stickers.values()))))


def remove_sticker(table: Table, uid: Uid) -> Table:
    if uid not in table.deck:
        raise TablehandError(worded("the deck has no sticker {uid}", uid=quoted(uid)))
    return reply(_bind(table, uid, None), Say.STICKER_REMOVED())


def forget_deck(table: Table) -> Table:
    forgotten = _not_paused(table)._replace(deck={}, spares=frozenset(), enrolment=None)
    return reply(forgotten, Say.DECK_FORGOTTEN())


def _not_paused(table: Table) -> Table:
    """Drops the enrolment that the set-up paused, which no longer fits the deck."""
    return table._replace(setup=table.setup._replace(paused=None))


def _plan(table: Table, command: Enrol) -> Enrolment:
    what, deck = command.what, table.deck
    if what == "all":
        return Enrolment(EVERYTHING)
    if what in ("missing", "afresh"):
        cards = lacking(deck, EVERYTHING)
    elif game := table.games.find(what):
        if command.by_kind and game.kinds:
            return Enrolment((*lacking(deck, BASICS), *game.cards), by_kind=game.id)
        start = table.games.start_card(game) or GAMES
        cards = lacking(deck, dict.fromkeys((*BASICS, start, *game.cards)))
    elif card := find_card(what):
        with_kinds = [game.id for game in table.games if card in game.kinds]
        if command.by_kind and with_kinds:
            return Enrolment((card,), by_kind=with_kinds[0], spare=True)
        cards = [card]
    else:
        raise TablehandError(
            worded("cannot enrol {what}: name a card, a game, missing or all", what=quoted(what))
        )
    if not cards:
        raise TablehandError(worded("those cards are all enrolled already"))
    return Enrolment(tuple(cards))


def _bind(table: Table, uid: Uid, card: Card | None, spare: bool = False) -> Table:
    others = {other: known for other, known in table.deck.items() if other != uid}
    spares = table.spares | {uid} if spare else table.spares - {uid}
    return table._replace(deck={**others, uid: card} if card else others, spares=spares)


def _advance(table: Table, enrolment: Enrolment, done: Enrolled, *events: Event) -> Table:
    enrolment = enrolment._replace(done=(*enrolment.done, done))
    table = table._replace(enrolment=enrolment)
    return stop(table) if len(enrolment.done) == len(enrolment.cards) else reply(table, *events)


def _saved(count: int) -> Event:
    return Say.CARDS_SAVED(count=count) if count else Say.NO_CARDS_SAVED()
