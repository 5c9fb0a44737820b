"""Builds the table's answers. Most end with what the table waits for, or with a question."""

from collections.abc import Iterable

from tablehand.model.cards import GAMES, Card
from tablehand.model.events import CardName, Event, Events, Field, Term
from tablehand.table.messages import Say
from tablehand.table.state import Enrolment, Question, Table

CARDS_NAMED = 3


def say(table: Table, *events: Event) -> Table:
    """Answers with exactly these events."""
    return table._replace(events=events)


def reply(table: Table, *events: Event) -> Table:
    """Answers with these events, and then says what the table waits for."""
    return table._replace(events=(*events, *awaited(table)))


def briefly(events: Events) -> Events:
    """Silences the minor events, to keep a line short when more must follow."""
    return tuple(one.without_words() if one.words.message.minor else one for one in events)


def repeatable(events: Events) -> Events:
    return tuple(event for event in events if event.words.message.repeatable)


def ask(table: Table, question: Question, *before: Event) -> Table:
    asked = question._replace(events=(Say.ASKED(question=question.name), *question.events))
    return reply(table._replace(question=asked), *before)


def awaited(table: Table) -> Events:
    """What the table waits for now, such as the next player's move."""
    if table.question:
        return table.question.events
    if table.enrolment:
        return (enrolment_prompt(table, table.enrolment),)
    if match := table.match:
        view = match.view
        if match.over:
            cards = tuple(card for card in start_cards(table) if card not in match.game.cards)
            return (Say.PLAY_AGAIN(cards=cards) if cards else Say.AGAIN(),)
        if view.turn is not None:
            words = Say.BOX_TURN if view.rival and view.rival.on_turn else Say.TURN
            return (words(who=match.on_turn),)
        assert view.waiting_for is not None
        return (*([Say.ASKED(question=view.question)] if view.question else []), view.waiting_for)
    if table.game is None and table.setup.stage == "open" and not table.deck:
        return (Say.SETTING_UP(),)
    if table.game is None:
        return (Say.CHOOSE(cards=start_cards(table)),)
    seated, fits = len(table.seats), table.game.players
    if seated > fits[-1]:
        return Say.TOO_MANY(count=fits[-1]), Say.FREE_A_SEAT()
    if seated == fits[-1]:
        return (Say.TABLE_FULL(),)
    if seated in fits:
        return (Say.NEXT_OR_GO(),)
    if seated:
        return (Say.NEXT_ANIMAL(),)
    last_players_fit = table.last and len(table.last.seats) in fits
    return (Say.SEATS_OR_SAME() if last_players_fit else Say.TAKE_SEATS(),)


def enrolment_prompt(table: Table, enrolment: Enrolment) -> Event:
    card, game = enrolment.wanted, table.games.find(enrolment.by_kind)
    if game is None or card not in game.kinds:
        return Say.ENROL_NEXT(card=CardName(card))
    kind = Term(game.kinds[card])
    alike = [other for other in dict.fromkeys(enrolment.cards) if game.kinds.get(other) == kind]
    if len(alike) == 1:
        return Say.ENROL_KIND(kind=kind)
    return Say.ENROL_ONE_OF_A_KIND(kind=kind, number=alike.index(card) + 1, total=len(alike))


def start_cards(table: Table) -> tuple[CardName, ...]:
    """The cards that choose a game. GAMES is named once it has a sticker, or if no other does."""
    shelf = table.games.on_shelf(table.settings.now.table.hidden_games, practice=False)
    cards = [card for game in shelf if (card := table.games.start_card(game))]
    return tuple(
        map(CardName, [*cards, GAMES] if GAMES in table.deck.values() or not cards else cards)
    )


def a_few(cards: Iterable[Card]) -> tuple[Field, ...]:
    """Names the first few cards of a long list, and then says how many more there are."""
    named = tuple(map(CardName, cards))
    if len(named) <= CARDS_NAMED + 1:
        return named
    return (*named[:CARDS_NAMED], Say.MORE(count=len(named) - CARDS_NAMED))
