from typing import NamedTuple

from higher_or_lower.messages import Say
from tablehand.games import Card, Event, Game, Refusal, Setup, Step, View


class Pile(NamedTuple):
    setup: Setup
    scores: tuple[int, ...]
    played: tuple[Card, ...] = ()

    @property
    def turn(self) -> int:
        return (self.setup.starter + len(self.played)) % len(self.scores)

    @property
    def to_beat(self) -> int:
        return int(self.played[-1][:-1]) if self.played else 5


class HigherOrLower(Game[Pile]):
    id = "higher-or-lower"
    title = "Higher or Lower"
    start_card = "AC"
    players = range(2, 4)
    cards = tuple(f"{rank}C" for rank in range(2, 11))
    words = Say
    opening = "Nine clubs lie face down, from two to ten. Who has the luckiest hand?"
    turn_story = "On your turn, flip a club and tap it here. Beat the last card, and you score."
    cover = ("hilo-down", "hilo-club", "hilo-up")

    def start(self, setup: Setup) -> Step:
        return Step(Pile(setup, (0,) * len(setup.seats)), (Say.BEGIN(),))

    def play(self, state: Pile, card: Card) -> Step | Refusal:
        if card in state.played:
            return Refusal(Say.PLAYED())
        rank, scores = int(card[:-1]), list(state.scores)
        higher = rank > state.to_beat
        scores[state.turn] += higher
        event = (Say.HIGHER if higher else Say.LOWER)(who=state.setup.seats[state.turn], rank=rank)
        return Step(Pile(state.setup, tuple(scores), (*state.played, card)), (event,))

    def view(self, state: Pile) -> View:
        left = len(self.cards) - len(state.played)
        board = {"to_beat": state.to_beat, "cards_left": left, "played": list(state.played)}
        return View(state.scores, state.turn, board, frozenset(state.played), over=not left)

    def how_to_move(self, view: View) -> Event:
        return Say.HOW_TO_MOVE(rank=view.board["to_beat"])
