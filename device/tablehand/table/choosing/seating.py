"""Choosing a game and its players, starting it, and cancelling it."""

from contextlib import suppress
from typing import Any

from tablehand.games.base import Game, Setup
from tablehand.games.match import Match, begin
from tablehand.model.cards import ANIMALS, GO, OOPS, Card
from tablehand.model.errors import GameFailed, TablehandError
from tablehand.model.events import CardName, Event, Events, Player, Term
from tablehand.model.people import PersonId
from tablehand.model.wording import worded
from tablehand.table.choosing import sorting
from tablehand.table.deck.enrolment import BASICS, lacking
from tablehand.table.messages import Say
from tablehand.table.play.stories import forget_stories, take_back_stories, with_scene
from tablehand.table.replies import a_few, repeatable, reply, say, start_cards
from tablehand.table.state import Earlier, LastGame, SetUpState, Table

REMATCHES_KEPT = 10  # how many games back OOPS can walk; it bounds memory and start-up time


def at_menu(table: Table, card: Card) -> Table:
    if game := table.games.started_by(card):
        return choose(table, game)
    if card == GO and table.is_walk_up:
        return reply(table, Say.COME_AND_PLAY())
    if card == GO:
        return say(table, Say.ADDRESS_ALOUD(cards=start_cards(table)))
    return say(table, Say.CARD_NAME(card=CardName(card)))


def choose(table: Table, game: Game[Any], *about: Event) -> Table:
    missing = _missing_cards(table, game) if table.match or game is not table.game else ()
    seating = _after_the_match(table)._replace(game=game)
    return reply(seating, Say.GAME_CHOSEN(game=Term(game.title)), *about, *missing)


def back_to_menu(table: Table, *why: Event) -> Table:
    return reply(_after_the_match(table)._replace(game=None), *why)


def while_seating(table: Table, game: Game[Any], card: Card) -> Table:
    if card in ANIMALS:
        return _seat(table, game, Player(card))
    if card == GO:
        return start(table, game)
    if card == OOPS:
        if not table.seats:
            return reply(table._replace(game=None), Say.NEVER_MIND())
        return _free_the_last_seat(table)
    if other := table.games.started_by(card):
        chosen = choose(table, other)
        return with_scene(chosen, other) if other is game else chosen
    return sorting.check(table, game, card)


def start(table: Table, game: Game[Any]) -> Table:
    """Starts the game with those who are seated, or else with the last game's players."""
    last = _last_game(table)
    if last and table.new_evening:  # the cards have been put away since
        last = last._replace(cards=frozenset())
    seats = table.seats or (last.seats if last else ())
    if len(seats) > game.players[-1]:
        return reply(table, *([] if table.seats else [Say.TOO_MANY(count=game.players[-1])]))
    if len(seats) not in game.players:
        return reply(table, Say.TOO_FEW(count=game.players[0]))
    lent = (table._replace(lent=last.lent) if last and not table.seats else table).loans()
    people = {str(token): lent.get(token, table.roster.holders[token]) for token in seats}
    starter = (
        seats.index(table.starter)
        if table.starter in seats
        else _starter(table, last, game, people)
    )
    setup = Setup(seats, starter, table.games.rules_for(game, table.rules))
    match = begin(game, setup, table.next_number, people)
    here = Earlier(table.game, table.seats, table.match, table.last, table.lent)
    started = table._replace(
        game=game,
        seats=(),
        lent=lent,
        match=match,
        last=last,
        earlier=(*table.earlier, here)[-REMATCHES_KEPT:],
        next_number=table.next_number + 1,
        starter=None,
        told_at_start=(),
        stand_ins={},
        wins=() if table.new_evening else table.wins,
        new_evening=False,
        instruction=repeatable(match.now.events),
    )
    missing = () if table.match else _missing_cards(table, game)
    cards = sorting.at_start(started, game, last.cards if last else ())
    events = (Say.STARTED(game=game.id), *missing, *cards, *match.now.events)
    return say(started, *events) if match.view.dealing else reply(started, *events)


def cancel(table: Table, match: Match) -> Table:
    """Takes back the start of a game, so the table is where it was before."""
    *earlier, (game, seats, before, last, lent) = table.earlier or [
        Earlier(match.game, match.setup.seats, None, table.last, table.lent)
    ]
    if game and not before:  # a family's own game may have been changed or removed meanwhile
        game = table.games.find(game.shelf_id)
        seats, lent = (seats, lent) if game else ((), {})
    cancelled = table._replace(
        game=game,
        seats=seats,
        match=before,
        last=last,
        lent=lent,
        earlier=tuple(earlier),
        instruction=(),
    )
    return reply(take_back_stories(cancelled)._replace(stand_ins={}), Say.CANCELLED())


def seat_person(table: Table, person: PersonId) -> Table:
    """Seats someone with their own animal, or lends them one for this game and its rematches."""
    roster = table.roster
    if table.phase != "seating" or table.game is None:
        raise TablehandError(worded("choose a game first"))
    if person not in roster.current():
        raise TablehandError(worded("one of those people has been erased or merged meanwhile"))
    for token in table.seats:
        if table.person_id(token) == person:
            return reply(table, Say.SEATED_ALREADY(who=token))
    if len(table.seats) >= table.game.players[-1]:
        return reply(table, Say.NO_SEAT_LEFT())
    free = [token for token in ANIMALS if token not in table.seats]
    own = roster.animal_of(person)
    token = Player(min(free, key=lambda one: (one != own, bool(table.person(one).name))))
    lent = table.lent if token == own else {**table.lent, token: person}
    seated = table._replace(lent=lent, seats=(*table.seats, token))
    return reply(seated, Say.SEATED(who=token), Say.YOUR_ANIMAL(animal=Term(ANIMALS[token])))


def is_fresh(table: Table) -> bool:
    """Whether the table is already as `reset` would leave it."""
    has_told = any(person.heard for person in table.roster.people)
    is_left_open = _without_staff_work(table) != table
    return not (table.game or table.last or table.wins or has_told or is_left_open)


def reset(table: Table) -> Table:
    """Drops the game without recording it, and forgets the players and what they have heard."""
    cleared = forget_stories(_without_staff_work(table))._replace(
        game=None,
        seats=(),
        lent={},
        match=None,
        last=None,
        earlier=(),
        wins=(),
        stand_ins={},
        instruction=(),
    )
    return reply(cleared, Say.COME_AND_PLAY())


def _without_staff_work(table: Table) -> Table:
    """Closes a set-up or an enrolment, unless the deck is still too small for visitors to play."""
    if lacking(table.deck, BASICS):
        return table
    setup = SetUpState("finished") if table.setup.stage == "open" else table.setup
    return table._replace(enrolment=None, setup=setup)


def _after_the_match(table: Table) -> Table:
    """Clears a match away, and takes back what was lent for it. Seats that are being taken stay."""
    lent = {} if table.match else table.lent
    return table._replace(match=None, last=_last_game(table), lent=lent, earlier=())


def _free_the_last_seat(table: Table) -> Table:
    *seats, freed = table.seats
    lent = {token: key for token, key in table.lent.items() if token != freed}
    # The animal is no longer the borrower's, so saying goodbye to it would name someone else.
    news = (
        Say.LOAN_ENDED(animal=Term(ANIMALS[freed]))
        if freed in table.lent
        else Say.SEAT_FREED(who=freed)
    )
    return reply(table._replace(seats=tuple(seats), lent=lent), news)


def _seat(table: Table, game: Game[Any], player: Player) -> Table:
    if player in table.seats:
        return reply(table, Say.SEATED_ALREADY(who=player))
    if len(table.seats) >= game.players[-1]:
        return reply(table, Say.NO_SEAT_LEFT())
    return reply(table._replace(seats=(*table.seats, player)), Say.SEATED(who=player))


def _missing_cards(table: Table, game: Game[Any]) -> Events:
    cards = lacking(table.deck, game.cards) if table.deck else []
    return (Say.CARDS_MISSING(cards=a_few(cards)),) if cards else ()


def _starter(table: Table, last: LastGame | None, game: Game[Any], people: dict[Card, int]) -> int:
    """The seat that starts. It is the first, unless the game before was the same game."""
    if last is None or last.game != game.id:
        return 0
    seated = list(people.values())
    for winner in map(table.roster.resolve, last.winners if game.winner_starts else ()):
        if winner in seated:
            return seated.index(winner)
    same_people = [*map(table.roster.resolve, last.people)] == seated
    return last.next_starter if (same_people if last.people else last.seats == tuple(people)) else 0


def _last_game(table: Table) -> LastGame | None:
    """Who plays a rematch, and who starts it."""
    if (match := table.match) is None:
        return table.last
    present, starter = match.now.present, 0
    if present == match.setup.seats:
        winners = [match.now.seats[seat] for seat in match.winners]
        seats = [seat for seat, player in enumerate(present) if player in winners]
        with suppress(GameFailed):  # the next game must be able to start all the same
            starter = match.game.next_starter(match.setup, seats)
    # People who have swapped animals keep their chairs.
    lent = table._replace(
        lent={one: key for one, key in table.lent.items() if one in present}
    ).loans()
    own = {one: table.roster.animal_of(match.people[one]) for one in present if one not in lent}
    held = tuple(Player(own.get(one) or one) for one in present)
    seated = held if len(set(held)) == len(held) else present
    # The winners are listed clockwise, from the one after the last starter.
    chairs, first = match.now.seats, match.setup.seats[match.setup.starter]
    in_order = sorted(
        match.winners, key=lambda seat: (seat - chairs.index(first) - 1) % len(chairs)
    )
    won = tuple(table.person_id(chairs[seat]) for seat in in_order)
    people, out = tuple(map(table.person_id, present)), sorting.cards_now(table, match.game)
    if sorting.has_own_deck(table, match.game):
        out = table.last.cards if table.last else frozenset()
    return LastGame(match.game.id, seated, starter, people, lent, won, out)
