"""Dead Horses as a flip game, and the kind of each card."""

from tablehand.games.dead_horses.messages import OPENING
from tablehand.games.flip.description import Description
from tablehand.games.flip.horse_deck import horse_kinds

DESCRIPTION = Description(
    id="dead-horses",
    title="Dead Horses",
    story=OPENING,
    thing=("horse", "horses"),
    kinds=horse_kinds("horse", "death", "ghost"),
)
KINDS = {card: kind.name for kind in DESCRIPTION.kinds for card in kind.cards}
