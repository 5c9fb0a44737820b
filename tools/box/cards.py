"""The deck and the games that the box is given."""

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
CARDS = (
    *(rank + suit for suit in "SHDC" for rank in RANKS),
    *("GO", "OOPS", "PRAIRIE", "HORSES", "GOODNIGHT"),
)
UIDS = {card: f"04:A1:B2:C3:D4:{number:02X}:80" for number, card in enumerate(CARDS)}
DECK_FILE = "card,uid\n" + "".join(f"{card},{uid}\n" for card, uid in UIDS.items())
# The second player wins.
HORSES_GAME = """HORSES KS QS GO
    2S 3S 4S 5S 6S 7S JS JC JH JD KH 2H QH 3H
    4H 5H 6H 7H 8H 9H 2D 3D 4D 5D 6D 7D 8D 9D"""
UNFINISHED_GAME = "HORSES KS QS GO 2H 3H JS"
