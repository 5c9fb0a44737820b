"""The page that lists the copies on the box, to restore, download or delete each."""

import re

import pytest

from tests.rounds import names
from tests.serving import Site
from tests.storing import files_holding
from tests.web.reading import PAGE, TWO, Form, rename, texts


def copies(site):
    """What the page says of each copy from before a restore, by its file."""
    forms = re.findall(r"(?s)<form.*?</form>", site.request("/copies").text)
    found = {
        re.search(r'name="copy" value="(.*?)"', one)[1]: texts(one, "(.+)")[0] for one in forms
    }
    return {file: text for file, text in found.items() if "replaced" in file}


@pytest.fixture
def first(site):
    """The copy that holds Zelda's game, after two other backups were restored over it."""
    backups = []
    for name in ("Ann", "Bo"):
        rename(site, "KS", name)
        backups.append(site.request("/api/backup").body)
    rename(site, "KS", "Zelda")
    site.tap(TWO + "2H HORSES GO")
    for backup in backups:
        site.request("/api/restore", backup)
    (file,) = [file for file, text in copies(site).items() if "Zelda" in text]
    return file


def agree(site, path, copy):
    question = site.form(path, headers=PAGE, copy=copy).text
    assert "1 finished game" in question and "Zelda" in question and copy in copies(site)
    return Form(site, question, path).send(sure="yes")


def test_any_copy_can_be_chosen_by_its_date_and_by_what_it_holds(site, first):
    assert re.match(
        r"\d+ \w+ 20\d\d: before a restore 1 finished game .* 1 person: Zelda", copies(site)[first]
    )
    agree(site, "/copies/restore", first)
    assert names(site.state()) == ["Zelda", "Owl"] and len(copies(site)) == 3


def test_a_downloaded_copy_is_a_backup(site, first, tmp_path):
    with Site(tmp_path / "other") as other:
        assert (
            "notes" not in other.request("/api/restore", site.request(f"/copies/{first}").body).json
        )
        assert names(other.state()) == ["Zelda", "Owl"]


def test_a_name_that_only_a_copy_holds_is_reached_by_deleting_that_copy(site, first):
    answer = site.request("/api/erase", {"person": "Zelda"})
    assert answer.status == 404 and "Copies" in answer.json["error"]
    assert agree(site, "/copies/delete", first).status == 303
    assert first not in files_holding(site.data, "Zelda") and len(copies(site)) == 1


def test_only_a_paired_phone_reaches_a_copy_and_no_other_file(site, first):
    assert site.request(f"/copies/{first}", control=False).status == 401
    for name in ("..%2Faccess.json", "tablehand.db"):
        assert site.request(f"/copies/{name}").status == 404
    assert site.form("/copies/delete", copy="../access.json").status == 404
