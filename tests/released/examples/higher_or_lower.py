"""Higher or Lower: flip a club, and score if it beats the one before."""

from typing import NamedTuple

from tablehand.games import Cue, Game, Message, Refusal, Row, Step, Tile, View, Words


class Say(Words):
    BEGIN = Message("Everyone, spread the two to ten of clubs face down. Beat a five!", Cue.START)
    HIGHER = Message("Higher! A point for {who}.", Cue.CHIME)
    LOWER = Message("Not higher. Now beat {rank:words}.")
    PLAYED = Message("That one is face up. Flip another.", Cue.REFUSED)


class State(NamedTuple):
    seats: tuple
    scores: tuple
    turn: int
    played: tuple = ()


class HigherOrLower(Game):
    id = "higher-or-lower"
    title = "Higher or Lower"
    about = "Flip a club, and beat the one before."
    players = range(2, 4)
    cards = tuple(f"{rank}C" for rank in range(2, 11))
    words = Say

    def start(self, setup):
        return Step(State(setup.seats, (0,) * len(setup.seats), setup.starter), (Say.BEGIN(),))

    def play(self, state, card):
        if card in state.played:
            return Refusal(Say.PLAYED())
        rank, to_beat = int(card[:-1]), int(state.played[-1][:-1]) if state.played else 5
        scores = list(state.scores)
        scores[state.turn] += rank > to_beat
        news = Say.HIGHER(who=state.seats[state.turn]) if rank > to_beat else Say.LOWER(rank=rank)
        turn = (state.turn + 1) % len(scores)
        return Step(State(state.seats, tuple(scores), turn, (*state.played, card)), (news,))

    def view(self, state):
        over = len(state.played) == len(self.cards)
        board = {"played": state.played}
        return View(state.scores, state.turn, board, frozenset(state.played), over)

    def parts(self, view):
        return [Row("The last cards", [Tile(card) for card in view.board["played"][-3:]])]
