"""Finds the readers that are plugged in, and decides which of them to run."""
