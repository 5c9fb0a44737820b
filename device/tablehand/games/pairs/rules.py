"""Pairs as the table sees it."""

from types import MappingProxyType
from typing import NamedTuple, TypedDict

from tablehand.games import (
    Card,
    CardName,
    CribColumn,
    Event,
    Game,
    Grid,
    Part,
    Player,
    Printed,
    Refusal,
    Row,
    Setup,
    Step,
    Tile,
    View,
    Words,
    in_force,
)
from tablehand.games import translatable as _
from tablehand.games.pairs import narration
from tablehand.games.pairs.messages import OPENING, PRACTICE_WORDS, TOYS, Say
from tablehand.games.pairs.teaching import BIG, HOUSE_RULES, SMALL, TEACHING, TURN

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
RED_SUITS, ALL_SUITS = "HD", "HDSC"
TOY_OF = {rank + suit: toy for rank, toy in zip(RANKS, TOYS, strict=True) for suit in ALL_SUITS}
PICTURES = {card: f"pairs-{toy.name.lower()}" for card, toy in TOY_OF.items()}
_TAKEN_BACK: dict[Words, Words] = {
    Say.PAIR: Say.PAIR_BACK,
    Say.LAST_PAIR: Say.PAIR_BACK,
    Say.MISS: Say.MISS_BACK,
}


class State(NamedTuple):
    seats: tuple[Player, ...]
    scores: tuple[int, ...]
    turn: int
    cards: tuple[Card, ...]  # all that were laid out
    away: frozenset[Player] = frozenset()
    taken: tuple[Card, ...] = ()
    flipped: tuple[Card, ...] = ()  # a try's first card, or both until the next flip
    tries: int = 0
    run: int = 0  # pairs found since the last miss

    @property
    def first(self) -> Card | None:
        """The card whose twin is being looked for."""
        return self.flipped[0] if len(self.flipped) == 1 else None

    def passed_on(self) -> "State":
        """It is now the turn of the next player who is not away."""
        after = self._replace(turn=(self.turn + 1) % len(self.seats), run=0)
        return after.passed_on() if self.seats[after.turn] in self.away else after


class Board(TypedDict):
    flipped: list[Card]
    taken: list[Card]
    pairs_left: int
    tries: int
    run: int


class Pairs(Game[State]):
    id = "pairs"
    title = "Pairs"
    about = "Flip two cards, and find each toy its twin."
    players = range(1, 7)
    age = 4
    minutes = 10
    shelf_place = 10
    cover = ("pairs-drum", "pairs-train", "pairs-bell")
    cards = tuple(TOY_OF)
    pictures = MappingProxyType(PICTURES)
    words = Say
    opening = OPENING
    turn_story = TURN.text
    teaching = TEACHING
    practice_words = MappingProxyType(PRACTICE_WORDS)
    points = ("pair", "pairs")
    house_rules = MappingProxyType(HOUSE_RULES)
    keeps_turn = True
    drop_in = True

    def start(self, setup: Setup) -> Step:
        if BIG in setup.rules:
            cards, begin = self.cards, Say.BEGIN_BIG
        elif SMALL in setup.rules:
            cards, begin = _red_cards(RANKS[:6]), Say.BEGIN_SMALL
        else:
            cards, begin = _red_cards(RANKS), Say.BEGIN
        return Step(State(setup.seats, (0,) * len(setup.seats), setup.starter, cards), (begin(),))

    def play(self, state: State, card: Card) -> Step | Refusal:
        who, first = state.seats[state.turn], state.first
        if card not in state.cards:
            return Refusal(Say.NOT_IN_PLAY())
        if card in state.taken:
            return Refusal(Say.TAKEN())
        if card == first:
            return Refusal(Say.SAME_CARD(who=who))

        toy = [TOY_OF[card](who=who, card=CardName(card))]
        if state.cards == self.cards:
            toy.append(_colour(card)())
        if first is None:
            return Step(state._replace(flipped=(card,)), tuple(toy))

        state = state._replace(flipped=(first, card), tries=state.tries + 1)
        if (TOY_OF[first], _colour(first)) != (TOY_OF[card], _colour(card)):
            return Step(state.passed_on(), (*toy, Say.MISS(who=who)))
        scores = tuple(score + (seat == state.turn) for seat, score in enumerate(state.scores))
        state = state._replace(scores=scores, taken=(*state.taken, first, card), run=state.run + 1)
        found = Say.LAST_PAIR if len(state.taken) == len(state.cards) else Say.PAIR
        # The toy has just been named, so its twin needs only the sound.
        return Step(state, (toy[0].without_words(), found(who=who)))

    def view(self, state: State) -> View:
        board = Board(
            flipped=list(state.flipped),
            taken=list(state.taken),
            pairs_left=(len(state.cards) - len(state.taken)) // 2,
            tries=state.tries,
            run=state.run,
        )
        face_up = frozenset(state.taken + state.flipped)
        return View(state.scores, state.turn, board, face_up, over=not board["pairs_left"])

    def parts(self, view: View) -> list[Part]:
        flipped = [_tile(card) for card in view.board["flipped"]]
        found = [_tile(card) for card in view.board["taken"][::2]]
        return [
            Row(_("Flipped"), flipped + [Tile()] * (2 - len(flipped))),
            Grid(_("Pairs found"), found + [Tile(faded=True)] * view.board["pairs_left"], 10),
        ]

    def in_play(self, state: State) -> tuple[Card, ...]:
        return state.cards

    def join(self, state: State, seat: int, player: Player) -> Step:
        seats = (*state.seats[:seat], player, *state.seats[seat:])
        joined = state._replace(seats=seats, scores=(*state.scores[:seat], 0, *state.scores[seat:]))
        if state.first:  # a try that has begun is finished first
            return Step(joined._replace(turn=seats.index(state.seats[state.turn])))
        return Step(joined._replace(turn=seat, run=0))

    def leave(self, state: State, seat: int) -> Step:
        who = state.seats[seat]
        state = state._replace(away=state.away | {who})
        if seat != state.turn:
            return Step(state)
        orders = (Say.TURN_BACK(who=who),) if state.first else ()
        return Step(state._replace(flipped=()).passed_on(), orders)

    def come_back(self, state: State, seat: int) -> Step:
        return Step(state._replace(away=state.away - {state.seats[seat]}))

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return narration.narrate(after, events)

    def hint(self, view: View) -> tuple[Event, ...]:
        return (Say.FIND_TWIN(),) if len(view.board["flipped"]) == 1 else ()

    def how_to_move(self, view: View) -> Event:
        return Say.HOW_TO_MOVE()

    def take_back(self, events: tuple[Event, ...]) -> Event | None:
        words = _TAKEN_BACK.get(events[-1].words)  # for a first card, the table's own line is right
        return words(**events[-1].fields) if words else None

    def solo_result(self, view: View) -> int | None:
        return view.board["tries"] if view.over else None

    def describe_solo_result(self, result: int) -> Event:
        return Say.TRIES(count=result)

    def summary(self, view: View) -> tuple[Event, ...]:
        finished_alone = view.over and len(view.scores) == 1
        return (Say.ALL_FOUND(count=view.board["tries"]),) if finished_alone else ()

    def printed(self) -> Printed:
        byline = _("1 to 6 players. Find the most pairs.")
        crib = CribColumn(self.title, byline, "#fadfd6", in_force(TEACHING))
        return Printed(crib=crib, mark="pairs-drum")


def _red_cards(ranks: tuple[str, ...]) -> tuple[Card, ...]:
    return tuple(rank + suit for rank in ranks for suit in RED_SUITS)


def _colour(card: Card) -> Words:
    return Say.RED if card[-1] in RED_SUITS else Say.BLACK


def _tile(card: Card) -> Tile:
    return Tile(card, PICTURES[card])
