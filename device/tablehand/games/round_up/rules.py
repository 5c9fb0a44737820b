"""Round-up as the table sees it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import TypedDict

from tablehand.games import (
    Card,
    CribColumn,
    Event,
    Game,
    Part,
    Pile,
    Player,
    Printed,
    Refusal,
    Row,
    Runner,
    Setup,
    Step,
    Tile,
    Track,
    View,
    Words,
)
from tablehand.games import translatable as _
from tablehand.games.round_up import narration
from tablehand.games.round_up.messages import OPENING, PRACTICE_WORDS, Say
from tablehand.games.round_up.teaching import END, TEACHING, TURN
from tablehand.games.round_up.turns import CATTLE, GOAL, State, discard_herd, end_turn, flip, pen

_TAKEN_BACK: dict[Words, Words] = {
    Say.PEN: Say.CARDS_BACK,
    Say.STAMPEDE: Say.TURN_BACK,
    Say.MY_CATTLE: Say.MY_CARD_BACK,
    Say.MY_STAMPEDE: Say.MY_TURN_BACK,
    Say.MY_PEN: Say.MY_TURN_BACK,
}


class Board(TypedDict):
    herd: list[Card]
    total: int
    last_herd: list[Card]
    pile: int
    discards: list[Card]
    rival: int | None
    rivals_turn: bool


class RoundUp(Game[State]):
    id = "round-up"
    title = "Round-up"
    about = "Gather cattle, and pen them before they stampede."
    players = range(1, 7)
    age = 6
    minutes = 5
    shelf_place = 20
    cover = ("round-up-hat", "round-up-cow", "round-up-gate")
    cards = tuple(CATTLE)
    words = Say
    opening = OPENING
    turn_story = TURN.text
    teaching = TEACHING
    practice_words = MappingProxyType(PRACTICE_WORDS)
    points = ("cow", "cattle")
    takes_go = True
    keeps_turn = True
    drop_in = True

    def start(self, setup: Setup) -> Step:
        rival = 0 if len(setup.seats) == 1 else None
        state = State(setup.seats, (0,) * len(setup.seats), setup.starter, rival)
        return Step(state, (Say.BEGIN(),))

    def play(self, state: State, card: Card) -> Step | Refusal:
        if card == "GO" and state.rivals_turn:
            return Refusal(Say.NOT_DONE(who=state.who))
        if card == "GO":
            return pen(state) if state.herd else Refusal(Say.FLIP_FIRST(who=state.who))
        if card in state.herd:
            return Refusal(Say.COUNTED())
        if card in state.discards:
            return Refusal(Say.DISCARDED())
        return flip(state, card)

    def view(self, state: State) -> View:
        board = Board(
            herd=list(state.herd),
            total=state.total,
            last_herd=list(state.last_herd),
            pile=state.pile,
            discards=list(state.discards),
            rival=state.rival,
            rivals_turn=state.rivals_turn,
        )
        face_up = frozenset(state.herd + state.discards)
        go_label = _("Pen them") if state.herd and not state.rivals_turn else ""
        return View(state.scores, state.turn, board, face_up, state.over, go_label=go_label)

    def parts(self, view: View) -> list[Part]:
        board = view.board
        if board["herd"] or not board["last_herd"]:
            title = _("The box's herd") if board["rivals_turn"] else _("This turn's herd")
            row = Row(title, [Tile(card) for card in board["herd"]], board["total"])
        else:  # so that everyone can see which card caused a stampede
            row = Row(_("The last turn"), [Tile(card, faded=True) for card in board["last_herd"]])
        rival = board["rival"]
        others = [] if rival is None else [Runner(_("The box"), "round-up-box", rival)]
        return [
            Pile(_("Pile"), board["pile"], Tile(None, "round-up-cow", _("Pile")), draws=True),
            row,
            Track(END.title, view.scores, GOAL, others),
        ]

    def shuffles(self, state: State) -> int:
        return state.shuffles

    def winners(self, view: View) -> Sequence[int]:
        return () if (view.board["rival"] or 0) > view.scores[0] else super().winners(view)

    def join(self, state: State, seat: int, player: Player) -> Step:
        who, news = state.who, []
        if state.rival is not None:  # the box plays only while someone is alone
            news.append(Say.I_LEAVE())
            if state.rivals_turn and state.herd:
                state = discard_herd(state)
                news.append(Say.DISCARD_MINE(who=who))
            state = state._replace(rival=None, rivals_turn=False)
        seats = (*state.seats[:seat], player, *state.seats[seat:])
        scores = (*state.scores[:seat], 0, *state.scores[seat:])
        turn = seats.index(who) if state.herd else seat  # a turn that has begun is finished first
        return Step(state._replace(seats=seats, scores=scores, turn=turn), tuple(news))

    def leave(self, state: State, seat: int) -> Step:
        state = state._replace(away=state.away | {state.seats[seat]})
        if seat != state.turn:
            return Step(state)
        return pen(state) if state.herd else Step(end_turn(state))

    def come_back(self, state: State, seat: int) -> Step:
        return Step(state._replace(away=state.away - {state.seats[seat]}))

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return narration.narrate(before, after, events)

    def describe_player(self, view: View, seat: int, who: Player) -> tuple[Event, ...]:
        if (rival := view.board["rival"]) is None:
            return (Say.SCORE(who=who, score=view.scores[seat]),)
        return (Say.BOTH_SCORES(who=who, score=view.scores[seat], rival=rival),)

    def how_to_move(self, view: View) -> Event:
        return Say.HOW_TO_MOVE()

    def take_back(self, events: tuple[Event, ...]) -> Event:
        news = events[0]
        if any(event.words is Say.SHUFFLE for event in events):
            return Say.SHUFFLE_BACK(**news.fields)
        return _TAKEN_BACK.get(news.words, Say.CARD_BACK)(**news.fields)

    def summary(self, view: View) -> tuple[Event, ...]:
        score, rival = view.scores[0], view.board["rival"]
        if rival is None:
            return ()
        words = Say.LEVEL if score == rival else Say.YOU_WIN if score > rival else Say.I_WIN
        return (words(score=score, rival=rival),)

    def printed(self) -> Printed:
        byline = _("1 to 6 players. Pen the most cattle.")
        crib = CribColumn(self.title, byline, "#fcebb6", TEACHING)
        return Printed(crib=crib, mark="round-up-cow")
