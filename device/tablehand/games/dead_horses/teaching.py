"""The rules of Dead Horses, for the page, the crib and the voice."""

from tablehand.games import Order, Rule
from tablehand.games.flip.horse_deck import SET_UP, SPREAD

SCENE = Rule(
    "farmer",
    "The scene",
    "You are travellers, sheltering from a storm in a farmer's barn. By morning the family has "
    "gone, and left a note on the door. A tree has broken the stable gates! Hoofprints lead east, "
    "into the forest. Only whoever brings back the most horses gets the reward.",
)

TURN = Rule(
    "card",
    "The oldest starts, then clockwise",
    Order(
        "On your turn, flip one card and tap it. Any card but a horse goes on the discard "
        "pile. To hear something again, tap GO."
    ),
)
HORSE = Rule("horse", "Horse", Order("A horse! Keep it in front of you."), "red 2–9")
ANOTHER_PICK = Rule(
    "horse",
    "Another pick",
    "After a horse, it is still your turn.",
    needs=frozenset({"horse-again"}),
)
FARMER = Rule(
    "farmer",
    "Farmer, wife",
    "Meet the farmer or his wife, and play goes round the other way.",
    "king, queen of hearts",
)
SONS = Rule(
    "older-son",
    "Sons",
    "Everyone passes their whole herd: right for the older son, left for the younger.",
    "older: jack of hearts; younger: diamonds",
)
FIDDLER = Rule(
    "fiddler",
    "Fiddler",
    "Your horses follow his tune. Whoever meets him next gets them all.",
    "black jacks",
)
DEATH = Rule(
    "death",
    "Death",
    "Death leads your horses to the discard pile. But you stay in.",
    "2–7 of spades",
)
END = Rule(
    "trophy",
    "After the last card",
    "The biggest herd wins. Equal herds share the win. With no horses at all, nobody wins.",
)

TEACHING = (SET_UP, SPREAD, TURN, HORSE, ANOTHER_PICK, FARMER, SONS, FIDDLER, DEATH, END)
