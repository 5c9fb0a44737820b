"""Changing and erasing the people who play."""
