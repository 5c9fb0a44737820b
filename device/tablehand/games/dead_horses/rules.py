"""Dead Horses as the table sees it."""

from types import MappingProxyType
from typing import TypedDict

from tablehand.games import Card, CardName, Event, Player, Printed, Term, View, Words
from tablehand.games.dead_horses import narration
from tablehand.games.dead_horses.cards import DESCRIPTION, KINDS
from tablehand.games.dead_horses.messages import OPENING, Horses
from tablehand.games.dead_horses.practice import PRACTICE_WORDS
from tablehand.games.dead_horses.teaching import TEACHING, TURN
from tablehand.games.flip.description import Kind
from tablehand.games.flip.effects import Outcome, Spread
from tablehand.games.flip.game import CARDS_NAMED, FlipGame
from tablehand.games.flip.horse_deck import HORSES

_TAKEN_BACK: dict[Words, Words] = {
    Horses.HORSE: Horses.HORSE_BACK,
    Horses.HORSE_AGAIN: Horses.HORSE_BACK,
    Horses.FARMER: Horses.TURN_BACK,
    Horses.WIFE: Horses.TURN_BACK,
    Horses.PASS_LEFT: Horses.PASS_BACK,
    Horses.PASS_RIGHT: Horses.PASS_BACK,
    Horses.FIDDLER_TAKES: Horses.FIDDLER_BACK,
    Horses.FIDDLER_GIVES: Horses.FIDDLER_REPAID,
    Horses.DEATH: Horses.DEATH_BACK,
}


class Board(TypedDict):
    cards_left: int
    fiddler: int
    discarded: int
    horses_hidden: int
    played: list[Card]


class DeadHorses(FlipGame):
    id = "dead-horses"
    title = DESCRIPTION.title
    start_card = "HORSES"
    about = "Gather the biggest herd in the forest."
    age = 5
    minutes = 5
    words = Horses
    opening = OPENING
    turn_story = TURN.text
    teaching = TEACHING
    practice_words = MappingProxyType(PRACTICE_WORDS)
    points = ("horse", "horses")
    house_rules = MappingProxyType({"horse-again": "A horse earns the same player another pick."})
    gain_again_rule = "horse-again"
    cover = ("farmer", "horse", "fiddler")

    def __init__(self) -> None:
        super().__init__(DESCRIPTION)

    def tell(self, who: Player, kind: Kind, outcome: Outcome, after: Spread) -> tuple[Event, ...]:
        count = outcome.moved
        if kind.effect == "gain":
            again = after.gain_again and self.cards_left(after)
            return ((Horses.HORSE_AGAIN if again else Horses.HORSE)(who=who),)
        if kind.effect == "reverse":
            return ((Horses.FARMER if kind.name == "farmer" else Horses.WIFE)(who=who),)
        if outcome.other:
            is_left = kind.effect == "pass-left"
            words, way = (Horses.PASS_LEFT, "left") if is_left else (Horses.PASS_RIGHT, "right")
            return (words(who=who, to=outcome.other, way=way),)
        if outcome.gave_back:
            words = Horses.FIDDLER_GIVES if count else Horses.FIDDLER_GIVES_NONE
        elif kind.effect == "hold":
            words = Horses.FIDDLER_TAKES if count else Horses.FIDDLER_TAKES_NONE
        else:
            words = Horses.DEATH if count else Horses.DEATH_TAKES_NONE
        return (words(who=who, count=count),)

    def board(self, spread: Spread) -> Board:
        fiddler = spread.held[0][1] if spread.held else 0
        return Board(
            cards_left=self.cards_left(spread),
            fiddler=fiddler,
            discarded=spread.discarded,
            horses_hidden=len(HORSES) - sum(spread.scores) - fiddler - spread.discarded,
            played=list(spread.played),
        )

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return narration.narrate(before, after, events)

    def describe_player(self, view: View, seat: int, who: Player) -> tuple[Event, ...]:
        count = view.scores[seat]
        return ((Horses.SCORE if count else Horses.NO_SCORE)(who=who, count=count),)

    def hint(self, view: View) -> tuple[Event, ...]:
        left = tuple(map(CardName, self.face_down(view)))
        if len(left) == 1:
            return (Horses.LAST_CARD(kind=Term(KINDS[left[0]]), card=left[0]),)
        return (Horses.LAST_CARDS(cards=left),) if len(left) <= CARDS_NAMED else ()

    def how_to_move(self, view: View) -> Event:
        return Horses.HOW_TO_MOVE()

    def take_back(self, events: tuple[Event, ...]) -> Event | None:
        words = _TAKEN_BACK.get(events[0].words)
        return words(**events[0].fields) if words else None

    def printed(self) -> Printed:
        from tablehand.games.dead_horses.faces import PRINTED  # only print-deck needs it

        return PRINTED
