"""The colour lights as a screen shows them."""

import math

import msgspec
from msgspec.structs import replace

from tablehand.outputs.colour.picture import film
from tablehand.outputs.colour.shapes import SIDE, size_of
from tablehand.outputs.colour.sight import Colour
from tablehand.table.public import Update

SHAPES = ("ring", "panel")
Film = list[tuple[list[str], float]]  # each frame's colours, and its seconds; 0 for the last


def films(update: Update) -> dict[str, Film]:
    return {
        shape: [
            ([*map(on_screen, pixels)], 0 if seconds == math.inf else seconds)
            for pixels, seconds in film(update, replace(update.settings.lights, shape=shape))
        ]
        for shape in SHAPES
    }


def message(update: Update) -> bytes:
    return msgspec.json.encode({"number": update.number, "films": films(update)})


def places(update: Update, shape: str) -> list[tuple[float, float, float]]:
    """The middle and the radius of each pixel, in a square of 100. A ring begins at its top."""
    size = size_of(replace(update.settings.lights, shape=shape))
    if shape == "panel":
        return [(8 + 12 * (at % SIDE), 8 + 12 * (at // SIDE), 4.8) for at in range(size)]
    angles = (2 * math.pi * at / size for at in range(size))
    radius = round(min(110 / size, 6), 1)
    return [
        (round(50 + 42 * math.sin(a), 1), round(50 - 42 * math.cos(a), 1), radius) for a in angles
    ]


def on_screen(colour: Colour) -> str:
    """An LED's light grows in step with its number, and a screen's does not."""
    return "#" + "".join(f"{round(255 * part ** (1 / 2.2)):02x}" for part in colour)
