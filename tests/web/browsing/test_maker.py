"""Makes a game in a real browser on a small phone, from the empty form to its first winner."""

from playwright.sync_api import expect

from tests.browser import PHONE, caught_up, open_page, settled, violations

KINDS = [
    ("acorn", "5", "You get more", "acorn", "An acorn for {who}!"),
    ("crow", "1", "Everyone passes left", "crow", ""),
    ("squirrel", "1", "Take from whoever has most", "fox", "Snatch!"),
    ("wind", "1", "Play turns round", "rain", ""),
]


def press(page, name, role="button"):
    settled(page)
    page.get_by_role(role, name=name).first.click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_game_of_four_kinds_from_the_empty_form_to_its_first_winner(browser, table):
    television = open_page(browser, table, paired=False)
    page = open_page(browser, table, PHONE, reduced_motion="reduce")
    press(page, "Make your own", "link")
    press(page, "Start from nothing", "link")
    page.get_by_label("Title").fill("Acorn Hunt")
    page.get_by_label("Title").press("Enter")  # which must save nothing
    for number, (name, count, effect, picture, say) in enumerate(KINDS):
        if number:
            press(page, "Add a kind of card")
        kind = page.locator(".kind").nth(number)
        kind.get_by_label("Name", exact=True).fill(name)
        kind.get_by_label("Cards", exact=True).fill(count)
        kind.get_by_label("What the table says").fill(say)
        kind.get_by_label("What it does").first.select_option(label=effect)
        settled(page)
        kind.get_by_text("Choose a picture").click()
        kind.get_by_role("radio", name=picture, exact=True).check()
    expect(kind.get_by_label("How many")).to_be_hidden()
    expect(kind.locator(".chosen use")).to_have_attribute("href", "#flip-rain")
    expect(page.locator("#outline")).to_contain_text("8 cards")
    with page.expect_response("**/maker/hear?*") as heard:
        kind.get_by_role("button", name="Hear it").click()
    assert heard.value.headers["content-type"] == "audio/wav"
    assert fits(page) and violations(page) == []

    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Acorn Hunt is on the shelf.")
    expect(television.locator(".choices")).to_contain_text("Acorn Hunt")
    assert fits(page) and violations(page) == []
    press(page, "Play it")
    expect(page.locator("#board")).to_contain_text("Who's playing?")
    for button in ("Fox", "Owl", "Start", *["Face-down card"] * 8):
        revision = page.locator("#board").get_attribute("data-revision")
        press(page, button)
        expect(page.locator("#board")).not_to_have_attribute("data-revision", revision)
    caught_up(page, table)
    expect(page.locator("h1")).to_contain_text(table.state()["winners"][0])
    assert fits(page) and page.errors == []
