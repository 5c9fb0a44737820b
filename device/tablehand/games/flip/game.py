"""A flip game as the table sees it, without its words."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from tablehand.games import Card, Event, Game, Player, Refusal, Setup, Step, Term, View
from tablehand.games.flip.description import Description, Kind
from tablehand.games.flip.effects import Outcome, Spread, flip
from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded

CARDS_NAMED = 3  # with this few left, GO says which they are


class FlipGame(Game[Spread]):
    """A subclass gives the description, and says in its own words what happens.

    Its `words` must have the messages BEGIN and PLAYED_ALREADY.
    """

    players = range(2, 7)
    drop_in = True
    gain_again_rule = ""  # the name of its house rule by which a gain earns another flip

    def __init__(self, description: Description) -> None:
        self.description = description
        self.cards = description.cards
        self.kind_of = {card: kind for kind in description.kinds for card in kind.cards}
        self.kinds = {card: kind.name for card, kind in self.kind_of.items()}

    @abstractmethod
    def tell(self, who: Player, kind: Kind, outcome: Outcome, after: Spread) -> tuple[Event, ...]:
        """The events of one flip."""

    @abstractmethod
    def board(self, spread: Spread) -> Mapping[str, Any]:
        """The `board` of the public state."""

    def start(self, setup: Setup) -> Step:
        scores, gain_again = (0,) * len(setup.seats), self.gain_again_rule in setup.rules
        return Step(
            Spread(setup.seats, setup.starter, scores, gain_again), (self.words["BEGIN"](),)
        )

    def play(self, state: Spread, card: Card) -> Step | Refusal:
        if card in state.played:
            return Refusal(self.words["PLAYED_ALREADY"]())
        kind = self.kind_of[card]
        after, outcome = flip(state, card, kind)
        return Step(after, self.tell(state.seats[state.turn], kind, outcome, after))

    def view(self, state: Spread) -> View:
        face_up, over = frozenset(state.played), not self.cards_left(state)
        return View(state.scores, state.turn, self.board(state), face_up, over, state.clockwise)

    def cards_left(self, spread: Spread) -> int:
        return len(self.cards) - len(spread.played)

    def face_down(self, view: View) -> list[Card]:
        return [card for card in self.cards if card not in view.face_up]

    def next_starter(self, setup: Setup, winners: Sequence[int]) -> int:
        count = len(setup.seats)
        return min(
            winners, key=lambda seat: (seat - setup.starter - 1) % count, default=setup.starter
        )

    def join(self, state: Spread, seat: int, player: Player) -> Step:
        seats = (*state.seats[:seat], player, *state.seats[seat:])
        scores = (*state.scores[:seat], 0, *state.scores[seat:])
        return Step(state._replace(seats=seats, scores=scores, turn=seat))

    def leave(self, state: Spread, seat: int) -> Step:
        turn = state.next_turn if seat == state.turn else state.turn
        return Step(state._replace(away=state.away | {state.seats[seat]}, turn=turn))

    def come_back(self, state: Spread, seat: int) -> Step:
        return Step(state._replace(away=state.away - {state.seats[seat]}))


def description_of(game: Game[Any]) -> Description:
    if not isinstance(game, FlipGame):
        raise TablehandError(
            worded("{game} is no flip game, so it has no file", game=Term(game.title))
        )
    return game.description
