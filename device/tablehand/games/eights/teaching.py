"""The rules of Crazy Eights, for the page, the crib and the voice."""

from tablehand.games import Rule

SET_UP = Rule(
    "card",
    "Deal five each, or seven for two",
    "Use all 52 cards, your animals too. Deal without tapping, and keep your hand secret. "
    "The rest lie face down, to draw from.",
)
TURN = Rule(
    "eights-hearts",
    "Match the top card",
    "On your turn, tap a card of the same suit or rank, or any eight, and lay it on top. "
    "Or tap GO, and draw one.",
)
EIGHT = Rule(
    "eights-eight",
    "Eight",
    "After an eight, tap any card face down, and keep it. Its suit is the new suit. "
    "GO keeps the eight's own.",
)
QUEEN = Rule("eights-queen", "Queen", "A queen skips the next player.")
ACE = Rule("eights-ace", "Ace", "An ace turns play round. Two players still take turns.")
TWO = Rule("eights-two", "Two", "After a two, the next player draws two and is skipped.")
END = Rule(
    "trophy",
    "No cards left",
    "Play your last card, and you win. The table counts the hands, and calls the last card.",
)

RESHUFFLE = Rule(
    "card", "An empty draw pile", "Shuffle all discards but the top one into a new draw pile."
)

TEACHING = (SET_UP, TURN, EIGHT, QUEEN, ACE, TWO, RESHUFFLE, END)
