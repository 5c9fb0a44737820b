"""Lost Ponies: a flip game with some sentences of its own."""

from types import MappingProxyType

from tablehand.games import Event, Rule, View
from tablehand.games import translatable as _
from tablehand.games.flip.described import DescribedGame
from tablehand.games.flip.description import Description, Kind
from tablehand.games.flip.horse_deck import HORSES, horse_kinds
from tablehand.games.lost_ponies.messages import MESSAGES
from tablehand.games.lost_ponies.teaching import RULES, SET_UP, THUNDER_ON_SCREEN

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

_WORDINGS = [name for name in MESSAGES if name.startswith("GAIN")]


class LostPonies(DescribedGame):
    about = _("Find the most ponies. Nobody gets hurt.")
    age = 4
    shelf_place = 50
    set_up = SET_UP
    messages = MappingProxyType(MESSAGES)

    def __init__(self) -> None:
        super().__init__(_DESCRIPTION)
        self.practice_words = {**self.practice_words, RULES["thunder"].text: THUNDER_ON_SCREEN}

    def rule_for(self, kind: Kind) -> Rule:
        return RULES[kind.name]

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """The wordings for a pony take turns, so that none comes more than three times."""
        if events[0].words.name != "GAIN":
            return events
        wording = _WORDINGS[len(before.face_up.intersection(HORSES)) % len(_WORDINGS)]
        return (events[0]._replace(words=self.words[wording]),)
