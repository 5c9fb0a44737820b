"""Trying out the box's parts from the page: speakers, lights, buttons and doctor's checks."""
