"""A flip game as plain data. `formats/gamefile.py` makes one from a file, and checks it."""

from typing import Literal, get_args

from msgspec import Struct

from tablehand.model.cards import ANIMALS, RANKS, Card
from tablehand.model.events import translatable

Effect = Literal[
    "gain",
    "lose",
    "lose-all",
    "reverse",
    "pass-left",
    "pass-right",
    "hold",
    "skip",
    "again",
    "steal",
]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
WITH_AMOUNT: tuple[Effect, ...] = ("gain", "lose", "steal")
# The 46 cards that are no animal and no control, in the order in which free ones are allotted.
USABLE_CARDS = tuple(rank + suit for suit in "HDSC" for rank in RANKS if rank + suit not in ANIMALS)
NOBODY_WINS = translatable("Nobody can win this game, because no card raises a score.")
_SECONDS_A_FLIP = 10


class Kind(Struct, frozen=True, omit_defaults=True):
    """Cards that all do the same. The table supplies a picture or a sentence that is left empty."""

    name: str
    cards: tuple[Card, ...]
    effect: Effect
    amount: int = 1
    picture: str = ""
    say: str = ""


class Description(Struct, frozen=True, omit_defaults=True):
    """It is stored as it stands, so a change that old rows do not fit needs a migration."""

    id: str
    title: str
    kinds: tuple[Kind, ...]
    story: str = ""
    thing: tuple[str, str] | None = None  # what is collected: one, and several

    def __post_init__(self) -> None:
        """Makes a stored row that no game could have written count as damage."""
        cards, is_filled = self.cards, self.kinds and all(kind.cards for kind in self.kinds)
        if not (self.title and is_filled and len(cards) == len({*cards} & {*USABLE_CARDS})):
            raise ValueError("it is no whole flip game")

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for kind in self.kinds for card in kind.cards)

    @property
    def texts(self) -> tuple[str, ...]:
        """All that its maker typed."""
        of_kinds = (text for kind in self.kinds for text in (kind.name, kind.say))
        return (self.title, self.story, *(self.thing or ()), *of_kinds)

    @property
    def minutes(self) -> int:
        return max(round(len(self.cards) * _SECONDS_A_FLIP / 60), 1)

    @property
    def can_be_won(self) -> bool:
        """A winner needs a score. If any card gains, it may come last, and then someone has one."""
        return any(kind.effect == "gain" for kind in self.kinds)
