import pytest

from tests.rounds import DEAL, HORSES_WON_BY_OWL, names
from tests.web.reading import PAGE, TWO, Form, banner, form_on, texts, words

CLASS = [f"Child {number:02}" for number in range(40)]


def edit(site, **rows):
    """Rows go by the name that they show, or by their animal's token."""
    form = form_on(site, "/people")
    fields = form.fields
    keys = [name or animal for name, animal in zip(fields["name"], fields["animal"], strict=True)]
    for key, changes in rows.items():
        for field, value in changes.items():
            fields[field][keys.index(key)] = value
    return form.send()


def listed(site):
    fields = form_on(site, "/people").fields
    rows = zip(fields["name"], fields["say_as"], fields["animal"], strict=True)
    return [row for row in rows if row[0]]


def hall(site):
    return texts(site.request("/history").text, r'<th scope="row">(.*?)</tr>')


def ask_to_merge(site, **fields):
    saved = form_on(site, "/people").send(merge="ask", **fields)
    return site.request(saved.headers["Location"], headers=PAGE)


def let_owl_win(site):
    """The last winner starts, so Fox may have to meet Death first."""
    site.tap("2S 2H HORSES GO" if site.tap(TWO)["turn"] == "Fox" else "2H HORSES GO")


def test_one_save_keeps_three_names_and_a_correction_keeps_the_pronunciation(site):
    edit(site, KS={"name": "anna", "say_as": "Ah-na"}, QS={"name": "Ben"}, KC={"name": "Cy"})
    edit(site, anna={"name": "Anna"})
    site.restart()
    assert listed(site) == [("Anna", "Ah-na", "KS"), ("Ben", "", "QS"), ("Cy", "", "KC")]


@pytest.mark.parametrize(
    ("name", "cause"), [("x" * 31, "at most 30"), ("ANNA", "already"), ("a\x00", "control")]
)
def test_a_bad_name_saves_nothing_and_loses_no_typing(site, name, cause):
    answer = edit(site, KS={"name": "Anna"}, QS={"name": name})
    assert (answer.status, cause in answer.text, listed(site)) == (400, True, [])
    assert Form(site, answer.text, "/people").fields["name"][:2] == ["Anna", name]


def test_two_people_swap_animals_in_one_act_and_keep_their_records(site):
    edit(site, KS={"name": "Anna"}, QS={"name": "Ben"})
    site.tap(HORSES_WON_BY_OWL)
    assert edit(site, Anna={"animal": "QS"}, Ben={"animal": "KS"}).status == 303
    site.tap("OOPS 9D")
    assert hall(site) == ["Ben 1 1", "Anna 0 1"]
    assert names(site.tap(TWO)) == ["Ben", "Anna"]


def test_a_class_of_forty_takes_turns_with_the_animals_and_all_are_in_the_hall_of_fame(site):
    form_on(site, "/people").send(several="\r\n".join(CLASS) + "\r\n\r\n")
    for child in (CLASS[3], CLASS[39]):
        assert edit(site, **{child: {"animal": "QS"}}).status == 303
        let_owl_win(site)
    assert [row[0] for row in listed(site)] == CLASS
    assert hall(site)[:2] == ["Child 03 1 1", "Child 39 1 1"]
    assert {row.rsplit(" ", 2)[0] for row in hall(site)} == {*CLASS, "Fox"}


def test_merging_asks_first_and_adds_the_records_up(site):
    edit(site, QS={"name": "Anna"})
    let_owl_win(site)
    edit(site, **{"": {"name": "Annie", "animal": "QS"}})
    let_owl_win(site)
    keep, drop = form_on(site, "/people").fields["person"][:2]
    assert ask_to_merge(site, keep=keep, drop=keep).status == 400
    question = ask_to_merge(site, keep=keep, drop=drop).text
    assert "Every game of Annie will count for Anna" in texts(question)[0]
    assert len(listed(site)) == 2
    Form(site, question, "/people/merge").send()
    assert (listed(site), hall(site)) == ([("Anna", "", "QS")], ["Anna 2 2", "Fox 0 2"])


def test_the_hall_of_fame_has_each_persons_best_search_alone(site):
    everyone = "AS AH AD AC"
    site.tap(f"PRAIRIE FOX GO {DEAL} {'2S 6S ' * 5} GO {DEAL} {everyone}")
    assert hall(site) == ["Fox 0 0", "Fox 2 days Prairie Rescue"]
    site.tap(f"GO {DEAL} {everyone}")
    assert hall(site) == ["Fox 0 0", "Fox 1 day Prairie Rescue"]


def test_a_name_stays_text_on_every_page(site):
    edit(site, KS={"name": '"><i>Al', "say_as": '"><i>'})
    site.tap(f"{HORSES_WON_BY_OWL} GO 2H JH")
    for path in ("/", "/people", "/moves", "/history", "/history/1"):
        assert "<i>" not in site.request(path).text, path
    assert '"><i>Al' in words(site)


def test_two_who_have_played_each_other_are_not_merged(site):
    edit(site, KS={"name": "Anna"}, QS={"name": "Ben"})
    site.tap(HORSES_WON_BY_OWL + " HORSES")
    keep, drop = form_on(site, "/people").fields["person"][:2]
    answer = site.form("/people/merge", keep=keep, drop=drop)
    assert (answer.status, "played each other in game 1" in answer.text) == (400, True)
    assert hall(site) == ["Ben 1 1", "Anna 0 1"]


def test_merging_keeps_a_name_that_was_typed_and_not_yet_saved(site):
    question = ask_to_merge(site, name=["Anna"] + [""] * 6, keep=0, drop=1)
    assert "will count for Anna" in texts(question.text)[0]


def test_two_phones_change_one_person_and_both_changes_hold(site):
    edit(site, KS={"name": "Dev"})
    stale = form_on(site, "/people")
    edit(site, Dev={"name": "Devi"})
    stale.send(say_as=["Day-vee"] + [""] * 6)
    assert listed(site) == [("Devi", "Day-vee", "KS")]


def test_the_next_group_takes_the_animals_and_the_win_stays_with_the_last(site):
    edit(site, KS={"name": "Ava"}, QS={"name": "Ben"})
    site.tap(TWO + "2S 2H")
    edit(site, **{"": {"name": "Dee", "animal": "QS"}})
    site.restart()
    site.tap("HORSES GO")
    assert hall(site) == ["Ben 1 1", "Ava 0 1", "Dee 0 0"]
    assert "Owl is still Ben. Dee plays the next game. No, that was Dee" in words(site, "/people")
    form_on(site, "/people", "/people/reseat").send(token="QS")
    assert hall(site) == ["Dee 1 1", "Ava 0 1", "Ben 0 0"]


def test_a_pasted_list_loses_its_invisible_marks_and_is_sorted_as_a_reader_would(site):
    pasted = "Zoé\n\u202dÖmer\u202c\nPaul\u200e\n\u200b\nÉmi\u200ble\nAnna\nÁlvaro"
    assert form_on(site, "/people").send(several=pasted).status == 303
    wanted = ["Álvaro", "Anna", "Émile", "Ömer", "Paul", "Zoé"]
    assert [row[0] for row in listed(site)] == [row.split()[0] for row in hall(site)] == wanted


def test_far_too_many_names_are_refused_before_the_table_sees_them(site):
    form = form_on(site, "/people")
    with site.queue_held():
        answer = form.send(several="a\n" * 20_000)
    assert (answer.status, "at most 200" in answer.text) == (400, True)


@pytest.mark.parametrize("path", ["/people", "/settings"])
def test_saving_a_page_leaves_the_instruction_on_the_board(site, path):
    before = site.tap(TWO + "2H 3H 2S")["said"], banner(site)
    assert form_on(site, path).send(several="Cy", volume=30).status == 303
    assert (site.state()["said"], banner(site), site.state()["events"]) == (*before, [])


def test_a_card_that_is_no_animal_is_refused(site):
    row = {"person": "", "name": "Ada", "say_as": "", "animal": "GO"}
    assert site.form("/people", headers=PAGE, **row).status == 400
