"""The pages pass axe-core's checks: contrast, labels, headings and the like."""

import re

import pytest

from tests.browser import PHONE, TV, caught_up, open_page, violations
from tests.rounds import DEAL
from tests.web.browsing.pages import other_pages
from tests.web.reading import TWO, rename, save_settings


def test_axe_finds_nothing_in_either_game_or_in_the_settings(browser, table):
    page = open_page(browser, table, PHONE, reduced_motion="reduce")
    for taps in (f"{TWO} 2H JH", f"HORSES GO PRAIRIE FOX GO {DEAL} 2S"):
        table.tap(taps)
        caught_up(page, table)
        assert violations(page) == [], taps
    page.goto("/settings")
    assert violations(page) == []


@pytest.mark.sweep
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_any_phase_or_page(browser, table, scheme):
    screen = PHONE if scheme == "dark" else TV
    page = open_page(browser, table, screen, color_scheme=scheme, reduced_motion="reduce")

    def check(where):
        assert violations(page) == [], where

    dusk = "2S 6S " * 5
    save_settings(table, rule="friends-call")
    rename(table, "KS", name="Ada")
    for taps in (
        *("7H", "HORSES FOX OWL BEAR", "GO 2H OWL OWL OWL JH", "3H 4H OOPS OOPS 5H", "HORSES"),
        *("GO", "PRAIRIE FOX", "GO 2S AS", DEAL, "2S", "OOPS " + dusk, "GO GO GO AS", "PRAIRIE GO"),
    ):
        table.tap(taps)
        caught_up(page, table)
        page.evaluate("document.querySelector('details')?.setAttribute('open', '')")
        check(taps)
    paths = other_pages(table)
    table.form("/deck/enrol", what="all")
    table.request("/api/taps", {"uid": "01020304"})
    caught_up(page, table)
    check("enrolling")
    table.form("/play", stop__enrolling="now")
    revision = f"revision={table.state()['revision']}"
    for path in (*paths, "/missing"):
        status = page.goto(re.sub(r"revision=\d+", revision, path)).status
        assert status == (404 if path == "/missing" else 200), path
        check(path)
    page.context.clear_cookies()
    for path in ("/", "/join", "/join/tap"):
        page.goto(path)
        check(path)
