"""Every phase and page at every shape. With SHOTS=FOLDER, each is saved as a picture."""

import os
from pathlib import Path

import pytest

from tests.browser import PHONE, caught_up, open_page, settled
from tests.rounds import DEAL, HORSES_WON_BY_OWL, LANGUAGES, PRAIRIE_WON_BY_FOX
from tests.running import Table, import_deck, serial_spec
from tests.sweeps import sweep
from tests.web.browsing.pages import other_pages
from tests.web.reading import rename, save_settings

SHAPES = (
    *((320, 568), (360, 640), (390, 844), (768, 1024)),
    *((568, 320), (640, 360), (740, 360), (800, 360)),
    *((960, 540), (1024, 768), (1920, 1080), (3840, 2160)),
)
# The narrowest screen, the lowest one, and a TV.
FEW_SHAPES = (320, 568), (568, 320), (1920, 1080)
NAMES = {
    "KS": "Maximilian",
    "QS": "Grandmother Winifred",
    "KC": "Wilhelmina",
    "QC": "Mohammed",
    "KD": "Anna-Magdalena",
    "QD": "Bo",
}
NEEDED = "h1, #said, .player .score, .player .name, .control, .box, .token, .cell, .side .back"
FAULTS = Path(__file__).with_name("layout.js").read_text()
DUSK = "2S 6S " * 5
EVENINGS = {
    "two herds": ["7H", "HORSES", "FOX OWL", "GO", "2H 3H JH", "HORSES", "GO"],
    "six herds": [
        f"HORSES {' '.join(NAMES)}",
        *(
            "GO",
            "2H 3H 4H 5H 6H 7H JH",
            "QD QD QD 8H 2S",
            "9H 2D OOPS OOPS 3D",
            "OOPS HORSES",
            "GO",
        ),
    ],
    "one searcher": [
        "PRAIRIE FOX",
        "GO",
        DEAL,
        "2S",
        f"OOPS {DUSK}",
        "GO GO GO",
        "AS",
        "PRAIRIE GO",
    ],
    "four searchers": [
        *(
            "PRAIRIE KS QS KC QC",
            "GO 2S AS",
            DEAL,
            "2S 2S GO AS AS GO",
            "QC QC QC",
            "PRAIRIE",
            "GO",
        ),
    ],
}


def faults_at_each_shape(page, label, needed=None, shapes=SHAPES):
    found = []
    settled(page)
    for width, height in shapes:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{label} at {width}×{height}: {one}" for one in page.evaluate(FAULTS, needed)]
        if (folder := os.environ.get("SHOTS")) and width < 2000:
            page.screenshot(path=Path(folder, f"{label.replace('/', '_')} {width}.png"))
    return found


def needed_in_view(asking, cards):
    needed = NEEDED.removesuffix(", .side .back") if asking else NEEDED
    # A table with no reader also offers its set-up, and on a small phone the shelf then scrolls.
    return needed.replace(".box", ".box:nth-child(-n+3)") if cards == "practice" else needed


def with_names(table):
    for token, name in NAMES.items():
        assert rename(table, token, name=name).status == 303
    save_settings(table, rule="friends-call")


@pytest.mark.parametrize(
    ("evening", "cards", "shapes"),
    [
        pytest.param("six herds", "practice", FEW_SHAPES, id="six herds, few shapes"),
        pytest.param("four searchers", "real", FEW_SHAPES, id="four searchers, few shapes"),
        *(
            sweep(evening, cards, SHAPES, id=f"{evening}, {cards}")
            for evening in EVENINGS
            for cards in ("real", "practice")
        ),
    ],
)
def test_every_phase_fits_every_shape(browser, data, line, evening, cards, shapes):
    if cards == "real":
        import_deck(data)
    with Table(data, reader=serial_spec(line) if cards == "real" else "none") as table:
        with_names(table)
        page, found = open_page(browser, table, reduced_motion="reduce"), []
        for number, taps in enumerate(EVENINGS[evening]):
            asking = table.tap(taps)["question"]
            caught_up(page, table)
            needed = needed_in_view(asking, cards)
            found += faults_at_each_shape(page, f"{evening} {cards} {number}", needed, shapes)
        assert not found + page.errors, "\n".join(found + page.errors)


@pytest.mark.parametrize(
    "shapes", [pytest.param(FEW_SHAPES[:1], id="narrowest"), sweep(SHAPES, id="all")]
)
def test_enrolment_and_every_other_page_fit_every_shape(browser, table, shapes):
    with_names(table)
    table.tap(f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} HORSES FOX OWL GO 2H")
    table.request("/api/deck", "7H,04:A1:B2:C3")
    page, found = open_page(browser, table, reduced_motion="reduce"), []
    for path in other_pages(table):
        assert page.goto(path).status == 200
        found += faults_at_each_shape(page, path, shapes=shapes)
    table.form("/deck/enrol", what="all")
    page.goto("/")
    found += faults_at_each_shape(page, "enrolling", "h1, #said, .control, .large", shapes)
    assert not found, "\n".join(found)


@pytest.mark.sweep
@pytest.mark.parametrize("cards", ["real", "practice"])
@pytest.mark.parametrize("code", LANGUAGES.codes[1:])
def test_every_language_fits_a_phone_both_ways_and_a_tv(browser, data, line, code, cards):
    shapes = (360, 640), (640, 360), (1920, 1080)
    if cards == "real":
        import_deck(data)
    reader = serial_spec(line) if cards == "real" else "none"
    with Table(data, "--language", code, reader=reader) as table:
        save_settings(table, rule="friends-call")
        page, found = open_page(browser, table, reduced_motion="reduce"), []
        for number, taps in enumerate(taps for evening in EVENINGS.values() for taps in evening):
            asking = table.tap(taps)["question"]
            caught_up(page, table)
            needed = needed_in_view(asking, cards)
            found += faults_at_each_shape(page, f"{code} {cards} {number}", needed, shapes)
        with_names(table)
        table.tap("HORSES FOX OWL GO 2H")
        for path in other_pages(table) if cards == "real" else ():
            assert page.goto(path).status == 200
            found += faults_at_each_shape(page, f"{code} {path}", shapes=shapes[:2])
        table.form("/deck/enrol", what="all")
        page.goto("/")
        found += faults_at_each_shape(page, f"{code} enrolling", "h1, #said, .control", shapes)
        assert not found + page.errors, "\n".join(found + page.errors)


def test_a_tv_is_filled_by_history_and_how_to_play(browser, table):
    table.tap(f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX}")
    page = open_page(browser, table, (3840, 2160))
    for path in ("/history", "/how/prairie-rescue"):
        page.goto(path)
        boxes = [panel.bounding_box() for panel in page.locator(".panel").all()]
        assert max(box["x"] + box["width"] for box in boxes) - boxes[0]["x"] > 0.6 * 3840


def in_view(page, selector):
    """What is wrong on a small phone, where all of `selector` must be seen without scrolling."""
    return faults_at_each_shape(page, selector, selector, [PHONE])


def test_a_small_phone_shows_every_flip_on_offer_and_reads_each_move(browser, table):
    with_names(table)
    table.tap("HORSES KS QS KC GO 2H 3H 4H 6H 2S JH KH OOPS OOPS OOPS OOPS 5H")
    page = open_page(browser, table, PHONE, reduced_motion="reduce")
    assert page.locator(".redo button").count() == 4
    found = in_view(page, ".redo li, .control")
    table.tap("OOPS")
    caught_up(page, table)
    undo = page.locator("#card-OOPS").bounding_box()
    page.goto("/moves")
    if max(move.bounding_box()["height"] for move in page.locator(".move").all()) > 70:
        found.append("a move is squeezed")
    back = page.get_by_role("link", name="Back to the table")
    back.evaluate("link => link.scrollIntoView()")
    if (box := back.bounding_box())["y"] + box["height"] > undo["y"]:
        found.append("the way back lies where Undo will be")
    assert not found


@pytest.mark.parametrize("code", ["en", "fr"])
def test_a_small_phone_shows_every_way_to_play_and_every_friend(browser, table, code):
    with_names(table)
    table.form("/language", language=code)
    table.tap("PRAIRIE KS QS KC QC")
    table.form("/play", way="prairie-rescue:detective")
    page = open_page(browser, table, PHONE, reduced_motion="reduce")
    found = in_view(page, ".way, .control")
    for taps in (f"GO {DEAL} 2S", "5D"):
        table.tap(taps)
        caught_up(page, table)
        found += in_view(page, ".friends li, .player, .control")
    assert not found


def test_a_list_on_the_board_stays_where_it_was_scrolled_to(browser, table):
    table.tap("PRAIRIE")
    page = open_page(browser, table, PHONE)
    page.locator(".side").evaluate("side => side.scrollTop = 40")
    table.tap("FOX")
    caught_up(page, table)
    assert page.locator(".side").evaluate("side => side.scrollTop") == 40
