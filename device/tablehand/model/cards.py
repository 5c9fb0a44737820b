"""The cards. A card is its short upper-case name, such as `10H` or `GO`."""

import re

from tablehand.model.errors import TablehandError, quoted
from tablehand.model.typed import plain
from tablehand.model.wording import worded

Card = str

GO, OOPS, PRAIRIE, HORSES, GOODNIGHT = CONTROLS = ("GO", "OOPS", "PRAIRIE", "HORSES", "GOODNIGHT")
GAMES = "GAMES"  # an optional 58th card, which goes along the shelf of games
ALL_CONTROLS = (*CONTROLS, GAMES)
ANIMALS = {"KS": "Fox", "QS": "Owl", "KC": "Bear", "QC": "Frog", "KD": "Duck", "QD": "Mouse"}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANKS = {
    "A": "ace",
    **{str(value): word for value, word in enumerate(_NUMBERS, start=2)},
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
CARDS: tuple[Card, ...] = (*CONTROLS, *(rank + suit for suit in SUITS for rank in RANKS))
ALL_CARDS = (*CARDS, GAMES)

_SUIT_SIGNS = {"S": "♠♤", "H": "♥♡", "D": "♦♢", "C": "♣♧"}
_SPELLINGS = {
    **{control: control for control in ALL_CONTROLS},
    **{animal.upper(): token for token, animal in ANIMALS.items()},
    **{
        spelling.upper(): rank + suit
        for rank, rank_word in RANKS.items()
        for suit, suit_word in SUITS.items()
        for left in (rank, rank_word, "T" if rank == "10" else rank)
        for right in (suit, suit_word, suit_word[:-1], *_SUIT_SIGNS[suit])
        for spelling in (left + right, f"{left}of{right}")
    },
    **{sign + rank: rank + suit for rank in RANKS for suit in SUITS for sign in _SUIT_SIGNS[suit]},
}
_DECORATION = re.compile(r"[\s_\-\ufe0e\ufe0f]")


def find_card(text: str) -> Card | None:
    """The card meant by `10h`, `Ace of Spades`, `K♥` or `fox`, if any."""
    return _SPELLINGS.get(text) or _SPELLINGS.get(_DECORATION.sub("", plain(text)).upper())


def parse_card(text: str) -> Card:
    if card := find_card(text):
        return card
    raise TablehandError(
        worded("unknown card {text}; cards are named like 7H, AS, FOX or GO", text=quoted(text))
    )


def card_title(card: Card, as_animal: bool = True) -> str:
    """What a person calls the card: `seven of hearts`, `Fox, the king of spades`, `GO`."""
    if card in ALL_CONTROLS:
        return card
    title = f"{RANKS[card[:-1]]} of {SUITS[card[-1]]}"
    return f"{ANIMALS[card]}, the {title}" if as_animal and card in ANIMALS else title


def card_phrase(card: Card, as_animal: bool = True) -> str:
    """The card within a sentence: `the seven of hearts`, `the GO card`."""
    title = card_title(card, as_animal)
    if as_animal and card in ANIMALS:
        return title
    return f"the {title} card" if card in ALL_CONTROLS else f"the {title}"
