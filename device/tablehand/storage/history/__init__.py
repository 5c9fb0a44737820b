"""Finished games: recording them, listing them and playing them again."""
