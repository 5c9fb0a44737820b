"""Crazy Eights as the table sees it."""

from collections.abc import Sequence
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
    Setup,
    Step,
    Tile,
    Track,
    View,
)
from tablehand.games import translatable as _
from tablehand.games.eights import narration
from tablehand.games.eights.hands import (
    DECK,
    HAND_SIZE,
    HAND_SIZE_FOR_TWO,
    Hands,
    choose,
    discard,
    draw,
)
from tablehand.games.eights.messages import OPENING, SUIT_NAMES, Eights
from tablehand.games.eights.teaching import TEACHING, TURN

_TINT = "#ecdcf0"


class Board(TypedDict):
    hands: list[int]
    top: Card | None
    suit: str | None
    choosing: bool
    stock: int
    discards: int
    winner: Player | None


class CrazyEights(Game[Hands]):
    id = "eights"
    title = "Crazy Eights"
    about = "Be first to play all your cards."
    players = range(2, 7)
    age = 6
    minutes = 10
    shelf_place = 40
    cover = ("eights-ace", "eights-eight", "eights-two")
    cards = DECK
    words = Eights
    opening = OPENING
    turn_story = TURN.text
    teaching = TEACHING
    takes_go = True
    keeps_turn = True
    needs_real_cards = True
    drop_in = True

    def start(self, setup: Setup) -> Step:
        count = len(setup.seats)
        size = HAND_SIZE_FOR_TWO if count == 2 else HAND_SIZE
        hands = Hands(setup.seats, setup.starter, (size,) * count)
        return Step(hands, (Eights.BEGIN(who=hands.who, size=size), Eights.TURN_UP(who=hands.who)))

    def play(self, state: Hands, card: Card) -> Step | Refusal:
        if not state.discards:
            return _turn_up(state, card)
        if card in state.discards:
            return Refusal(Eights.DISCARDED())
        if state.is_choosing:
            hands, chosen = choose(state, state.suit if card == "GO" else card[-1])
            return _step(hands.passed_on(), chosen)
        if card == "GO":
            hands, order = draw(state, 1)
            return _step(hands.passed_on(), order)
        if not state.sizes[state.turn]:  # a latecomer may have found nothing to draw
            return Refusal(Eights.EMPTY_HAND(who=state.who))
        if not state.fits(card):
            return Refusal(state.what_fits(Eights.NO_MATCH))
        hands, events = discard(state, card)
        return _step(hands, *events)

    def view(self, state: Hands) -> View:
        board = Board(
            hands=list(state.sizes),
            top=state.discards[-1] if state.discards else None,
            suit=state.suit or None,
            choosing=state.is_choosing,
            stock=state.stock,
            discards=len(state.discards),
            winner=state.winner,
        )
        scores = tuple(int(player == state.winner) for player in state.seats)
        is_over = state.winner is not None
        view = View(scores, state.turn, board, frozenset(state.discards), is_over, state.clockwise)
        if not state.discards:
            return view._replace(turn=None, dealing=True, waiting_for=Eights.TURN_UP(who=state.who))
        if state.is_choosing:
            return view._replace(go_label=_("Keep the suit"), secret_move=True)
        return view._replace(go_label=_("Draw a card"))

    def parts(self, view: View) -> Sequence[Part]:
        board = view.board
        if board["suit"] and not board["choosing"]:
            name = SUIT_NAMES[board["suit"]]
            suit = Tile(picture=f"eights-{name}", label=name)
        else:
            suit = Tile(faded=True)
        return (
            Pile(_("Draw pile"), board["stock"]),
            Pile(_("Discard pile"), board["discards"], Tile(board["top"], faded=view.dealing)),
            Row(_("Suit"), [suit]),
            Track(_("Cards in hand"), board["hands"], max(HAND_SIZE_FOR_TWO, *board["hands"])),
        )

    def join(self, state: Hands, seat: int, player: Player) -> Step:
        """The newcomer draws a hand. An eight that still lacks a suit keeps its own."""
        seats = (*state.seats[:seat], player, *state.seats[seat:])
        sizes = (*state.sizes[:seat], 0, *state.sizes[seat:])
        seated = state._replace(seats=seats, sizes=sizes, turn=seat, is_choosing=False)
        return _step(*draw(seated, HAND_SIZE, Eights.DRAW_A_HAND))

    def leave(self, state: Hands, seat: int) -> Step:
        hands = state._replace(away=state.away | {state.seats[seat]})
        return _step(hands.passed_on()) if seat == state.turn else Step(hands)

    def come_back(self, state: Hands, seat: int) -> Step:
        return Step(state._replace(away=state.away - {state.seats[seat]}))

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return narration.narrate(after, events)

    def summary(self, view: View) -> tuple[Event, ...]:
        return (Eights.WINS(who=view.board["winner"]),) if view.over else ()

    def names_winners(self, view: View) -> bool:
        return not view.over

    def take_back(self, events: tuple[Event, ...]) -> Event | None:
        first, who = events[0], events[0].fields["who"]
        if first.words is Eights.TURNED_UP:
            return Eights.DRAW_BACK(who=who, count=1)
        if first.words is Eights.CHOSEN:
            return Eights.SUIT_BACK(who=who)
        drawn = next(filter(None, map(_draw_undone, events)), None)
        if "card" not in first.fields:
            return drawn or Eights.PASS_BACK(who=who)
        return Eights.TWO_BACK(who=who, then=drawn) if drawn else Eights.CARD_BACK(who=who)

    def take_back_join(self, events: tuple[Event, ...]) -> Event | None:
        return next(filter(None, map(_draw_undone, events)), None)

    def printed(self) -> Printed:
        byline = _("2 to 6 players. Be first to play all your cards.")
        crib = CribColumn(self.title, byline, _TINT, TEACHING)
        return Printed(crib=crib, mark="eights-eight", mark_tint=_TINT)


def _turn_up(hands: Hands, card: Card) -> Step | Refusal:
    if card == "GO":
        return Refusal(Eights.NOT_YET())
    hands = hands._replace(discards=(card,), suit=card[-1])
    return Step(
        hands, (Eights.TURNED_UP(who=hands.who, card=card), hands.what_fits(Eights.TO_MATCH))
    )


def _step(hands: Hands, *events: Event) -> Step:
    """Adds what would fit now. It goes unsaid, until the quiet reminder says it."""
    if hands.winner or hands.is_choosing:
        return Step(hands, events)
    return Step(hands, (*events, hands.what_fits(Eights.TO_MATCH).without_words()))


def _draw_undone(event: Event) -> Event | None:
    if event.words is Eights.SHUFFLE_AND_DRAW:
        return Eights.SHUFFLE_BACK(**event.fields)
    has_drawn = event.words.message.event == "draw" and event.fields["count"]
    return Eights.DRAW_BACK(**event.fields) if has_drawn else None
