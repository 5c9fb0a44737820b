"""Colour lights: a ring or a panel that shows the game. docs/playing/colour-lights.md has a key."""
