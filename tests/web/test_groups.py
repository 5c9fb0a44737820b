"""A class that plays in groups, and a box that is left alone with visitors."""

import re
from datetime import datetime

import pytest

from tablehand.storage.history import recording
from tablehand.table.commands import Choose, Reset
from tests.rounds import after, heard, names, said, table_after
from tests.serving import Site
from tests.web.reading import PAGE, TWO, form_on, texts, words

CLASS = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
WALK_UP = after(table_after(""), Choose({"table.walk_up": 120}))


class LastYear(datetime):
    @classmethod
    def now(cls):
        return datetime.now().replace(year=2020, day=1)


def class_list(site, control=True):
    """Each name on the seating screen, with the value that its button sends."""
    page = site.request("/", control=control).text
    return {
        name: key for key, name in re.findall(r'name="person" value="(\d+)".*?<bdi>(\w+)', page)
    }


def play_with(site, *children):
    site.tap("HORSES")
    for child in children:
        assert site.form("/play", person=class_list(site)[child]).status == 200
    return site.tap("GO 2H HORSES GO")


def test_a_class_takes_turns_with_one_press_for_each_child(site):
    form_on(site, "/people").send(several="\n".join(CLASS))
    assert names(play_with(site, "Ann", "Cy", "Ann", "Bo")) == ["Ann", "Cy", "Bo"]
    site.tap("HORSES")
    assert list(class_list(site)) == [*CLASS[3:], *CLASS[:3]]
    assert class_list(site, control=False) == {}
    assert names(play_with(site, *CLASS[3:])) == CLASS[3:]
    assert "Ann 1 Cy 0 Bo 0" in words(site, "/history")


def test_a_child_who_is_picked_hears_which_animal_to_take(site):
    form_on(site, "/people").send(several="\n".join(CLASS))
    site.tap("HORSES FOX")
    site.form("/play", person=class_list(site)["Di"])
    assert site.state()["said"].startswith("Hello, Di! Your animal: Owl.")


def test_history_can_show_today_alone(site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(recording, "datetime", LastYear)
        site.tap(TWO + "2H HORSES GO")
    site.tap("GO 2H HORSES GO")
    assert texts(site.request("/history?today").text, "<h2>(.*?)</h2>") == ["Game 2: Dead Horses"]
    assert "Game 1" in words(site, "/history")


def test_history_can_be_kept_from_unpaired_screens(site):
    site.tap(TWO + "2H HORSES GO")
    form_on(site, "/settings").send(private_history="on")
    for path in ("/history", "/history/1", "/history/1.taps", "/history.csv"):
        assert [site.request(path, control=paired).status for paired in (False, True)] == [401, 200]
    assert site.request("/history", None, False, PAGE).headers["Location"] == "/join"


def test_a_reset_forgets_the_game_the_players_and_who_has_heard_the_rules():
    table = after(table_after(TWO + "2H HORSES GO GO 3H", WALK_UP), Reset())
    assert said("OOPS HORSES GO", table).startswith("We need two or more.")
    assert "stable door" in heard(table_after(TWO, table))


def test_an_abandoned_game_gets_one_warning_and_is_dropped_unrecorded(data):
    with Site(data, "[table]\nwalk_up = 1") as site:
        site.tap(TWO + "2H HORSES GO GO 3H")
        feed, lines = site.flask.extensions["services"].viewing.follow(lambda: False), []
        for update in feed:
            lines += [(update.number, event.words.name) for event in update.answer.events]
            if update.state.phase == "menu":
                break
        assert len({line for line in lines if line[1] == "STILL_THERE"}) == 1
        assert "Come and play!" in words(site)
        assert len(texts(site.request("/history").text, "<article(.*?)</article>")) == 1
        site.restart()
        assert site.state()["phase"] == "menu"


@pytest.mark.parametrize("taps", ["GOODNIGHT GO", "GO", TWO + "GOODNIGHT GO"])
def test_no_card_switches_a_walk_up_box_off_or_says_its_code(taps):
    events = {event.words.name for event in table_after(taps, WALK_UP).events}
    assert events.isdisjoint({"ASLEEP", "ADDRESS_ALOUD"})


def test_only_the_code_pairs_a_phone_with_a_walk_up_box(data):
    with Site(data, "[table]\nwalk_up = 120") as site:
        paths = ("/join/tap", "/join/say", "/join/claim")
        assert [site.form(path, False).status for path in paths] == [403] * 3
        assert site.form("/join", False, code=site.code).status == 303
