"""Crazy Eights as the table sees it."""

from collections.abc import Sequence

from tablehand import games
from tablehand.games import Card, Event, Player, Refusal, Step, Tile, View, translatable
from tablehand.games.eights.hands import DECK, HAND_SIZE, HAND_SIZE_FOR_TWO, Hands, discard, draw
from tablehand.games.eights.messages import OPENING, SUIT_NAMES, Eights
from tablehand.games.eights.teaching import TEACHING, TURN
from tablehand.games.parts import direction

_IN_HAND = translatable("Cards in hand")


class CrazyEights(games.Game[Hands]):
    id, title, about = "eights", "Crazy Eights", "Be first to play all your cards."
    players, age, minutes, shelf_place = range(2, 7), 6, 10, 40
    cover, tint = ("eights-ace", "eights-eight", "eights-two"), "#ecdcf0"
    cards = DECK
    words, opening, turn_story, teaching = Eights, OPENING, TURN.text, TEACHING
    takes_go = keeps_turn = needs_real_cards = True

    def start(self, setup: games.Setup) -> Step:
        size = HAND_SIZE_FOR_TWO if len(setup.seats) == 2 else HAND_SIZE
        hands = Hands(setup.seated._replace(scores=(size,) * len(setup.seats)))
        return Step(hands, (Eights.BEGIN(who=hands.who, size=size), Eights.TURN_UP(who=hands.who)))

    def play(self, state: Hands, card: Card) -> Step | Refusal:
        if not state.discards:
            return _turn_up(state, card)
        if card in state.discards:
            return Refusal(Eights.DISCARDED())
        if state.is_choosing:  # only the suit of the card that is shown may get into an event
            hands = state if card == "GO" else state._replace(suit=card[-1])
            return _step(hands.passed_on(), Eights.CHOSEN(who=hands.who, suit=hands.suit_name))
        if card == "GO":
            hands, order = draw(state, 1)
            return _step(hands.passed_on(), order)
        if not state.seats.score:  # a latecomer may have found nothing to draw
            return Refusal(Eights.EMPTY_HAND(who=state.who))
        if not state.fits(card):
            return Refusal(state.what_fits(Eights.NO_MATCH))
        hands, events = discard(state, card)
        return _step(hands, *events)

    def view(self, state: Hands) -> View:
        board = {
            "hands": list(state.seats.scores),
            "top": state.discards[-1] if state.discards else None,
            "suit": state.suit or None,
            "choosing": state.is_choosing,
            "stock": state.stock,
            "discards": len(state.discards),
            "winner": state.winner,
        }
        view = View.of(state.seats, board, state.discards, over=bool(state.winner))._replace(
            scores=tuple(int(player == state.winner) for player in state.seats.players),
            standing=games.Standing(_IN_HAND, state.seats.scores),
        )
        if not state.discards:
            return view._replace(turn=None, dealing=True, waiting_for=Eights.TURN_UP(who=state.who))
        if state.is_choosing:
            return view._replace(go_label=translatable("Keep the suit"), secret_move=True)
        return view._replace(go_label=translatable("Draw a card"))

    def parts(self, view: View) -> Sequence[games.Part]:
        board = view.board
        name = "" if board["choosing"] else SUIT_NAMES.get(board["suit"], "")
        suit = Tile(picture=f"eights-{name}", label=name) if name else Tile(faded=True)
        top = Tile(board["top"], faded=view.dealing)
        return (
            games.Pile(translatable("Draw pile"), board["stock"]),
            games.Pile(translatable("Discard pile"), board["discards"], top),
            games.Row(translatable("Suit"), [suit]),
            direction(view.clockwise),
            games.Track(_IN_HAND, board["hands"], max(HAND_SIZE_FOR_TWO, *board["hands"])),
        )

    def join(self, state: Hands, seat: int, player: Player) -> Step:
        """The newcomer draws a hand. An eight that still lacks a suit keeps its own."""
        seated = state._replace(seats=state.seats.joined(seat, player), is_choosing=False)
        return _step(*draw(seated, HAND_SIZE, Eights.DRAW_A_HAND))

    def leave(self, state: Hands, seat: int) -> Step:
        hands = state._replace(seats=state.seats.without(seat))
        return _step(hands.passed_on()) if seat == state.seats.turn else Step(hands)

    def summary(self, view: View) -> tuple[Event, ...]:
        return (Eights.WINS(who=view.board["winner"]),) if view.over else ()

    def names_winners(self, view: View) -> bool:
        return not view.over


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
