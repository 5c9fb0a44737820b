"""Back, a reload and a lost network lose nothing that was typed, and always show a page."""

from playwright.sync_api import expect

from tests.browser import PHONE, open_page
from tests.web.browsing.test_maker import press


def test_a_draft_survives_a_lost_network_back_and_a_reload(browser, table):
    page = open_page(browser, table, PHONE, reduced_motion="reduce")
    page.goto("/maker")
    press(page, "Start from nothing", "link")
    page.get_by_label("Title").fill("Egg Hunt")
    page.get_by_label("Name", exact=True).fill("egg")
    press(page, "Add a kind of card")
    page.get_by_label("Name", exact=True).nth(1).fill("crow")
    page.context.set_offline(True)
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Your game stays on this phone")
    page.context.set_offline(False)
    for leave_and_return in (page.reload, lambda: (page.go_back(), page.go_forward())):
        leave_and_return()
        expect(page.get_by_label("Name", exact=True).nth(1)).to_have_value("crow")
        expect(page.get_by_label("Title")).to_have_value("Egg Hunt")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Egg Hunt is on the shelf.")
    press(page, "Start from nothing", "link")
    expect(page.get_by_label("Title")).to_have_value("")


def test_back_after_a_question_or_a_mistake_shows_a_page(browser, table):
    page = open_page(browser, table, PHONE, reduced_motion="reduce")
    page.goto("/people")
    page.get_by_label("Or add a whole class").fill("Zelda\nzelda")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("already")
    page.goto("/how")
    page.go_back()
    expect(page.get_by_label("Or add a whole class")).to_have_value("Zelda\nzelda")
    page.get_by_label("Or add a whole class").fill("Zelda")
    press(page, "Save")
    press(page, "Erase people or games", "link")
    page.get_by_label("Name").select_option("Zelda")
    press(page, "Erase this person")
    press(page, "Yes, erase")
    expect(page.get_by_role("status")).to_have_text("It is erased from this box.")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Erase people or games")
    assert "Zelda" not in page.content()
