"""A class that plays in groups, and a box that is left alone with visitors."""

import math
import re
import time

import pytest

from tablehand.formats.deckfile import format_deck
from tablehand.model.cards import ANIMALS
from tablehand.storage import clock
from tablehand.table.commands import Choose, Reset
from tests.rounds import DECK, UIDS, after, heard, names, said, table_after
from tests.running import wait_for
from tests.serving import Site
from tests.web.reading import PAGE, TWO, form_on, rename, texts, words
from tests.web.test_joining import cookie_of, may_tap

CLASS = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
WALK_UP = after(table_after(""), Choose({"table.walk_up": 120}))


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


def test_today_goes_by_a_paired_phones_clock_if_the_box_is_behind(site, monkeypatch):
    monkeypatch.setattr(clock, "SET_FROM_THE_INTERNET", site.data / "never")
    monkeypatch.setattr(clock, "_phone_ahead_of_monotonic", -math.inf)  # put back afterwards
    form_on(site, "/people").send(several="\n".join(CLASS))
    play_with(site, "Ann", "Bo")
    tomorrow = {"Cookie": f"tablehand-clock={int(time.time()) + 86_400}"}
    site.request("/", control=False, headers=tomorrow)
    assert "Game 1" in words(site, "/history?today")
    site.request("/", headers=tomorrow)
    play_with(site, "Cy", "Di")
    assert texts(site.request("/history?today").text, "<h2>(.*?)</h2>") == ["Game 2: Dead Horses"]
    site.tap("HORSES")
    assert list(class_list(site))[-2:] == ["Cy", "Di"] and "Game 1" in words(site, "/history")


def test_an_animal_from_the_class_list_is_lent_for_that_groups_games_only(site):
    form_on(site, "/people").send(several="\n".join(CLASS))
    play_with(site, "Ann", "Bo", "Cy")
    site.restart()
    assert names(site.tap("GO HORSES GO PRAIRIE GO")) == ["Ann", "Bo", "Cy"]
    site.tap("PRAIRIE GO")
    play_with(site, "Di", "Ed")
    assert names(site.tap("GO BEAR BEAR")).count("Bear") == 1
    assert names(site.tap("HORSES GO HORSES FOX OWL")) == ["Fox", "Owl"]


def test_a_lent_animal_goes_back_to_its_holder(site):
    for token, name in zip(ANIMALS, CLASS, strict=False):
        rename(site, token, name)
    form_on(site, "/people").send(several="Gus")
    site.tap(TWO + "2H HORSES GO HORSES")
    site.form("/play", person=class_list(site)["Gus"])
    assert names(site.tap("OOPS GO")) == ["Ann", "Bo"]
    site.tap("HORSES GO")
    assert names(play_with(site, "Gus", "Ann")) == ["Gus", "Ann"]
    assert names(site.tap("GO OOPS GO")) == ["Gus", "Ann"]
    assert names(site.tap("HORSES GO HORSES FOX OWL")) == ["Ann", "Bo"]


def walk_away(site):
    """Switches walk-up mode on, and waits until the table has reset."""
    site.app.dispatcher.send(Choose({"table.walk_up": 1}))
    wait_for(lambda: site.state()["said"].startswith("Come and play!"))


def test_a_reset_frees_a_lent_animal_and_keeps_every_reopened_result(site):
    form_on(site, "/people").send(several="\n".join(CLASS))
    play_with(site, "Gus", "Hal")
    site.tap("GO 2H HORSES GO GO 2H HORSES GO")
    results = site.request("/history.csv").text
    site.tap("OOPS " * 7)
    walk_away(site)
    assert site.request("/history.csv").text == results and results.count("Gus") == 6
    assert names(site.tap("HORSES FOX")) == ["Fox"]


@pytest.mark.parametrize(
    ("path", "fields"),
    [("/deck/enrol", {"card": "9H"}), ("/setup", None)],
    ids=["sticker", "setup"],
)
def test_walk_up_mode_closes_what_staff_left_open_and_visitors_change_no_sticker(
    site, path, fields
):
    site.request("/api/deck", format_deck(DECK))
    site.app.dispatcher.send(Choose({"table.walk_up": 120}))
    site.form(path, **fields) if fields else site.request(path)
    for card in ("HORSES", "GO", "OOPS", "OOPS", "HORSES"):
        site.request("/api/taps", {"uid": UIDS[card]})
    assert site.request("/api/deck").text == format_deck(DECK)
    site.form(path, **fields) if fields else site.request(path)
    walk_away(site)
    assert site.request("/api/taps", {"uid": "01:02:03:04"}).json["said"].startswith("An unknown")


def test_the_phone_of_a_walk_up_box_cannot_lock_its_owner_out(data):
    with Site(data, "[table]\nwalk_up = 120") as site:
        phone = cookie_of(site.form("/join", False, code=site.code))
        (listed,) = site.app.pairing.phones
        answer = site.form("/settings/unpair", False, phone | PAGE, phone=listed, sure="yes")
        assert "switch walk-up mode off first" in answer.text and may_tap(site, phone)


def test_a_reset_forgets_the_game_the_players_and_who_has_heard_the_rules():
    table = after(table_after(TWO + "2H HORSES GO GO 3H", WALK_UP), Reset())
    assert said("OOPS HORSES GO", table).startswith("We need two or more.")
    assert "farmer's barn" in heard(table_after(TWO, table))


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
