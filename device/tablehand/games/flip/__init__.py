"""Flip games: spread the cards, flip one a turn, do what it says, and the most things win."""
