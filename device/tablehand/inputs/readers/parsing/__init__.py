"""Turns what readers send into UIDs."""
