"""Lost Ponies: a flip game with some sentences of its own."""

from tablehand.games import Rule
from tablehand.games.flip.described import DescribedGame
from tablehand.games.flip.description import Description, Kind
from tablehand.games.flip.horse_deck import CORNER, SET_UP, SPREAD, horse_kinds
from tablehand.games.lost_ponies.messages import MESSAGES
from tablehand.games.lost_ponies.teaching import RULES

_DESCRIPTION = Description(
    id="lost-ponies",
    title="Lost Ponies",
    story=(
        "Somebody left the gate open, and sixteen ponies trotted off to play in the forest. "
        "Who can find the most before supper?"
    ),
    thing=("pony", "ponies"),
    kinds=horse_kinds("pony", "thunder", "thunder"),
)


class LostPonies(DescribedGame):
    about = "Find the most ponies. Nobody gets hurt."
    age, corner = 4, CORNER
    shelf_place = 5
    messages = MESSAGES

    def __init__(self) -> None:
        super().__init__(_DESCRIPTION)
        self.teaching = (SET_UP, SPREAD, *self.teaching[1:])

    def rule_for(self, kind: Kind) -> Rule:
        return RULES[kind.name]
