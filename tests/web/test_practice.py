"""The practice deck, played by pressing whatever the page offers."""

import random
import re

import pytest

from tablehand.games.flip.description import EFFECTS
from tablehand.language.speech import announcement
from tablehand.model.teaching import in_force
from tests.flipping import game_file
from tests.rounds import ENGLISH, GAMES
from tests.sweeps import sweep
from tests.web.reading import press, save_settings, texts, words

ABOUT_REAL_CARDS = re.compile(
    r"\b(tap\w*|GO|OOPS|PRAIRIE|HORSES|dealer|shuffle\w*|pawn|discard|put)\b", re.IGNORECASE
)


def offered(site):
    board = site.request("/board").json["html"]
    buttons = re.findall(r'<button[^>]*form="play" name="(.*?)" value="(.*?)"', board)
    return buttons + [("slot", slot) for slot in re.findall(r'data-slot="(\d+)"', board)] * 4


def spoken(site):
    update = site.flask.extensions["services"].viewing.now()
    phrases = announcement(update.answer, update.names, ENGLISH).phrases
    return " ".join(phrase for phrase in phrases if isinstance(phrase, str))


def flip(site, slot):
    assert site.form("/play", slot=slot).status == 200
    return site.state()["board"]["standing_on"][0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "game"), [(0, None), sweep(1, None), sweep(2, "lost-ponies"), sweep(3, "ours")]
)
def test_nothing_that_it_shows_or_says_is_about_real_cards(site, seed, game):
    chance, seen = random.Random(seed), set()
    if game:
        site.request("/api/games", game_file(*({"effect": one, "count": 2} for one in EFFECTS)))
        save_settings(site, hide=[one.id for one in GAMES if one.id != game])
    # The table shuffles in secret, so the presses that it takes to finish a game vary.
    for presses in range(4000):
        if presses >= 400 and "over" in seen:
            break
        name, value = chance.choice(offered(site))
        assert site.form("/play", **{name: value}).status == 200
        state, board = site.state(), site.request("/board").json
        shown = texts(board["html"], r"<(?:p|h1|button)[ >].*?</(?:p|h1|button)>")
        text = " ".join([spoken(site), board["said"], *shown])
        text = re.sub(r"No tapping.*?map\.|Tap each card as you deal.*?map\.", "", text)  # the ways
        text = re.sub(r"[Pp]rairie|[Hh]orses|Go on|Go again|\bgo\b|discard pile", "", text)
        assert not ABOUT_REAL_CARDS.search(text), text
        seen.add(state["phase"] if game in (None, state["game"]) else "")
    assert seen >= {"seating", "playing", "over"}


def test_one_undo_takes_back_the_whole_deal_but_a_program_undoes_one_card(site):
    site.tap("PRAIRIE FOX GO")
    press(site, "Deal for me")
    assert press(site, "Undo")["board"]["grid"] == []
    press(site, "Deal for me")
    assert sum(map(len, site.tap("OOPS")["board"]["grid"])) == 39


def test_without_a_map_it_offers_only_real_steps(site):
    save_settings(site, rule="no-map")
    site.tap("PRAIRIE FOX GO")
    flip(site, 0)
    assert {value for name, value in offered(site) if name == "slot"} == {"1", "8"}


def test_a_cancelled_game_and_a_new_day_are_shuffled_anew(site):
    save_settings(site, rule=["no-map", "keep-searching"])
    site.tap("PRAIRIE FOX GO")
    corners = set()
    for _ in range(8):
        corners.add(flip(site, 0))
        site.tap("OOPS OOPS GO")
    assert len(corners) > 1
    corners.clear()
    for _ in range(8):
        corners.add(flip(site, 0))
        state = site.tap("OOPS " + "2S 3S " * 5 + "GO")
    assert (len(corners) > 1, state["board"]["day"]) == (True, 9)


@pytest.mark.parametrize("game", [*GAMES], ids=lambda game: game.id)
def test_the_page_and_the_voice_teach_from_the_same_rules(site, game):
    page, taught = words(site, f"/how/{game.id}"), [rule.text for rule in game.teaching]
    assert all(rule.text in page for rule in in_force(game.teaching))
    assert not any(
        rule.text in page
        for rule in game.teaching
        if rule.needs and rule.title != game.teaching[0].title
    )
    stories = {game.turn_story} | {one.message.story for one in game.words if one.message.story}
    stories -= {face.about for face in game.printed().faces}  # facts of nature are no rules
    stories -= set(game.house_rules.values())  # the page lists these too
    assert all(
        one.endswith(tuple(taught)) or one.startswith(("The sun has set", "Next time"))
        for one in stories
    )
    save_settings(site, rule=list(game.house_rules))
    page = words(site, f"/how/{game.id}")
    assert all(rule.text in page for rule in in_force(game.teaching, game.house_rules))
