"""The public API for game makers. docs/develop/add-a-game.md explains it."""

from tablehand.games.base import Ask, Game, Refusal, Setup, Standing, Step, View, Way
from tablehand.games.parts import Grid, Guess, Guesses, Part, Pile, Row, Runner, Tile, Track
from tablehand.games.printed import CribColumn, Face, Printed
from tablehand.games.seats import Seats
from tablehand.model.cards import Card
from tablehand.model.events import (
    CardName,
    Event,
    Message,
    Order,
    Player,
    Term,
    Words,
    translatable,
)
from tablehand.model.signals import Cue
from tablehand.model.sounds import BELL, BRASS, FIDDLE, FLUTE, WOOD, Sound, compose, sound_of
from tablehand.model.teaching import Rule, in_force

__all__ = [
    "BELL",
    "BRASS",
    "FIDDLE",
    "FLUTE",
    "WOOD",
    "Ask",
    "Card",
    "CardName",
    "CribColumn",
    "Cue",
    "Event",
    "Face",
    "Game",
    "Grid",
    "Guess",
    "Guesses",
    "Message",
    "Order",
    "Part",
    "Pile",
    "Player",
    "Printed",
    "Refusal",
    "Row",
    "Rule",
    "Runner",
    "Seats",
    "Setup",
    "Sound",
    "Standing",
    "Step",
    "Term",
    "Tile",
    "Track",
    "View",
    "Way",
    "Words",
    "compose",
    "in_force",
    "sound_of",
    "translatable",
]
