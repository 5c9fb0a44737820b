"""The games that are drawn from stock parts, each played to its end in a browser."""

import random

import pytest

from tablehand.games import Setup
from tablehand.games.match import begin
from tablehand.model.events import Player
from tests.browser import PHONE, TV, caught_up, open_page, settled, violations
from tests.flipping import game_file, with_game
from tests.rounds import GAMES
from tests.running import Table, import_deck, serial_spec
from tests.sweeps import sweep
from tests.web.browsing.test_layout import FEW_SHAPES, NAMES, faults_at_each_shape, with_names
from tests.web.reading import save_settings

NEEDED = "h1, #said, .player .score, .control, .token, .stage .tile, .guesses li"
SHAPES = PHONE, PHONE[::-1], TV
LARGEST = game_file(
    {"effect": "gain", "count": 30, "amount": 3, "say": "What a very fine find for {who}!"},
    *({"name": f"chest {number}", "effect": "hold", "count": 3} for number in range(4)),
    {"effect": "reverse", "count": 4},
    title="The Great Big Treasure Hunt of Our House",
)


def whole_game(game_id, players, rules):
    """The taps of a game of random legal moves, from the deal to the end."""
    game, chance = with_game(LARGEST).games.named(game_id), random.Random(1)
    seats = tuple(map(Player, NAMES))[:players]
    match = begin(game, Setup(seats, rules=frozenset(rules)), 1, {})
    while not match.over:
        after = [match.play_step(card) for card in game.legal(match.now.state)]
        scoring = [one for one in after if sum(one.view.scores) > sum(match.view.scores)]
        # Blind luck would need a thousand taps to find every pair.
        match = chance.choice(scoring if scoring and chance.random() < 0.4 else after)
    return " ".join(match.steps()).replace("+", " ").split()


@pytest.mark.parametrize(
    ("game", "players", "rules", "cards", "shapes"),
    [
        pytest.param("safe", 6, ["big-safe"], "practice", FEW_SHAPES[:2], id="the fullest board"),
        sweep("safe", 2, [], "real", SHAPES, id="safe"),
        sweep("pairs", 6, ["pairs-big"], "practice", SHAPES, id="big pairs"),
        sweep("pairs", 2, [], "practice", SHAPES, id="practice pairs"),
        sweep("pairs", 2, [], "real", SHAPES, id="pairs"),
        sweep("round-up", 1, [], "practice", SHAPES, id="round-up alone"),
        sweep("round-up", 6, [], "real", SHAPES, id="round-up"),
        sweep("eights", 6, [], "real", SHAPES, id="eights"),
        sweep("lost-ponies", 6, [], "real", SHAPES, id="ponies"),
        sweep("lost-ponies", 6, [], "practice", SHAPES, id="practice ponies"),
        sweep("ours", 6, [], "real", SHAPES, id="the largest made game"),
        sweep("ours", 2, [], "practice", SHAPES, id="the largest made game, for practice"),
    ],
)
def test_a_game_fits_from_start_to_end(browser, data, line, game, players, rules, cards, shapes):
    if cards == "real":
        import_deck(data)
    with Table(data, reader=serial_spec(line) if cards == "real" else "none") as table:
        with_names(table)
        table.request("/api/games", LARGEST)
        save_settings(table, rule=rules)
        table.form("/play", game=game)
        table.tap(" ".join(list(NAMES)[:players]))
        page, found = open_page(browser, table, reduced_motion="reduce"), []
        taps = whole_game(game, players, rules)
        late = len(taps) * 4 // 5
        for number, some in enumerate([["GO"], taps[:late], taps[late:]]):
            for start in range(0, len(some), 100):
                state = table.tap(" ".join(some[start : start + 100]))
            caught_up(page, table)
            label = f"{game} {players} {cards} {number}"
            found += faults_at_each_shape(page, label, NEEDED, shapes)
            if number == 1:
                page.emulate_media(color_scheme="dark" if cards == "real" else "light")
                found += map(str, violations(page))
        assert state["phase"] == "over"
        assert not found + page.errors, "\n".join(found + page.errors)


@pytest.mark.sweep
@pytest.mark.parametrize("title", ["Pairs", "Round-up", "Crack the Safe"])
def test_a_newcomer_plays_to_the_end_by_pressing(browser, table, title):
    save_settings(table, rule="pairs-small")
    page, chance = open_page(browser, table, PHONE, reduced_motion="reduce"), random.Random(1)
    for name in (title, "Fox", "Start"):
        page.get_by_role("button", name=name).first.click()
    settled(page)
    while table.state()["phase"] != "over":
        chance.choice(page.locator("#deal, .stage button, #card-GO").all()).click()
        settled(page)
    assert page.errors == []


@pytest.mark.parametrize("shapes", [pytest.param([PHONE], id="phone"), sweep(SHAPES, id="all")])
def test_the_shelf_and_a_class_of_thirty_fit(browser, data, line, shapes):
    import_deck(data)
    with Table(data, reader=serial_spec(line)) as table:
        names = [f"{name.split()[-1]} {letter}" for name in NAMES.values() for letter in "ABCDE"]
        table.form("/people", several="\n".join(names))
        save_settings(table, walk_up=60)
        page = open_page(browser, table, reduced_motion="reduce")
        assert page.locator("button.box").count() == len(GAMES.shelf)
        found = faults_at_each_shape(page, "walk-up shelf", "h1, .box", shapes)
        page.get_by_role("button", name="Pairs").click()
        settled(page)
        assert page.locator(".class-list button").count() == len(names)
        found += faults_at_each_shape(page, "class list", "h1, .token, .control", shapes)
        assert not found, "\n".join(found)
