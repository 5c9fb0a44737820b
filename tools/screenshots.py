"""`make screenshots`: the README's pictures, from a real table in a real browser."""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.browser import TV, caught_up, chromium, open_page
from tests.fakes.serial_line import SerialLine
from tests.running import Table, import_deck, serial_spec
from tests.web.reading import save_settings

DOCS = Path(__file__).parents[1] / "docs/pictures"
DEAL = """
    9C 4D 7S 2H 10D 5C 8H 3S
    6H 2C AS 9D 4S 7H 10C 5D
    3D 8S 6C 10H 2D AH 4C 9S
    7C AD 5H 3C 8D 6S 2S 10S
    4H 9H 7D 5S AC 3H 8C 6D
"""
SCENES = {
    "shelf": "",
    "dead-horses": "HORSES FOX OWL BEAR FROG DUCK GO 2H 3H 4H 5H 6H 7H 8H JS 2D 3D 4D 2S 5D",
    "prairie-rescue": f"HORSES GO PRAIRIE FOX OWL BEAR GO {DEAL} "
    "9C 9S 5S 4D 4C 3C 2C AH 10H 8S 2D 6C 3D 8D AS",
}

with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
    import_deck(scratch)
    with (
        closing(SerialLine(Path(scratch, "reader"))) as line,
        Table(scratch, "--reader", serial_spec(line)) as table,
    ):
        table.wait_for_reader()
        save_settings(table, story=[], volume=80)
        page = open_page(browser, table, TV, reduced_motion="reduce")
        for name, taps in SCENES.items():
            if taps:
                table.tap(taps)
            caught_up(page, table)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.resize((1280, 720), Image.LANCZOS).save(DOCS / f"{name}.png", optimize=True)
