"""The game is read back from the pixels, as they go to the LEDs, by colour and brightness alone."""

import math
import random
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, product

import pytest
from msgspec.structs import replace as with_fields

from tablehand.model.cards import ANIMALS
from tablehand.outputs.colour.limits import for_leds
from tablehand.outputs.colour.picture import film, trial_picture
from tablehand.outputs.colour.shapes import as_wired
from tablehand.outputs.colour.sight import COLOURS
from tablehand.settings import LightSettings
from tablehand.table.apply import apply
from tablehand.table.public import Device, PartHealth
from tablehand.table.publish import public_update
from tests.rounds import (
    DEAL,
    ENGLISH,
    EVERY_GAME,
    HORSES_GAME,
    HORSES_WON_BY_OWL,
    PRAIRIE_GAME,
    busy_taps,
    legal_game,
    table_after,
    update_after,
)

RING, PANEL = LightSettings(), LightSettings(shape="panel")
LARGE_RING, SMALL_RING = LightSettings(count=60), LightSettings(count=12)
THREE = "HORSES FOX OWL BEAR GO"
both_shapes = pytest.mark.parametrize("settings", [RING, PANEL], ids=["ring", "panel"])


def frames(update, settings):
    return [for_leds(frame.pixels, settings.brightness) for frame in film(update, settings)]


def updates(game, seed, players):
    table, commands = legal_game(game, seed, players, most=260)
    for command in commands:
        table = apply(table, command)
        yield public_update(table, ENGLISH)


def by_colour(pixels, places):
    """The brightness of each lit pixel among `places`, under its animal's token or "white"."""
    found, known = defaultdict(dict), COLOURS | {"white": (1, 1, 1)}
    for at in places:
        if top := max(pixels[at]):
            hue = [part / top for part in pixels[at]]
            found[min(known, key=lambda name: math.dist(known[name], hue))][at] = top
    return found


def read_seats(lanes, mark):
    """Who is on turn, and everyone's pips. The white mark is the measure of brightness."""
    [turn] = [token for token, lane in lanes.items() if min(lane.values()) > mark / 2]
    dimmest_pip = {token: mark if token == turn else mark / 7 for token in lanes}
    return turn, {
        token: sum(level > dimmest_pip[token] for level in lane.values())
        for token, lane in lanes.items()
    }


def pips_for(state, lanes):
    room = min(map(len, lanes.values()))
    worth = math.ceil(max(1, *(player.score for player in state.players)) / room)
    return {player.token: math.ceil(player.score / worth) for player in state.players}


def in_play(game, seed, players):
    for update in updates(game, seed, players):
        if update.state.phase == "playing" and not update.state.question:
            yield update, update.state, update.details.turn


@pytest.mark.parametrize("settings", [RING, LARGE_RING], ids=["24", "60"])
@pytest.mark.parametrize(
    ("game", "players"),
    [*product([HORSES_GAME], (2, 3, 6)), *product([PRAIRIE_GAME], (2, 4))],
    ids=lambda one: getattr(one, "id", one),
)
def test_a_ring_shows_the_turn_the_direction_and_every_score(game, players, settings):
    seen = set()
    for seed in range(3):
        for update, state, turn in in_play(game, seed, players):
            lanes = by_colour(frames(update, settings)[-1], range(settings.count))
            [(mark, level)] = lanes.pop("white").items()
            assert list(lanes) == [player.token for player in state.players]
            assert read_seats(lanes, level) == (turn, pips_for(state, lanes))
            before = -1 if state.direction == "clockwise" else 1
            assert (mark + before) % settings.count in lanes[turn]
            seen |= {state.direction, max(player.score for player in state.players)}
    assert {0, 1, 2} <= seen and (game is PRAIRIE_GAME or "counterclockwise" in seen)


@pytest.mark.parametrize("players", [3, 4, 6])
def test_a_panel_shows_dead_horses_as_bars(players):
    for update, state, turn in in_play(HORSES_GAME, players, players):
        lanes = by_colour(frames(update, PANEL)[-1], range(64))
        [(mark, level)] = lanes.pop("white").items()
        assert read_seats(lanes, level) == (turn, pips_for(state, lanes))
        seats, way = list(lanes), 1 if state.direction == "clockwise" else -1
        assert mark + 1 in lanes[seats[(seats.index(turn) + way) % players]]


@pytest.mark.parametrize(("seed", "players"), [(0, 1), (1, 2), (2, 3), (3, 4)])
def test_a_panel_shows_the_prairie_with_its_pawns_and_the_scores_below(seed, players):
    for update, state, turn in in_play(PRAIRIE_GAME, seed, players):
        pixels = frames(update, PANEL)[-1]
        lanes = by_colour(pixels, range(48, 64))
        assert read_seats(lanes, max(pixels[40:48])[0] or 61) == (turn, pips_for(state, lanes))
        on_map = by_colour(pixels, range(40))
        ground = on_map.pop("white")
        pawns = {
            token: divmod(at, 8) for token, lit in on_map.items() for at in lit if lit[at] > 40
        }
        positions = {one.token: tuple(one.position) for one in state.players if one.position}
        assert pawns.items() <= positions.items() and pawns.get(turn) == positions.get(turn)
        assert set(pawns.values()) == set(positions.values())  # pawns may share a card
        cards = {
            divmod(at, 8): (level > 12, level in range(5, 12) or level > 22)
            for at, level in ground.items()
        }
        assert cards == {
            (row, column): ((row, column) in map(tuple, state.board["steps"]), face == "?")
            for row, faces in enumerate(state.board["grid"])
            for column, face in enumerate(faces)
            if face != "hole" and (row, column) not in pawns.values()
        }


@both_shapes
def test_deals_that_differ_only_face_down_look_the_same(settings):
    first, *hidden = DEAL.split()
    films = []
    for seed in range(3):
        random.Random(seed).shuffle(hidden)
        table, seen = table_after("PRAIRIE FOX OWL GO"), []
        for card in [first, *hidden, first]:
            table = table_after(card, table)
            seen.append(frames(public_update(table, ENGLISH), settings))
        films.append(seen)
    assert films[0] == films[1] == films[2]
    assert len({str(one) for one in films[0]}) > 20


@both_shapes
def test_seats_light_as_they_are_taken(settings):
    for count in range(7):
        seated = list(ANIMALS)[::-1][:count]
        still = frames(update_after(f"HORSES {' '.join(seated)}"), settings)[-1]
        assert [*by_colour(still, range(len(still)))] == seated


@both_shapes
def test_each_signal_has_a_pattern_of_its_own_so_that_colour_need_not_tell(settings):
    playing = update_after(THREE)
    broken = with_fields(playing.state, device=Device((PartHealth(False, "unplugged"),)))
    signals = [replace(playing, state=broken), playing] + [
        update_after(taps)
        for taps in (
            *(f"{THREE} {last}" for last in ("AS", "HORSES", "2H", "2S", "JH", "JD", "KH")),
            HORSES_WON_BY_OWL,
            f"PRAIRIE FOX OWL BEAR GO {DEAL} AS",
        )
    ]
    greys = [[[*map(max, frame)] for frame in frames(one, settings)] for one in signals]
    assert all(one != other for one, other in combinations(greys, 2))


def test_a_rescue_by_the_red_player_is_no_refusal():
    rescue = frames(update_after(f"PRAIRIE BEAR GO {DEAL} AS"), RING)
    assert all("white" in by_colour(frame, range(24)) for frame in rescue[:-1]) and rescue[:-1]


def test_herds_travel_the_way_that_they_pass():
    def path_of_fox(card):
        lanes = (
            by_colour(frame, range(24))["KS"]
            for frame in frames(update_after(f"{THREE} {card}"), RING)[:6]
        )
        return [max(lane, key=lane.get) for lane in lanes]

    ways = {update_after(f"{THREE} {card}").state.said: path_of_fox(card) for card in ("JH", "JD")}
    for said, path in ways.items():
        assert path == sorted(path, reverse="right" in said) and path[0] != path[-1]


def assert_short_and_within_the_supply(update):
    for settings in (RING, PANEL, SMALL_RING, LightSettings(count=64, brightness=100)):
        *moving, still = film(update, settings)
        assert sum(frame.seconds for frame in moving) <= 2 and still.seconds == math.inf
        for pixels in frames(update, settings):
            assert len(pixels) == (64 if settings is PANEL else settings.count)
            assert len(pixels) + sum(map(sum, pixels)) / 255 * 20 <= 400


@pytest.mark.parametrize("game", EVERY_GAME, ids=lambda game: game.shelf_id)
def test_every_game_has_short_animations_and_stays_within_the_supply(game):
    for players in (game.players[0], game.players[-1]):
        for update in [*updates(game, 1, players)][::-3]:
            assert_short_and_within_the_supply(update)


def test_so_does_an_evening_of_slips_joins_and_undos():
    for _, table in busy_taps(30, 300):
        assert_short_and_within_the_supply(public_update(table, ENGLISH))


@pytest.mark.parametrize(
    ("wiring", "chain"),
    [
        ({}, [0, 1, 2]),
        ({"first": 23}, [23, 0, 1]),
        ({"first": 1, "reversed": True}, [1, 0, 23]),
        ({"shape": "panel", "zigzag": True}, [*range(8), 15, 14]),
        ({"shape": "panel", "reversed": True}, [0, 8, 16]),
        ({"shape": "panel", "first": 1}, [7, 15, 23]),
        ({"shape": "panel", "first": 2}, [63, 62, 61]),
        ({"shape": "panel", "first": 3, "reversed": True}, [56, 57, 58]),
    ],
    ids=str,
)
def test_the_chain_may_begin_anywhere_and_run_either_way(wiring, chain):
    settings = LightSettings(**wiring)
    pixels = range(len(trial_picture(settings)))
    assert as_wired(pixels, settings)[: len(chain)] == chain
    assert sorted(as_wired(pixels, settings)) == list(pixels)
