"""A page that was left open undoes nothing that another phone has saved meanwhile."""

import pytest

from tablehand.formats.gamefile import parse_game
from tests.flipping import ACORNS
from tests.web.reading import PAGE, TWO, Form, form_on, rename, save_settings, texts, words
from tests.web.test_people import edit, hall, listed


def refusal(answer):
    assert answer.status == 409
    return texts(answer.text, r'role="alert"[^>]*>(.*?)</p>')[0]


def test_naming_an_animal_that_was_named_meanwhile_renames_nobody(site):
    second = form_on(site, "/people")
    rename(site, "KS", "Ann")
    site.tap(TWO + "2H HORSES GO")
    answer = second.send(name=["Ben", "Cy"] + [""] * 5)
    assert refusal(answer).endswith("Fox is now: Ann.")
    assert Form(site, answer.text, "/people").send().status == 303
    assert listed(site) == [("Ann", "", "KS"), ("Ben", "", ""), ("Cy", "", "QS")]
    assert hall(site)[0] == "Ann 1 1"


def test_an_animal_that_was_given_out_meanwhile_is_not_taken_unseen(site):
    form_on(site, "/people").send(several="Ann\nBen")
    second = form_on(site, "/people")
    edit(site, Ann={"animal": "KS"})
    second.fields["animal"][1] = "KS"
    assert refusal(second.send()).endswith("Fox is now: Ann.")
    assert listed(site) == [("Ann", "", "KS"), ("Ben", "", "")]


def test_a_page_that_was_left_open_does_not_bring_an_erased_name_back(site):
    rename(site, "KS", "Zelda")
    second = form_on(site, "/people")
    site.request("/api/erase", {"person": "Zelda"})
    second.fields["say_as"][0] = "Zel-da"
    answer = second.send()
    assert "erased" in refusal(answer)
    Form(site, answer.text, "/people").send()
    assert listed(site) == []


def test_a_merge_is_of_the_two_people_who_were_shown(site):
    form_on(site, "/people").send(several="Ann\nAnnie")
    question = form_on(site, "/people/merge?keep=6&drop=7")
    edit(site, Annie={"name": "Ben"})
    assert refusal(question.send()).endswith("Annie is now: Ben.")


@pytest.mark.parametrize(
    ("field", "first", "second", "told"),
    [("rule", "no-map", "horse-again", "house rules is now"), ("hide", "pairs", "safe", "Pairs")],
)
def test_the_second_phone_is_told_and_saving_again_keeps_both_ticks(
    site, field, first, second, told
):
    late = form_on(site, "/settings")
    save_settings(site, **{field: first})
    answer = late.send(**{field: second})
    assert told in refusal(answer) and form_on(site, "/settings").fields[field] == [first]
    Form(site, answer.text, "/settings").send()
    assert set(form_on(site, "/settings").fields[field]) == {first, second}


def test_a_choice_by_one_button_is_guarded_too(site):
    way, language = form_on(site, "/setup/way"), form_on(site, "/language")
    save_settings(site, rule="keep-searching")
    assert "house rules is now" in refusal(way.send(way="prairie-rescue:quick"))
    form_on(site, "/language").send(language="de")
    assert "Deutsch" in refusal(language.send(language="fr"))


def test_two_phones_change_one_game_and_both_changes_can_be_kept(site):
    site.request("/api/games", ACORNS)
    first, second = (form_on(site, "/maker/edit?game=acorn-hunt") for _ in range(2))
    second = Form(site, second.send(add="kind").text, "/maker/edit")
    first.send(title="Nuts", **{"count-2": "3"}, save="now")
    answer = second.send(**{"name-3": "snail"}, save="now")
    assert "Title is now: Nuts; The kind of card crow was changed" in refusal(answer)
    assert Form(site, answer.text, "/maker/edit").send(save="now").status == 303
    game = parse_game(site.request("/api/games/acorn-hunt").body)
    kinds = [(kind.name, len(kind.cards)) for kind in game.kinds]
    assert (game.title, kinds) == ("Nuts", [("acorn", 4), ("crow", 3), ("snail", 2)])


def test_a_game_that_was_removed_meanwhile_does_not_come_back_unasked(site):
    site.request("/api/games", ACORNS)
    late = form_on(site, "/maker/edit?game=acorn-hunt")
    site.form("/maker/remove", game="acorn-hunt")
    assert "removed" in refusal(late.send(save="now"))
    assert "Acorn Hunt" not in words(site, "/maker")


@pytest.mark.parametrize("path", ["/settings", "/people", "/maker/edit"])
def test_a_form_that_is_nested_far_too_deeply_is_refused(site, path):
    fields = form_on(site, path).fields | {"shown": '{"a":' + "[" * 5000}
    assert site.form(path, headers=PAGE, **fields).status == 400
