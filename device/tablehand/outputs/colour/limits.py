"""Keeps every frame within what the Pi's supply, and a child's eyes, can take."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence

from tablehand.outputs.colour.sight import Colour
from tablehand.outputs.lights.rhythms import FLASH_WINDOW, FLASHES

Pixels = list[tuple[int, int, int]]  # as they go to the LEDs, each part from 0 to 255

MOST_MILLIAMPS = 400
FULL_COLOUR, DARK_PIXEL = 20, 1  # milliamps, for one of a pixel's three LEDs, and for its chip


def for_leds(picture: Sequence[Colour], brightness: int) -> Pixels:
    """The picture at this percentage, or dimmer if that would draw too much."""
    spare = (MOST_MILLIAMPS - DARK_PIXEL * len(picture)) / FULL_COLOUR
    top = 255 * min(brightness / 100, spare / max(sum(map(sum, picture)), 1))
    return [(int(red * top), int(green * top), int(blue * top)) for red, green, blue in picture]


class FlashGuard:
    """Lets no pixel light up too often, however fast people tap. It may always get darker."""

    def __init__(self) -> None:
        self._shown: dict[int, tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
        self._rises: dict[int, deque[float]] = defaultdict(
            lambda: deque([-math.inf] * FLASHES, maxlen=FLASHES)
        )

    def allow(self, wanted: Pixels, now: float) -> tuple[Pixels, float]:
        """What may be shown now, and when a pixel that was held back may follow."""
        due = math.inf
        for at, pixel in enumerate(wanted):
            old, allowed_at = self._shown[at], self._rises[at][0] + FLASH_WINDOW
            no_brighter = min(pixel[0], old[0]), min(pixel[1], old[1]), min(pixel[2], old[2])
            if pixel != no_brighter and now < allowed_at:
                pixel, due = no_brighter, min(due, allowed_at)
            elif pixel != no_brighter:
                self._rises[at].append(now)
            self._shown[at] = pixel
        return [self._shown[at] for at in range(len(wanted))], due
