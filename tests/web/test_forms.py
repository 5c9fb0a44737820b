"""What every form shares: one act for one press, questions, and errors that keep the typing."""

import re
from importlib.metadata import version
from pathlib import Path

import pytest

import tablehand_web
from tablehand.settings.schema import page_fields
from tests.rounds import scores
from tests.web.reading import (
    PAGE,
    TWO,
    Form,
    form_on,
    next_event,
    rename,
    save_settings,
    texts,
    words,
)
from tests.web.test_joining import cookie_of, may_tap


def names(site):
    return re.findall(r'<input name="name"[^>]* value="([^"]+)"', site.request("/people").text)


def test_a_form_that_is_sent_twice_acts_once_and_gets_the_same_answer(site):
    form = form_on(site, "/people")
    first, second = (form.send(several="Ada") for _ in range(2))
    assert (first.status, second.status, site.state()["revision"]) == (303, 303, 1)
    assert first.headers["Location"] == second.headers["Location"]
    assert int(second.headers["Content-Length"]) == len(second.body)
    assert "1 person has changed" in words(site, second.headers["Location"])


def test_a_repeated_pairing_gives_the_same_cookie_and_one_phone(site):
    page = site.request("/join", control=False).text
    (token,) = set(re.findall(r'name="once" value="(\w+)"', page))
    first, second = (site.form("/join", False, code=site.code, once=token) for _ in range(2))
    assert (cookie_of(first), len(site.app.pairing.phones)) == (cookie_of(second), 1)
    assert site.form("/join", False, code="1", once=token).status == 403


def test_a_card_played_from_a_page_that_is_out_of_date_does_not_count(site):
    site.tap(TWO)
    form = form_on(site, "/deck", "/deck/play")
    site.tap("2H")
    assert "nothing was changed" in texts(form.send(card="3H").text)[0]
    assert scores(site.state()) == {"Fox": 1, "Owl": 0}


def test_a_page_that_is_out_of_date_undoes_no_other_phones_change(site):
    rename(site, "KS", name="Ada")
    people, settings = form_on(site, "/people"), form_on(site, "/settings")
    rename(site, "KS", name="Adele")
    save_settings(site, rule="no-map")
    assert (people.send(several="Bo").status, settings.send(volume=30).status) == (303, 303)
    assert (names(site), site.state()["rules"]) == (["Adele", "Bo"], ["no-map"])


@pytest.mark.parametrize(
    ("typed", "bad"),
    [
        ({"name": ["Ada", "B" * 31, "Cy", "", "", "", ""]}, 'name="name"[^>]*"B{31}"'),
        ({"name": ["Ada", "Bo", "ada", "", "", "", ""]}, 'name="name"[^>]*"ada"'),
        ({"name": ["Ada"] + [""] * 6, "say_as": ["x" * 41] + [""] * 6}, 'name="say_as"'),
    ],
)
def test_a_fault_stands_beside_its_field_and_the_typing_stays(site, typed, bad):
    assert "A name may have 30 characters" in words(site, "/people")
    answer = form_on(site, "/people").send(**typed)
    (field,) = re.findall(r"<input[^>]*aria-invalid[^>]*>", answer.text)
    (row,) = [row for row in answer.text.split('class="person"') if field in row]
    assert re.search(bad, field) and 'id="fault"' in row
    assert Form(site, answer.text, "/people").fields["name"] == typed["name"]
    assert site.state()["revision"] == 0


def test_a_fault_in_a_list_of_names_stands_beside_the_list(site):
    page = form_on(site, "/people").send(several="Ada\n" + "B" * 31).text
    assert re.search(r'B{31}</textarea></label>\s*<p id="fault"', page)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/deck/forget", {}),
        ("/deck/remove", {"uid": "04:A1:B2:C3"}),
    ],
)
def test_no_sticker_is_forgotten_without_a_question(site, path, fields):
    site.request("/api/deck", "7H,04:A1:B2:C3")
    question = site.form(path, headers=PAGE, **fields).text
    assert "?" in texts(question)[0] and "04:A1" in site.request("/api/deck").text
    assert Form(site, question, path).send(sure="yes").status == 303
    assert "04:A1" not in site.request("/api/deck").text


def test_unpairing_asks_first_spares_this_phone_and_can_be_undone(site):
    mine, other = (cookie_of(site.form("/join", False, code=site.code)) for _ in range(2))
    here = {**mine, **PAGE}
    rows = texts(site.request("/settings", control=False, headers=here).text, "<li>(.*?)</li>")
    assert ["this phone" in row for row in rows if "Unpair" in row] == [True, False]
    assert "Unpair all other phones?" in site.form("/settings/unpair", False, here, others="y").text
    assert may_tap(site, other)
    done = site.form("/settings/unpair", False, here, others="y", sure="yes")
    assert (may_tap(site, mine), may_tap(site, other)) == (True, False)
    assert "Undo the unpairing" in words(site, done.headers["Location"])
    site.form("/settings/undo-unpair", False, here)
    assert may_tap(site, other) and site.app.pairing.code == site.code


def test_a_phone_that_is_unpaired_gets_no_more_boards_with_buttons(site):
    site.tap(TWO + "2H")
    phone = cookie_of(site.form("/join", False, code=site.code))
    client = site.flask.test_client(use_cookies=False)
    with client.get("/api/events?board", headers=phone) as stream:
        assert '<button id="card-OOPS"' in next_event(stream)["html"]
        site.form("/settings/unpair")
        site.tap("3H")
        assert next(stream.response, None) is None


@pytest.mark.parametrize("path", ["/api/backup", "/api/deck", "/nowhere"])
def test_a_browser_gets_a_plain_page_and_a_program_gets_json(site, path):
    browser = {**PAGE, "Upgrade-Insecure-Requests": "1"}
    assert "That did not work" in site.request(path, control=False, headers=browser).text
    assert site.request(path, control=False).json["error"]


@pytest.mark.parametrize("path", ["/deck/import", "/settings/restore"])
def test_an_oversized_file_is_named_beside_its_field(table, path):
    headers = {**PAGE, "Content-Length": str(2 * 10**9)}
    sent_to = table.request(path, b"", headers=headers).headers["Location"]
    page = table.request(sent_to, headers=PAGE).text
    assert re.search(r"that file is too large.{0,400}At most 1 [MG]B", page, re.DOTALL)


def test_every_form_that_posts_holds_the_token_against_repeats():
    templates = "".join(map(Path.read_text, Path(tablehand_web.__file__).parent.rglob("*.html")))
    forms = re.findall(r"""(?is)<form[^>]*method=["']?post.*?</form>""", templates)
    assert len(forms) > 20
    assert [form for form in forms if "{{ once_field() }}" not in form] == []


@pytest.mark.parametrize("field", [*page_fields()], ids=lambda field: field.path)
def test_a_setting_with_a_label_is_on_the_page_and_is_saved_and_checked(site, field):
    def shown():
        return form_on(site, "/settings").fields.get(field.name, [])

    if field.control == "switch":
        wanted = [] if shown() else ["on"]
    else:
        wanted = [str(field.least)]
        refusal = save_settings(site, **{field.name: field.most + 1})
        assert refusal.status == 400 and f"from {field.least} to {field.most}" in refusal.text
    assert save_settings(site, **{field.name: wanted}).status == 303
    site.restart()
    assert shown() == wanted and field.label in words(site, "/settings")


def test_no_two_fields_of_the_settings_form_share_a_name():
    in_form = ["rule", "way", "shown", "once", *(field.name for field in page_fields())]
    assert len(set(in_form)) == len(in_form)


def test_the_settings_page_shows_the_version(site):
    assert f"Tablehand {version('tablehand')}" in words(site, "/settings")
