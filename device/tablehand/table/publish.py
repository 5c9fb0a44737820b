"""Builds the public state from the table: hidden cards are left out, and events become words."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Protocol

import msgspec
from msgspec import UNSET

from tablehand.games.match import Match
from tablehand.model.cards import ANIMALS, GO, OOPS, Card
from tablehand.model.errors import GameFailed
from tablehand.model.events import Event, Events
from tablehand.model.people import Person, spoken_name
from tablehand.table.choosing.sorting import cards_now
from tablehand.table.deck.enrolment import lacking
from tablehand.table.deck.setup import is_new_box
from tablehand.table.messages import Say
from tablehand.table.play.redoing import within_reach
from tablehand.table.play.tokens import seat_change
from tablehand.table.public import (
    Answer,
    Details,
    Device,
    Enrolling,
    EnrolmentPlan,
    Names,
    PublicPlayer,
    PublicState,
    SetUpStatus,
    Update,
    facts,
)
from tablehand.table.replies import awaited, enrolment_prompt
from tablehand.table.state import Enrolment, Table

_NO_DEVICE = Device()


class Wording(Protocol):
    """What the table needs of a language."""

    code: str

    def for_game(self, game_id: str | None) -> "Wording": ...
    def name(self, person: Person) -> str: ...
    def names(self, people: Mapping[Card, Person]) -> Names: ...
    def line(self, events: Iterable[Event], names: Names) -> str: ...


def people_at(table: Table) -> dict[Card, Person]:
    return {token: table.person(token) for token in ANIMALS}


def names_at(table: Table, language: Wording) -> Names:
    return language.names(people_at(table))


def public_state(
    table: Table, language: Wording, device: Device = _NO_DEVICE, events: Events | None = None
) -> PublicState:
    """The state that the API sends.

    `events` replaces the table's own, to explain a tap that did not count.
    """
    return state_with_names(table, language, names_at(table, language), device, events)


def state_with_names(
    table: Table,
    language: Wording,
    names: Names,
    device: Device = _NO_DEVICE,
    events: Events | None = None,
) -> PublicState:
    """The same, for a caller that has the players' names already."""
    match, enrolment = table.match, table.enrolment
    view, away = (match.view, match.now.away) if match else (None, frozenset())
    events = table.events if events is None else events
    players = [
        PublicPlayer(
            names[token],
            str(token),
            view.scores[seat] if view else 0,
            view.positions[seat] if view and view.positions else None,
            token in away,
        )
        for seat, token in enumerate(match.now.seats if match else table.seats)
    ]
    turn = match.turn if match and not enrolment else None
    game_id = table.game.id if table.game else None
    return PublicState(
        revision=table.revision,
        phase=table.phase,
        game=game_id,
        players=players,
        turn=None if turn is None else players[turn].name,
        direction="counterclockwise" if view and not view.clockwise else "clockwise",
        question=table.asking,
        winners=[players[seat].name for seat in match.winners] if match else [],
        said=language.for_game(game_id).line(events, names),
        events=facts(events),
        board=view.board if view else None,
        rules=sorted(match.setup.rules if match else table.rules),
        language=language.code,
        device=device,
        enrolling=_progress(enrolment) if enrolment else UNSET,
    )


def public_update(
    table: Table,
    language: Wording,
    number: int = 0,
    device: Device = _NO_DEVICE,
    events: Events | None = None,
    practice: bool = False,
) -> Update:
    settings, people = table.settings.now, people_at(table)
    names = language.names(people)
    spoken = {
        token: spoken_name(name, people[token].say_as, settings.voice.say_as)
        or language.name(Person(guest_of=token))
        for token, name in names.items()
    }
    answer = Answer(table.events, table.stories) if events is None else Answer(events)
    answer = answer.on_screen() if practice else answer
    state = state_with_names(table, language, names, device, answer.events)
    details = _details(table)._replace(practice=practice)
    return Update(state, answer, number, names, spoken, people, settings, details, answer.events)


def seated_only(update: Update, language: Wording) -> Update:
    """The update with an animal's name for everyone who has no seat, unless names are public."""
    state = update.state
    seated = {player.token for player in state.players}
    hidden = {token for token, one in update.people.items() if one.name and token not in seated}
    if not (hidden and update.settings.web.private_history):
        return update
    people = {**update.people, **{token: Person(guest_of=token) for token in hidden}}
    animals = {token: name for token, name in language.names(people).items() if token in hidden}
    names = {**update.names, **animals}
    said = language.for_game(state.game).line(update.said_events, names)
    return replace(
        update,
        state=msgspec.structs.replace(state, said=said),
        names=names,
        spoken_names={**update.spoken_names, **animals},
        people=people,
    )


def _details(table: Table) -> Details:
    match, question, plan = table.match, table.question, None
    if enrolment := table.enrolment:
        plan = _plan(table, enrolment)
    is_sorting = match is None or not (match.now.steps or match.over)
    return (_of_match(table, match) if match else Details())._replace(
        game=table.game,
        redo=within_reach(question.cards) if question and question.name == "redo" else (),
        seat_changes=tuple((one, can) for one in ANIMALS if (can := seat_change(table, one))),
        enrolled=frozenset(table.deck.values()),
        lacking=tuple(lacking(table.deck, (GO, OOPS, *table.game.cards)))
        if table.game and table.deck
        else (),
        cards_needed=cards_now(table, table.game) if table.game and is_sorting else frozenset(),
        enrolment=plan,
        setup=SetUpStatus(
            table.setup.stage, is_new_box(table), table.setup.tried, table.setup.tried_at
        ),
        erased_at=table.erased_at,
        moved_at=table.moved_at,
        asked_by=None if question is None else "game" if question.by_game else "table",
    )


def _of_match(table: Table, match: Match) -> Details:
    is_a_turn = match.turn is not None and not table.enrolment
    tells_stories = table.settings.now.table.story
    instruction = table.instruction if match.game.takes_go else ()
    return Details(
        turn=match.on_turn if is_a_turn else None,
        leaders=tuple(match.now.seats[seat] for seat in _leaders(match)),
        result_kind=match.result_kind,
        standing=match.standing,
        rival=match.view.rival,
        mover=match.now.mover,
        has_just_moved=bool(match.now.mover) and _tells_step(table),
        dealt=_share_dealt(match) if match.view.dealing else 0,
        closed=bool(match.closed),
        is_settled=match.is_settled,
        parts=() if match.closed else match.game.parts(match.view),
        go_label=match.view.go_label,
        reminder=(*instruction, *awaited(table)) if is_a_turn and not table.question else (),
        reminder_story=match.game.turn_story if tells_stories and not match.now.moves else "",
    )


def _tells_step(table: Table) -> bool:
    """A game's own words come first only in the answer to a step."""
    return bool(table.events) and not (
        table.events[0].again or isinstance(table.events[0].words, Say)
    )


def _share_dealt(match: Match) -> float:
    moments = takewhile(lambda one: not one.mover, reversed(match.now.since_page_start()))
    dealt = sum(moment.card in match.game.cards for moment in moments)
    with suppress(GameFailed):
        return dealt / max(dealt + len(match.game.undealt(match.now.state)), 1)
    return 0


def _leaders(match: Match) -> Sequence[int]:
    """Who has won, or would win now. While all are level, nobody leads."""
    if match.over:
        return match.winners
    with suppress(GameFailed):  # a game need only know its winners at the end
        seats = match.game.winners(match.view)
        return seats if match.view.rival or len(seats) < len(match.now.seats) else ()
    return ()


def _progress(enrolment: Enrolment) -> Enrolling:
    total = len(set(enrolment.cards))
    return Enrolling(enrolment.wanted, total - len(enrolment.to_come), total)


def _plan(table: Table, enrolment: Enrolment) -> EnrolmentPlan:
    """A card that is asked for again is listed once, among those to come."""
    learnt = {
        card: one.uid is not None
        for card, one in zip(enrolment.cards, enrolment.done, strict=False)
        if card not in enrolment.to_come
    }
    cards, prompt = (*learnt, *enrolment.to_come), enrolment_prompt(table, enrolment)
    return EnrolmentPlan(cards, tuple(learnt.values()), enrolment.by_kind, prompt)
