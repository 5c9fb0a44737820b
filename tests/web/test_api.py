import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.formats.deckfile import format_deck
from tests.installed import REPOSITORY
from tests.rounds import DECK, UIDS, busy_taps, game_of, play, scores, state_of, table_after
from tests.serving import SHORT_WAITS, Site
from tests.web.reading import TWO, next_event


@pytest.fixture(scope="module")
def playing(tmp_path_factory):
    """Shared by the tests that must change nothing."""
    with Site(tmp_path_factory.mktemp("data")) as site:
        before = site.tap(TWO + "2H")
        yield site
        assert site.state() == before


def test_the_api_gives_the_states_that_replay_gives(site):
    state = site.tap(TWO + "2H KH AS")
    assert {**state, "device": 0} == {**json.loads(json.dumps(play(TWO + "2H KH AS"))), "device": 0}
    assert site.state() == state


def test_a_uid_is_its_card_and_an_unknown_one_costs_no_turn(site):
    site.request("/api/deck", format_deck(DECK))
    before = site.tap(TWO)
    unknown = site.request("/api/taps", {"uid": "01 02 03 04"}).json
    assert (game_of(unknown), unknown["revision"]) == (game_of(before), before["revision"] + 1)
    assert scores(site.request("/api/taps", {"uid": UIDS["2H"].lower()}).json)["Fox"] == 1


def test_a_stream_gives_the_state_at_once_after_each_change_and_as_a_heartbeat(data):
    with Site(data, waits=SHORT_WAITS._replace(heartbeat=0.2)) as site, site.stream() as stream:
        assert stream.headers["Content-Type"].startswith("text/event-stream")
        assert next_event(stream) == site.state()
        state = site.tap("HORSES")
        assert next_event(stream) == next_event(stream) == state


def test_two_phones_that_undo_together_undo_once(site):
    body = {"card": "OOPS", "revision": site.tap(TWO + "2H 3H")["revision"]}
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda _: site.request("/api/taps", body).status, range(4))
    assert sorted(answers) == [200, 409, 409, 409]
    assert scores(site.state()) == {"Fox": 1, "Owl": 0}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "JSON"),
        (b"{card", "JSON"),
        (b"[]", "JSON"),
        (b"\xff\xfe\xfd", "JSON"),
        (b"[" * 10_000, "JSON"),
        ({}, "card"),
        ({"card": "3H", "uid": "01020304"}, "one of"),
        ({"card": 7}, "text"),
        ({"card": "11H"}, "11H"),
        ({"card": "\ud800"}, "unknown card"),
        ({"uid": "04:A1"}, "not a UID"),
        ({"card": "3H", "revision": "5"}, "revision"),
        ({"card": "3H", "revision": True}, "revision"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_body_is_refused_with_its_cause(playing, body, cause):
    answer = playing.request("/api/taps", body)
    assert (answer.status, cause in answer.json["error"]) == (400, True)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["card", "uid", "x"]), inner),
    max_leaves=5,
)


@given(st.binary() | json_values.map(lambda value: {"card": value, "revision": -1}))
def test_any_body_gets_a_clear_refusal(playing, body):
    answer = playing.request("/api/taps", body)
    assert answer.status in (400, 409)
    assert answer.json["error"]


@given(
    st.sampled_from(
        [
            "/play",
            "/deck/enrol",
            "/deck/import",
            "/deck/remove",
            "/deck/replace",
            "/moves/0",
            "/people/merge",
            "/settings",
            "/settings/restore",
            "/people/erase/game",
        ]
    ),
    st.dictionaries(st.sampled_from(["slot", "volume", "file", "x"]), st.text().map("?{}".format)),
)
def test_any_form_gets_a_clear_refusal(playing, path, fields):
    assert playing.form(path, **fields).status == 400


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Authorization": "Bearer wrong"},
        {"Authorization": "Bearer é"},
        {"Cookie": "tablehand=x"},
    ],
)
def test_control_needs_the_token_from_loopback_too(playing, headers):
    rules = playing.flask.url_map.iter_rules()
    posts = [rule.rule.replace("<int:step>", "0") for rule in rules if "POST" in rule.methods]
    posts = [path for path in posts if not path.startswith("/join")]
    assert {"/api/taps", "/api/deck", "/api/restore", "/play", "/deck/forget"} < set(posts)
    for path, body in [
        *((path, {"card": "3H"}) for path in posts),
        ("/api/backup", None),
        ("/api/deck", None),
        *((path, None) for path in ("/settings", "/people", "/deck", "/moves/0")),
    ]:
        assert playing.request(path, body, control=False, headers=headers).status == 401, path


def test_an_unknown_route_or_method_is_json_too(playing):
    assert playing.request("/api/nothing").status == 404
    answer = playing.request("/api/taps")
    assert (answer.status, "POST" in answer.headers["Allow"], "error" in answer.json) == (
        405,
        True,
        True,
    )


def test_the_manual_names_every_route_field_event_and_question(site):
    manual = (REPOSITORY / "docs/reference/api.md").read_text()
    named = set(re.findall(r"`(?:GET |POST )?([^`\n]+)`", manual))
    rules = (rule.rule for rule in site.flask.url_map.iter_rules() if rule.rule.startswith("/api/"))
    used = {rule.replace("<game_id>", "GAME") for rule in rules}
    used |= site.state()["device"].keys()
    for seed in range(2):
        for _, table in busy_taps(seed, 600, table=table_after("rule:friends-call 7H")):
            state = state_of(table)
            used.update(state, state["board"] or (), *state["players"], *state["events"])
            used.update([state["question"] or "question"], (one["id"] for one in state["events"]))
    assert {"calling", "away", "death", "/api/taps"} <= used
    assert used - named == set()
