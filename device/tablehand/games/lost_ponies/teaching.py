"""The rules of Lost Ponies, for the page, the printed cards and the voice."""

from tablehand.games import Order, Rule

_TURN_ROUND = "Turn around! Play now goes the other way."
# By the name of the kind.
RULES = {
    "pony": Rule("horse", "Pony", Order("A pony! Keep it in front of you."), "red 2–9"),
    "thunder": Rule(
        "flip-thunder",
        "Thunder",
        "Thunder scares your ponies home to their warm stable.",
        "2–7 of spades",
    ),
    "farmer": Rule("farmer", "Farmer", _TURN_ROUND, "king of hearts"),
    "wife": Rule("wife", "Farmer's wife", _TURN_ROUND, "queen of hearts"),
    "older son": Rule(
        "older-son", "Older son", "All ponies move one seat to the right.", "jack of hearts"
    ),
    "younger son": Rule(
        "younger-son",
        "Younger son",
        "All ponies move one seat to the left.",
        "jack of diamonds",
    ),
    "fiddler": Rule(
        "fiddler",
        "Fiddler",
        "Ponies follow his tune. Whoever meets him next gets them all.",
        "black jacks",
    ),
}
