"""The board and its buttons, without a browser."""

import re
from pathlib import Path

import pytest

import tablehand
import tablehand_web
from tablehand.games import Ask
from tablehand.games.registry import Games
from tests.plugins.games import GOLF_DEAL, Golf, Say
from tests.rounds import DEAL, UIDS, names, scores
from tests.serving import Site
from tests.web.reading import (
    PAGE,
    TWO,
    banner,
    form_on,
    press,
    save_settings,
    texts,
    with_reader,
    words,
)

CONTROLS = "templates/board/controls.html"
THREE = "HORSES FOX OWL BEAR GO "


@pytest.mark.parametrize(
    ("card", "news"),
    [
        ("2S", "Fox, discard your horse."),
        ("JS", "Fox, give the fiddler your horse."),
        ("5H", "Bravo, Fox!"),
    ],
)
def test_the_banner_and_the_replay_show_who_did_what_apart_from_who_is_next(data, line, card, news):
    with with_reader(data, line) as site:
        site.tap(f"{THREE} 2H 3H 4H {card}")
        assert banner(site) == ("Your turn Owl", news)
        assert re.search(r'class="speech"><svg[^>]*><use href="#fox"', site.request("/").text)
        site.tap("6H HORSES GO")
        assert banner(site, "/history/1?step=4") == ("Up next Owl", news)


def test_buttons_join_go_away_and_come_back(site):
    site.tap(TWO + "2H")
    assert "goes away" not in words(site)
    state = press(site, "Bear joins")
    assert (names(state), state["turn"]) == (["Fox", "Bear", "Owl"], "Bear")
    assert [one["away"] for one in press(site, "Owl goes away")["players"]] == [False, False, True]
    assert texts(site.request("/").text, r'<li class="player owl away">(.*?)</li>') == [
        "Owl 0 horses away"
    ]
    assert "comes back" not in words(site, control=False)
    assert not any(one["away"] for one in press(site, "Owl comes back")["players"])


def test_a_card_can_be_left_out_of_the_redo_offer(site):
    site.tap(THREE + "2H 3H 4H 6H 2S OOPS OOPS 5H")
    offer = r"six of hearts \(horse\) 2♠\S? two of spades \(death\)"
    assert re.search(offer, words(site, control=False))
    press(site, "Leave out: two of spades")
    assert press(site, "Replay them")["board"]["played"] == ["2H", "3H", "4H", "5H", "6H"]


def answers(site):
    """The words on the board's buttons. The gold one has a star."""
    found = re.findall(r'<button[^>]* class="control( main)?".*?<span>(.*?)</span>', board(site))
    return [re.sub("<small>.*</small> ", "", label) + "*" * bool(gold) for gold, label in found]


def board(site):
    return site.request("/board").json["html"]


@pytest.mark.parametrize(
    ("taps", "buttons"),
    [
        (TWO + "2H HORSES", ["Finish the game*", "Play on"]),
        ("GOODNIGHT", ["Switch off*", "Stay on"]),
        (TWO + "2H 3H OOPS OOPS 5H", ["Replay them*", "Do not replay"]),
        ("PRAIRIE FOX GO GO", ["Play without a map*", "Keep dealing"]),
        (f"PRAIRIE FOX GO {DEAL[:-4]} GO", ["Play with fewer cards*", "Keep dealing"]),
        (f"PRAIRIE FOX GO {DEAL} 2S 9C", ["Step there anyway", "Pick another card*"]),
        (f"PRAIRIE FOX GO {DEAL} 5D", ["Step there anyway", "Pick another card*"]),
        (f"PRAIRIE FOX OWL GO {DEAL} 2S 2S", ["Play it again*", "Pick another card"]),
        (f"PRAIRIE FOX GO {DEAL} {'2S 6S ' * 5}", ["Another day*", "Undo", "Finish"]),
        (f"PRAIRIE FOX GO {DEAL} {'2S 6S ' * 5} PRAIRIE", ["Finish the game*", "Play on"]),
    ],
)
def test_the_buttons_of_a_question_say_what_they_do(site, taps, buttons):
    assert site.tap(taps)["question"]
    assert answers(site) == buttons


def test_every_question_that_comes_with_the_table_has_words_for_its_buttons():
    source = Path(tablehand.__file__).parent
    code = "".join(path.read_text() for path in source.rglob("*.py"))
    pages = [*source.rglob("board.html"), Path(tablehand_web.__file__).parent / CONTROLS]
    worded = re.findall(r'"([\w-]+)": \(_', "".join(path.read_text() for path in pages))
    asked = re.findall(r'\b(?:Ask|Question)\(\s*"([\w-]+)"', code)
    assert len(asked) >= 8 and set(asked) <= set(worded)


def test_a_question_of_another_game_has_yes_and_no_whatever_its_name(data):
    class Careful(Golf):
        def play(self, state, card):
            step = super().play(state, card)
            return Ask("goodnight", Say.PLAYED(), step) if card == "10C" else step

    with Site(data, games=Games([Careful()])) as site:
        site.tap(f"AH FOX GO {GOLF_DEAL}")
        assert answers(site) == ["Yes*", "No"]


@pytest.mark.parametrize(("button", "card"), [("Move the sticker", "7H"), ("Keep it as", "8H")])
def test_the_page_answers_the_offer_to_move_a_sticker(data, line, button, card):
    with with_reader(data, line) as site:
        site.form("/deck/enrol", card="7H")
        site.request("/api/taps", {"uid": UIDS["8H"]})
        (label,) = [one.removesuffix("*") for one in answers(site) if one.startswith(button)]
        assert press(site, f"{'GO' if card == '7H' else 'OOPS'} {label}")["question"] is None
        assert f"{card},{UIDS['8H']}" in site.request("/api/deck").text


def test_a_horse_is_enough_for_a_dead_sticker(data, line):
    with with_reader(data, line) as site:
        site.tap(TWO + "2H")
        for _ in range(15):
            state = press(site, "horse")
        assert (scores(state), state["board"]["horses_hidden"]) == ({"Fox": 8, "Owl": 8}, 0)
        assert press(site, "horse")["board"] == state["board"]


@pytest.mark.parametrize(
    ("way", "rules"),
    [
        ("By the book", []),
        ("Quick", ["no-map"]),
        ("Prairie Detective", ["friends-call", "same-prairie"]),
    ],
)
def test_a_way_to_play_is_one_press_and_keeps_the_other_games_rules(site, way, rules):
    save_settings(site, rule=["horse-again", "small-prairie"])
    site.tap("PRAIRIE FOX")
    assert set(press(site, way)["rules"]) == {"horse-again", *rules}
    chosen = texts(site.request("/").text, r'aria-pressed="true"><b[^>]*>(.*?)</b>')
    assert (chosen, way in words(site, control=False)) == ([way], True)
    assert site.tap("GO")["phase"] == ("playing" if way == "Quick" else "dealing")


def test_a_way_to_play_keeps_a_rule_that_was_ticked_in_the_same_form(site):
    save_settings(site, rule="no-map")
    form = form_on(site, "/settings")
    form.send(rule=["no-map", "keep-searching"], way="prairie-rescue:detective")
    assert site.state()["rules"] == ["friends-call", "keep-searching", "same-prairie"]


def test_how_to_play_says_when_nobody_wins_and_what_an_ordinary_deck_lacks(site):
    assert site.tap(TWO + "2S HORSES GO")["winners"] == []
    for game in ("dead-horses", "prairie-rescue"):
        shown = words(site, f"/how/{game}")
        assert "nobody wins" in shown and "three spare cards" in shown
    assert "A new day comes if fewer than four play" in shown


def test_seating_shows_this_games_house_rules_in_words(site):
    save_settings(site, rule=["horse-again", "keep-searching"])
    for game, own, other in [
        ("HORSES", "another pick", "Another day"),
        ("PRAIRIE", "Another day", "another pick"),
    ]:
        site.tap(game)
        shown = words(site)
        assert (own in shown, other in shown) == (True, False)
        assert not re.search("horse-again|keep-searching", shown)


@pytest.mark.parametrize(("rules", "marks"), [(["friends-call"], ["1, column 1"]), ([], [])])
def test_the_map_marks_where_a_friend_called(site, rules, marks):
    save_settings(site, rule=rules)
    site.tap(f"PRAIRIE FOX OWL GO {DEAL} 2S 10C")
    page = site.request("/").text
    assert re.findall(r'"Row ([^:]*):[^"]*a call was heard here', page) == marks
    assert page.count('class="upright call"') == page.count("hears a call<") == len(marks)


def test_without_a_map_the_board_says_who_stands_where(data, line):
    with with_reader(data, line) as site:
        site.tap("PRAIRIE FOX OWL GO GO GO 7H")
        shown = words(site)
        assert "Fox is on the seven of hearts Owl has not set off yet 39 cards are" in shown
        assert "Step to a card" in shown
        site.tap("PRAIRIE GO")
        assert "Step to a card" not in words(site)


def test_how_to_play_follows_the_house_rules_in_force(site):
    book = words(site, "/how/prairie-rescue")
    for fact in (
        "reader",
        "token",
        "pioneer",
        "no new day comes",
        "found aces again",
        "all 58 cards",
        "teacher",
    ):
        assert fact in book
    assert ("in force" in book, "lies next to you" in book) == (False, False)
    site.tap("PRAIRIE FOX")
    press(site, "Prairie Detective")
    site.tap("GO")
    save_settings(site, rule=[])
    detective = words(site, "/how/prairie-rescue")
    assert (detective.count("in force"), "lies next to you" in detective) == (2, True)
    assert "found aces again" not in detective
    assert site.request("/how").headers["Location"] == "/how/prairie-rescue"


def test_settings_saves_all_that_it_shows_and_keeps_a_question_open(site):
    site.tap(TWO + "2H HORSES")
    form = form_on(site, "/settings")
    assert {"story", "reminder"} <= form.fields.keys()
    assert form.send(reminder=[], story=[], volume=30, mute="on", rule="no-map").status == 303
    assert site.state()["question"] == "finish"
    site.restart()
    saved = form_on(site, "/settings").fields
    del saved["once"], saved["shown"], saved["walk_up"], saved["horses_card"]
    assert saved.pop("scene-dead-horses") == saved.pop("scene-prairie-rescue") == [""]
    assert saved.pop("private_history") == ["on"]
    assert saved == {"rule": ["no-map"], "volume": ["30"], "speed": ["100"], "mute": ["on"]}


def test_one_sticker_is_removed_and_no_other(data, line):
    with with_reader(data, line) as site:
        assert site.request("/deck").text.count(f'value="{UIDS["7H"]}"') == 2
        after = site.form("/deck/remove", uid=UIDS["7H"]).headers["Location"]
        shown = words(site, after)
        assert "Removed the only sticker of the seven of hearts" in shown
        assert "56 of 57 cards" in shown
        again = site.form("/deck/remove", headers=PAGE, uid=UIDS["7H"])
        assert (again.status, "removed already" in again.text) == (400, True)


def test_a_sticker_is_replaced_in_the_middle_of_a_game(data, line):
    with with_reader(data, line) as site:
        site.tap(TWO + "2H")
        assert site.form("/deck/replace", uid=UIDS["7H"]).status == 303
        assert "Tap the seven of hearts" in site.state()["said"]
        for uid in ("01020304", UIDS["7H"], "01020304"):
            state = site.request("/api/taps", {"uid": uid}).json
        assert (state["board"]["played"], state["turn"]) == (["2H", "7H"], "Fox")
        assert UIDS["7H"] not in site.request("/api/deck").text


def test_a_museum_types_its_own_scene_and_the_page_shows_the_cards_to_use(data, line):
    with with_reader(data, line) as site:
        save_settings(site, **{"scene-prairie-rescue": " It is 1836.\r\nThe <b>river</b> is up. "})
        assert "It is 1836. The <b>river</b> is up." in words(site, "/how/prairie-detective")
        site.tap("PRAIRIE")
        assert site.request("/").text.count('class="in suit-') == 40
        site.tap("FOX GO")
        assert "The <b>river</b> is up." in words(site)
        assert save_settings(site, **{"scene-dead-horses": "x" * 501}).status == 400
