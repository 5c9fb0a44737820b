"""Crack the Safe: work out together the code that only the box has seen."""
