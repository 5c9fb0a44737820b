"""Dead Horses as the table sees it."""

from typing import Any

from tablehand.games import CardName, Event, Player, Printed, Term, View
from tablehand.games.dead_horses.messages import Horses
from tablehand.games.dead_horses.teaching import SCENE, TEACHING, TURN
from tablehand.games.flip.description import Description
from tablehand.games.flip.effects import Spread
from tablehand.games.flip.game import FlipGame
from tablehand.games.flip.horse_deck import CORNER, HORSES, horse_kinds

_LEAD_MATTERS = range(4, 16)  # cards left; an early lead means little


class DeadHorses(FlipGame):
    id = "dead-horses"
    title = "Dead Horses"
    start_card = "HORSES"
    about = "Gather the biggest herd in the forest."
    age, minutes, corner = 7, 5, CORNER
    words, opening, turn_story, teaching = Horses, SCENE.text, TURN.text, TEACHING
    points = ("horse", "horses")
    house_rules = {"horse-again": "A horse earns the same player another pick."}
    cover = ("farmer", "horse", "fiddler")

    def __init__(self) -> None:
        kinds = horse_kinds("horse", "death", "ghost")
        super().__init__(Description(self.id, self.title, kinds, SCENE.text, self.points))

    def board(self, spread: Spread) -> dict[str, Any]:
        fiddler = spread.held[0][1] if spread.held else 0
        return {
            "cards_left": self.cards_left(spread),
            "fiddler": fiddler,
            "discarded": spread.discarded,
            "horses_hidden": len(HORSES) - sum(spread.seats.scores) - fiddler - spread.discarded,
            "played": list(spread.played),
        }

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """Notices a horse that takes the lead, levels the finish or is the last one."""
        (news,), left, mover = events, after.board["cards_left"], (before.turn,)
        if news.words is not Horses.GAIN or after.over:
            return events
        was_leading, leads = tuple(self.winners(before)), tuple(self.winners(after))
        if left in _LEAD_MATTERS and leads == mover != was_leading:
            news = news._replace(words=Horses.LEADS)
        elif left < _LEAD_MATTERS[0] and before.turn in leads and leads != mover:
            news = news._replace(words=Horses.NECK_AND_NECK)
        elif not after.board["horses_hidden"]:
            news = news._replace(words=Horses.LAST_HORSE)
        return (news, Horses.ONE_CARD()) if left == 1 else (news,)

    def describe_player(self, view: View, seat: int, who: Player) -> tuple[Event, ...]:
        count = view.scores[seat]
        return ((Horses.SCORE if count else Horses.NO_SCORE)(who=who, count=count),)

    def hint(self, view: View) -> tuple[Event, ...]:
        card, *more = (card for card in self.cards if card not in view.face_up)
        last = Horses.LAST_CARD(kind=Term(self.kinds[card]), card=CardName(card))
        return super().hint(view) if more else (last,)

    def printed(self) -> Printed:
        from tablehand.games.dead_horses.faces import PRINTED  # only print-deck needs it

        return PRINTED
