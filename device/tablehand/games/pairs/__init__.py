"""Pairs: flip two cards, and find each toy its twin."""
