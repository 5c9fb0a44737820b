"""Dead Horses as the table sees it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import TypedDict

from tablehand.games import (
    Card,
    CardName,
    Event,
    Game,
    Player,
    Printed,
    Refusal,
    Setup,
    Step,
    Term,
    View,
    Words,
)
from tablehand.games.dead_horses import narration
from tablehand.games.dead_horses.forest import HORSE_COUNT, KINDS, Forest, meet
from tablehand.games.dead_horses.messages import OPENING, Horses
from tablehand.games.dead_horses.practice import PRACTICE_WORDS
from tablehand.games.dead_horses.teaching import TEACHING, TURN

CARDS_NAMED = 3
_TAKEN_BACK: dict[Words, Words] = {
    Horses.HORSE: Horses.HORSE_BACK,
    Horses.HORSE_AGAIN: Horses.HORSE_BACK,
    Horses.FARMER: Horses.TURN_BACK,
    Horses.WIFE: Horses.TURN_BACK,
    Horses.PASS_LEFT: Horses.PASS_BACK,
    Horses.PASS_RIGHT: Horses.PASS_BACK,
    Horses.FIDDLER_TAKES: Horses.FIDDLER_BACK,
    Horses.FIDDLER_GIVES: Horses.FIDDLER_REPAID,
    Horses.DEATH: Horses.DEATH_BACK,
}


class Board(TypedDict):
    cards_left: int
    fiddler: int
    discarded: int
    horses_hidden: int
    played: list[Card]


class DeadHorses(Game[Forest]):
    id = "dead-horses"
    title = "Dead Horses"
    start_card = "HORSES"
    about = "Gather the biggest herd in the forest."
    age = 5
    minutes = 5
    players = range(2, 7)
    cards = tuple(KINDS)
    kinds = KINDS
    words = Horses
    opening = OPENING
    turn_story = TURN.text
    teaching = TEACHING
    practice_words = MappingProxyType(PRACTICE_WORDS)
    points = ("horse", "horses")
    house_rules = MappingProxyType({"horse-again": "A horse earns the same player another pick."})
    drop_in = True
    cover = ("farmer", "horse", "fiddler")

    def start(self, setup: Setup) -> Step:
        herds = (0,) * len(setup.seats)
        forest = Forest(setup.seats, "horse-again" in setup.rules, setup.starter, herds)
        return Step(forest, (Horses.BEGIN(),))

    def play(self, state: Forest, card: Card) -> Step | Refusal:
        if card in state.played:
            return Refusal(Horses.PLAYED_ALREADY())
        forest, event = meet(state, KINDS[card])
        turn = forest.turn if event.words is Horses.HORSE_AGAIN else forest.next_turn
        return Step(forest._replace(turn=turn, played=(*state.played, card)), (event,))

    def view(self, state: Forest) -> View:
        board = Board(
            cards_left=len(KINDS) - len(state.played),
            fiddler=state.fiddler,
            discarded=state.discarded,
            horses_hidden=HORSE_COUNT - sum(state.herds) - state.fiddler - state.discarded,
            played=list(state.played),
        )
        over = not board["cards_left"]
        return View(state.herds, state.turn, board, frozenset(state.played), over, state.clockwise)

    def next_starter(self, setup: Setup, winners: Sequence[int]) -> int:
        count = len(setup.seats)
        return min(
            winners, key=lambda seat: (seat - setup.starter - 1) % count, default=setup.starter
        )

    def join(self, state: Forest, seat: int, player: Player) -> Step:
        seats = (*state.seats[:seat], player, *state.seats[seat:])
        herds = (*state.herds[:seat], 0, *state.herds[seat:])
        return Step(state._replace(seats=seats, herds=herds, turn=seat))

    def leave(self, state: Forest, seat: int) -> Step:
        turn = state.next_turn if seat == state.turn else state.turn
        return Step(state._replace(away=state.away | {state.seats[seat]}, turn=turn))

    def come_back(self, state: Forest, seat: int) -> Step:
        return Step(state._replace(away=state.away - {state.seats[seat]}))

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return narration.narrate(before, after, events)

    def describe_player(self, view: View, seat: int, who: Player) -> tuple[Event, ...]:
        count = view.scores[seat]
        return ((Horses.SCORE if count else Horses.NO_SCORE)(who=who, count=count),)

    def hint(self, view: View) -> tuple[Event, ...]:
        left = tuple(CardName(card) for card in KINDS if card not in view.face_up)
        if len(left) == 1:
            return (Horses.LAST_CARD(kind=Term(KINDS[left[0]]), card=left[0]),)
        return (Horses.LAST_CARDS(cards=left),) if len(left) <= CARDS_NAMED else ()

    def how_to_move(self, view: View) -> Event:
        return Horses.HOW_TO_MOVE()

    def take_back(self, events: tuple[Event, ...]) -> Event | None:
        words = _TAKEN_BACK.get(events[0].words)
        return words(**events[0].fields) if words else None

    def printed(self) -> Printed:
        from tablehand.games.dead_horses.faces import PRINTED  # only print-deck needs it

        return PRINTED
