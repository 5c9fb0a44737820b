"""`make screenshots`: the manual's pictures of the colour lights, from their real frames."""

from dataclasses import replace
from pathlib import Path

from msgspec.structs import replace as with_fields
from PIL import Image, ImageDraw, ImageFont

from tablehand.table.public import Device, PartHealth
from tablehand_web.board import lights
from tests.rounds import DEAL, HORSES_WON_BY_OWL, update_after

DOCS = Path(__file__).parents[1] / "docs/pictures"
UNIT, SMOOTHING = 5, 3  # drawn large, and then shrunk
WIDTH, HEIGHT = 220 * UNIT, 128 * UNIT
HERDS = "HORSES FOX OWL BEAR FROG GO 2H 3H 4H 5H 6H 7H 8H 2S 9H 2D"
PRAIRIE = f"PRAIRIE FOX OWL BEAR GO {DEAL} AS 10C 5H 7S 2C 6H 8S"
STILL = -1


def with_fault(update):
    device = Device((PartHealth(False, "unplugged"),))
    return replace(update, state=with_fields(update.state, device=device))


GAMES = [
    ("Dead Horses: Bear's turn, then Frog's", update_after(HERDS), STILL),
    ("Prairie Rescue: Owl's turn; Fox has a friend", update_after(PRAIRIE), STILL),
]
SIGNALS = [
    ("Three have sat down", update_after("HORSES FOX OWL BEAR"), STILL),
    ("Dealing", update_after(f"PRAIRIE FOX OWL GO {' '.join(DEAL.split()[:19])}"), STILL),
    *GAMES,
    ("Six players, counterclockwise", update_after(f"{HERDS} KD KD QD QD KH"), STILL),
    ("The herds travel", update_after(f"{HERDS} JH"), 6),
    ("Death comes to Bear", update_after(f"{HERDS} 3S"), 1),
    ("Fox rescues a friend", update_after(f"PRAIRIE FOX OWL GO {DEAL} AS"), 1),
    ("Owl has won", update_after(HORSES_WON_BY_OWL), STILL),
    ("Refused", update_after(f"{HERDS} AS"), 0),
    ("A question waits", update_after(f"{HERDS} HORSES"), STILL),
    ("The reader has a fault", with_fault(update_after(HERDS)), STILL),
]


def draw_sheet(scenes, columns, name):
    sheet = Image.new("RGB", (WIDTH * columns, HEIGHT * len(scenes) // columns), "#15120f")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(10 * UNIT)
    for number, (caption, update, frame) in enumerate(scenes):
        left, top = number % columns * WIDTH, number // columns * HEIGHT
        pen.text((left + WIDTH / 2, top + 114 * UNIT), caption, "#fffaf0", font, "mm")
        for side, (shape, frames) in enumerate(lights.films(update).items()):
            pixels = zip(lights.places(update, shape), frames[frame][0], strict=True)
            for (x, y, radius), colour in pixels:
                middle = (left + (10 + 100 * side + x) * UNIT, top + (6 + y) * UNIT)
                pen.circle(middle, radius * UNIT, colour, "#3a342e", 2)
    sheet.reduce(SMOOTHING).save(DOCS / f"{name}.png", optimize=True)


draw_sheet(GAMES, 2, "lights")
draw_sheet(SIGNALS, 3, "light-signals")
