"""The public API for game makers. docs/add-a-game.md explains it."""

from tablehand.games.base import Ask, Game, Refusal, Setup, SoloOffer, Step, View, Way
from tablehand.games.parts import Grid, Guess, Guesses, Part, Pile, Row, Runner, Tile, Track
from tablehand.games.printed import CribColumn, Face, Printed
from tablehand.model.cards import Card
from tablehand.model.events import CardName, Event, Message, Player, Term, Words, translatable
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
    "Part",
    "Pile",
    "Player",
    "Printed",
    "Refusal",
    "Row",
    "Rule",
    "Runner",
    "Setup",
    "SoloOffer",
    "Sound",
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
