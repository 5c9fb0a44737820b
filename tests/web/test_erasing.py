"""The page that erases people and games, and the API's route."""

from pathlib import Path

import pytest

from tests.browser import PHONE, open_page, violations
from tests.flipping import ACORNS
from tests.rounds import HORSES_WON_BY_OWL, names, naming
from tests.running import wait_for
from tests.storing import files_holding
from tests.web.reading import PAGE, TWO, Form, form_on, rename, words


@pytest.fixture
def family(site):
    site.app.dispatcher.send(naming("QS", "<b>{Ada}")(site.app.saved.table))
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


def test_erasing_names_the_copies_that_go_and_a_program_must_agree_to_lose_a_replaced_one(site):
    rename(site, "KS", "Zelda")
    backup = site.request("/api/backup").body
    rename(site, "KS", "Zed")
    rename(site, "QS", "Zelda")
    site.tap(HORSES_WON_BY_OWL)
    early = site.form("/people/erase/everything", headers=PAGE).text
    replaced = Path(site.request("/api/restore", backup).json["replaced"])
    assert Form(site, early, "/people/erase/everything").send(sure="yes").status == 409
    question = site.form("/people/erase/person", headers=PAGE, who="Zelda").text
    assert f'href="/copies/{replaced.name}"' in question and "Zed" in question
    assert site.request("/api/erase", {"person": "Zelda"}).status == 409 and replaced.exists()
    assert site.request("/api/erase", {"person": "Zelda", "copies": True}).status == 200
    assert files_holding(site.data, "Zelda", "Zed") == []
    assert [path.name[7:12] for path in site.data.glob("copies/*.db")] == ["daily"]


@pytest.mark.parametrize("then", ["nothing", "everything", "restore"])
def test_a_games_number_is_never_used_twice(site, then):
    backup = site.request("/api/backup").body
    site.tap(TWO + "2H HORSES GO GO 2H HORSES GO")
    assert site.request("/api/erase", {"game": 2}).status == 200
    if then == "everything":
        site.request("/api/erase", {"everything": True})
    elif then == "restore":
        site.request("/api/restore", backup)
    site.restart()
    site.tap(TWO + "2H HORSES GO")
    assert site.request("/api/erase", {"game": 2}).status == 404
    assert "Game 3" in words(site, "/history")


def test_an_erased_childs_games_stay_nobodys(family):
    family.request("/api/erase", {"person": "<b>{Ada}"})
    rename(family, "QS", "Newkid")
    family.tap("OOPS 9D")
    shown = words(family, "/history")
    assert "Owl 9" in shown and "(now" not in shown and "Newkid 0 0" in shown


def test_an_erase_leaves_every_name_unique(site):
    rename(site, "KS", "Zelda")
    rename(site, "QS", "Fox")
    site.tap(TWO)
    site.request("/api/erase", {"person": "Zelda"})
    assert names(site.state()) == ["Fox 2", "Fox"]
    assert site.tap("2H")["turn"] == "Fox" and rename(site, "KC", "Cy").status == 303


@pytest.mark.parametrize("ending", ["", "HORSES GO", "HORSES GO GO", "HORSES GO HORSES"])
def test_a_name_in_a_game_of_your_own_is_pointed_out_and_can_be_erased(site, ending):
    site.request(
        "/api/games", ACORNS.replace("Acorn Hunt", "Zelda's Hunt").replace("acorn-", "zeldas-")
    )
    rename(site, "KS", "Zelda")
    site.request("/api/taps", {"game": "zeldas-hunt"})
    site.tap(f"FOX OWL GO 2H {ending}")
    assert "Zelda's Hunt" in site.request("/api/erase", {"person": "Zelda"}).json["notes"][0]
    site.form("/maker/remove", game="zeldas-hunt")
    site.request("/api/erase", {"everything": True})
    site.tap("HORSES GO")
    assert files_holding(site.data, "Zelda") == []


def test_a_name_in_a_scene_of_ones_own_is_pointed_out(site):
    site.form("/people", several="Philippa\nRosamund")
    form_on(site, "/settings").send(**{"scene-dead-horses": "The barn is PHILIPPA's."})
    assert "notes" not in site.request("/api/erase", {"person": "Rosamund"}).json
    [note] = site.request("/api/erase", {"person": "Philippa"}).json["notes"]
    assert "in a scene of your own" in note
