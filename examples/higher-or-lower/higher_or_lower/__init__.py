"""Higher or Lower: flip a club, and score if it beats the one before."""

from typing import NamedTuple

from tablehand.games import Cue, Game, Message, Refusal, Row, Seats, Step, Tile, View, Words


class Say(Words):
    BEGIN = Message("Beat a five!", Cue.START, order="Spread the two to ten of clubs face down.")
    HIGHER = Message("Higher! A point for {who}.", Cue.CHIME)
    LOWER = Message("Not higher. Now beat {rank:words}.")
    PLAYED = Message("That one is face up. Flip another.", Cue.REFUSED)


class State(NamedTuple):
    seats: Seats
    played: tuple = ()


class HigherOrLower(Game):
    id, title, words = "higher-or-lower", "Higher or Lower", Say
    about = "Flip a club, and beat the one before."
    players, cards = range(2, 5), tuple(f"{rank}C" for rank in range(2, 11))

    def start(self, setup):
        return Step(State(setup.seated), (Say.BEGIN(),))

    def play(self, state, card):
        if card in state.played:
            return Refusal(Say.PLAYED())
        rank, to_beat = int(card[:-1]), int(state.played[-1][:-1]) if state.played else 5
        news = Say.HIGHER(who=state.seats.who) if rank > to_beat else Say.LOWER(rank=rank)
        seats = state.seats.scored(1) if rank > to_beat else state.seats
        return Step(State(seats.passed_on(), (*state.played, card)), (news,))

    def view(self, state):
        over = len(state.played) == len(self.cards)
        return View.of(state.seats, {"played": state.played}, state.played, over)

    def parts(self, view):
        return [Row("The last cards", [Tile(card) for card in view.board["played"][-3:]])]
