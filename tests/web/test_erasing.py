"""The page that erases people and games, and the API's route."""

import pytest

from tests.browser import PHONE, open_page, violations
from tests.rounds import HORSES_WON_BY_OWL, names, naming
from tests.running import wait_for
from tests.storing import files_holding
from tests.web.reading import PAGE, words


@pytest.fixture
def family(site):
    site.app.dispatcher.send(naming("QS", "<b>{Ada}")(site.app.saving.table))
    site.tap(HORSES_WON_BY_OWL)
    wait_for(lambda: list(site.data.glob("copies/*.db")))
    return site


@pytest.mark.parametrize(
    ("what", "fields", "question"),
    [
        ("person", {"who": "<b>{Ada}"}, "Erase &lt;b&gt;{Ada}?"),
        ("game", {"game": 1}, "Dead Horses: Fox 7, &lt;b&gt;{Ada} 9."),
        ("everything", {}, "Erase all people and games?"),
    ],
)
def test_the_page_asks_first_and_only_a_paired_phone_may_erase(family, what, fields, question):
    path = f"/people/erase/{what}"
    assert question in family.form(path, headers=PAGE, **fields).text
    assert family.form(path, control=False, headers=PAGE, sure="yes", **fields).status == 401
    assert "{Ada} wins" in words(family, "/history")
    assert family.form(path, headers=PAGE, sure="yes", **fields).status == 303
    assert "{Ada} wins" not in words(family, "/history")


def test_the_board_shows_the_animal_at_once_and_a_question_stays_open(family):
    family.tap("GO 2H HORSES")
    assert family.request("/api/erase", {"person": "<B>{ada}"}).json == {"erased": True}
    assert (names(family.state()), family.state()["question"]) == (["Fox", "Owl"], "finish")
    assert files_holding(family.data, "{Ada}") == []


@pytest.mark.parametrize(
    ("body", "status"),
    [
        *((body, 404) for body in ({"person": "Fox"}, {"person": ""}, {"game": -(10**15)})),
        *((body, 400) for body in ("", {}, {"everything": False}, {"game": 1, "person": "A"})),
    ],
)
def test_an_unclear_request_erases_nothing(site, body, status):
    revision = site.tap("HORSES")["revision"]
    assert site.request("/api/erase", body).status == status
    assert site.state()["revision"] == revision


def test_a_parent_erases_a_child_on_a_phone(browser, table):
    table.form("/people", several="Ada\nBen")
    page = open_page(browser, table, PHONE)
    page.goto("/people")
    page.get_by_role("link", name="Erase people or games").click()
    assert "Backups that you have downloaded still hold" in page.inner_text("main")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    page.get_by_label("Name").select_option("Ada")
    page.get_by_role("button", name="Erase this person").click()
    page.get_by_role("button", name="Yes, erase").click()
    page.get_by_text("It is erased from this box.").wait_for()
    assert page.locator("option").all_inner_texts() == ["Choose a person", "Ben"]
