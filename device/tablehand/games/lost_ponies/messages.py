"""What Lost Ponies says in place of the table's own words for flip games."""

from typing import Any

from tablehand.games import FIDDLE, Cue, compose, sound_of
from tablehand.games.flip.horse_deck import SPREAD
from tablehand.games.flip.messages import GAIN_FLASHES, LOSE_ALL_FLASHES, Flip
from tablehand.games.lost_ponies.teaching import RULES

_THUNDER = compose("thunder", FIDDLE, 0.05, "D3 C3 D3 B2 C3 A2 B2 G2*5", LOSE_ALL_FLASHES)
_CHANGES: dict[str, dict[str, Any]] = {
    "BEGIN": {
        "order": "Everyone, shuffle and spread the 28 horse cards, face down.",
        "story": SPREAD.text,
    },
    "GAIN": {
        "text": "A pony for {who}!",
        "plural": "",
        "cue": sound_of(Cue.HOOFBEATS)._replace(flashes=GAIN_FLASHES),
        "also": (
            "Nice, {who}!",
            "Whoa, {who}!",
            "One for {who}!",
            "Bravo, {who}!",
            "{who} finds one!",
        ),
    },
    "LOSE_ALL": {
        "text": "Thunder scares {who}'s pony.",
        "plural": "Thunder scares {who}'s {count:words} ponies.",
        "cue": _THUNDER,
        "story": RULES["thunder"].text,
    },
    "LOSE_ALL_NONE": {"text": "Only a rumble!", "cue": _THUNDER},
    "HOLD": {
        "text": "{who}, your pony follows the fiddler.",
        "plural": "{who}, your {count:words} ponies follow the fiddler.",
        "story": RULES["fiddler"].text,
    },
    "HOLD_NONE": {"text": "Just a tune!"},
    "GIVE": {
        "text": "The fiddler brings {who} a pony!",
        "plural": "The fiddler brings {who} {count:words} ponies!",
    },
    "GIVE_NONE": {"text": "Just a tune!"},
    "PASS_LEFT": {"text": "All pass left! {who} gives to {to}."},
    "PASS_RIGHT": {"text": "All pass right! {who} gives to {to}."},
}
MESSAGES = {name: Flip[name].message._replace(**changes) for name, changes in _CHANGES.items()}
