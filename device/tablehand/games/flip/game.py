"""A flip game as the table sees it. Every such game tells a flip in this one way."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from tablehand.games import Card, CardName, Event, Game, Refusal, Setup, Step, Term, View
from tablehand.games.flip.description import Description, Kind
from tablehand.games.flip.effects import Outcome, Spread, flip
from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded

CARDS_NAMED = 3  # with this few left, GO says which they are


class FlipGame(Game[Spread]):
    """A subclass gives the description, the board and the words.

    Each effect's message has its name, as in `Flip`. For a card that moves nothing, one that ends
    in _NONE is taken if there is one, and for one kind, one that ends in its first card.
    """

    players = range(2, 7)
    winner_starts = needs_card_list = True

    def __init__(self, description: Description) -> None:
        self.description, self.cards = description, description.cards
        self.kind_of = {card: kind for kind in description.kinds for card in kind.cards}
        self.kinds = {card: kind.name for card, kind in self.kind_of.items()}

    @abstractmethod
    def board(self, spread: Spread) -> Mapping[str, Any]:
        """The `board` of the public state."""

    def start(self, setup: Setup) -> Step:
        return Step(Spread(setup.seated, "horse-again" in setup.rules), (self.words["BEGIN"](),))

    def play(self, state: Spread, card: Card) -> Step | Refusal:
        if card in state.played:
            return Refusal(self.words["PLAYED_ALREADY"]())
        kind = self.kind_of[card]
        after, outcome = flip(state, card, kind)
        return Step(after, self.tell(state, kind, outcome))

    def tell(self, before: Spread, kind: Kind, outcome: Outcome) -> tuple[Event, ...]:
        """What a card did. Its wordings take turns, as more cards of its kind come up."""
        name = "GIVE" if outcome.gave_back else kind.effect.upper().replace("-", "_")
        goes_on = self.cards_left(before) > 1
        names = (
            "NO_MORE" if kind.effect in ("skip", "again", "reverse") and not goes_on else "",
            f"{name}_AGAIN" if before.gain_again and goes_on else "",
            "" if outcome.moved else f"{name}_NONE",
            f"{name}_{kind.cards[0]}",
            name,
        )
        words = next(self.words[one] for one in names if one in self.words.__members__)
        fields: dict[str, Any] = {"who": before.seats.who}
        fields |= {"count": outcome.moved} if kind.effect in ("lose-all", "hold") else {}
        fields |= {"to": outcome.other} if outcome.other else {}
        fields |= {"way": kind.effect.removeprefix("pass-")} if "pass-" in kind.effect else {}
        return (words(**fields).worded(len(set(kind.cards).intersection(before.played))),)

    def view(self, state: Spread) -> View:
        return View.of(state.seats, self.board(state), state.played, not self.cards_left(state))

    def hint(self, view: View) -> tuple[Event, ...]:
        left = tuple(CardName(card) for card in self.cards if card not in view.face_up)
        return (self.words["LAST_CARDS"](cards=left),) if len(left) <= CARDS_NAMED else ()

    def cards_left(self, spread: Spread) -> int:
        return len(self.cards) - len(spread.played)


def description_of(game: Game[Any]) -> Description:
    if not isinstance(game, FlipGame):
        raise TablehandError(
            worded("{game} is no flip game, so it has no file", game=Term(game.title))
        )
    return game.description
