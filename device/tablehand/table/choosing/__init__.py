"""Before a game: the shelf, and who plays."""
