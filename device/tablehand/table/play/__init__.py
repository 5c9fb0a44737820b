"""A game in play: moves, slips, changes of seats, scores and stories."""
