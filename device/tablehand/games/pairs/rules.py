"""Pairs as the table sees it."""

from typing import NamedTuple

from tablehand import games
from tablehand.games import Card, Event, Player, Refusal, Seats, Step, Tile, View, translatable
from tablehand.games.pairs.messages import OPENING, Say
from tablehand.games.pairs.teaching import BIG, HOUSE_RULES, SMALL, TEACHING, TURN

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
TOYS = ("drum", "bell", "train", "bird", "boat", "clock", "bee", "trumpet", "ball", "star")
TOY_OF = {rank + suit: toy for rank, toy in zip(RANKS, TOYS, strict=True) for suit in "HDSC"}
RED = tuple(card for card in TOY_OF if card[-1] in "HD")


class State(NamedTuple):
    seats: Seats
    cards: tuple[Card, ...]  # all that were laid out
    taken: tuple[Card, ...] = ()
    flipped: tuple[Card, ...] = ()  # a try's first card, or both until the next flip
    tries: int = 0
    run: int = 0  # pairs found since the last miss


class Pairs(games.Game[State]):
    id, title, about = "pairs", "Pairs", "Flip two cards, and find each toy its twin."
    players, age, minutes, shelf_place = range(1, 7), 4, 5, 10
    cover, tint = ("pairs-train", "pairs-drum", "pairs-bell"), "#fadfd6"
    cards, pictures = tuple(TOY_OF), {card: f"pairs-{toy}" for card, toy in TOY_OF.items()}
    words, opening, turn_story, teaching = Say, OPENING, TURN, TEACHING
    points, house_rules, keeps_turn = ("pair", "pairs"), HOUSE_RULES, True

    def start(self, setup: games.Setup) -> Step:
        if setup.rules >= BIG:
            return Step(State(setup.seated, self.cards), (Say.BEGIN_BIG(),))
        if setup.rules >= SMALL:
            return Step(State(setup.seated, RED[:12]), (Say.BEGIN_SMALL(),))
        return Step(State(setup.seated, RED), (Say.BEGIN(),))

    def play(self, state: State, card: Card) -> Step | Refusal:
        if card not in state.cards or card in state.taken:
            return Refusal(Say.TAKEN() if card in state.taken else Say.NOT_IN_PLAY())
        if state.flipped == (card,):
            return Refusal(Say.SAME_CARD(who=state.seats.who))
        toy = [Say[TOY_OF[card].upper()](who=state.seats.who, card=games.CardName(card))]
        if state.cards == self.cards:
            toy.append(Say.RED() if card in RED else Say.BLACK())
        if len(state.flipped) != 1:
            return Step(state._replace(flipped=(card,)), tuple(toy))
        return _tried(state._replace(flipped=(*state.flipped, card), tries=state.tries + 1), toy)

    def view(self, state: State) -> View:
        left = (len(state.cards) - len(state.taken)) // 2
        cards = {"flipped": list(state.flipped), "taken": list(state.taken)}
        board = {**cards, "pairs_left": left, "tries": state.tries, "run": state.run}
        return View.of(state.seats, board, state.taken + state.flipped, over=not left)

    def parts(self, view: View) -> list[games.Part]:
        flipped = [*map(Tile, view.board["flipped"]), Tile(), Tile()][:2]
        found = [
            *map(Tile, view.board["taken"][::2]),
            *[Tile(faded=True)] * view.board["pairs_left"],
        ]
        return [
            games.Row(translatable("Flipped"), flipped),
            games.Grid(translatable("Pairs found"), found, 10),
        ]

    def in_play(self, state: State) -> tuple[Card, ...]:
        return state.cards

    def join(self, state: State, seat: int, player: Player) -> Step:
        seats = state.seats.joined(seat, player)
        if len(state.flipped) == 1:  # a try that has begun is finished first
            return Step(state._replace(seats=seats.turn_of(state.seats.who)))
        return Step(state._replace(seats=seats, run=0))

    def leave(self, state: State, seat: int) -> Step:
        if seat != state.seats.turn:
            return super().leave(state, seat)
        orders = (Say.TURN_BACK(who=state.seats.who),) if len(state.flipped) == 1 else ()
        return Step(super().leave(state._replace(flipped=(), run=0), seat).state, orders)

    def hint(self, view: View) -> tuple[Event, ...]:
        return (Say.FIND_TWIN(),) if len(view.board["flipped"]) == 1 else ()

    def solo_result(self, view: View) -> int | None:
        return view.board["tries"] if view.over else None

    def record_rules(self, rules: frozenset[str]) -> frozenset[str]:
        return rules & BIG or rules

    def summary(self, view: View) -> tuple[Event, ...]:
        finished_alone = view.over and len(view.scores) == 1
        return (Say.ALL_FOUND(count=view.board["tries"]),) if finished_alone else ()


def _tried(state: State, toy: list[Event]) -> Step:
    """Settles a try, now that both its cards are face up."""
    seats, found = state.seats, len(state.taken) // 2
    if len({(TOY_OF[card], card in RED) for card in state.flipped}) > 1:
        # In company, the toy and who is next fill a turn's time, so only early misses get words.
        misses = state.tries - found
        miss = Say.MISS(who=seats.who).worded(misses if misses < 3 or not seats.players[1:] else 0)
        return Step(state._replace(seats=seats.passed_on(), run=0), (*toy, miss))
    state = state._replace(
        seats=seats.scored(1), taken=state.taken + state.flipped, run=state.run + 1
    )
    news = (
        Say.IN_A_ROW(who=seats.who, count=state.run) if state.run > 2 else Say.PAIR(who=seats.who)
    )
    news = Say.LAST_PAIR(who=seats.who) if len(state.taken) == len(state.cards) else news
    return Step(state, (toy[0].without_words(), news.worded(found)))  # the toy was just named
