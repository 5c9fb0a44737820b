"""Saving and loading the table as it stands now."""
