import json
import re
import signal
import socket
from contextlib import ExitStack, closing, suppress

import pytest
from jinja2 import StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tablehand.outputs.installed import OutputWaits
from tests.fakes.broker_link import BrokerLink
from tests.flipping import TRICKY, tricky_file
from tests.installed import REPOSITORY
from tests.mosquitto import PASSWORD, Listener, Mosquitto
from tests.rounds import DEAL, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, cards_of
from tests.running import Table, tablehand, wait_for
from tests.serving import SHORT_WAITS, Site

pytestmark = pytest.mark.slow

WAITS = SHORT_WAITS._replace(outputs=OutputWaits(broker=0.5))
STATE, EVENT, STATUS = (f"tablehand/{name}" for name in ("state", "event", "status"))


@pytest.fixture
def broker(tmp_path):
    with closing(Mosquitto(tmp_path / "broker")) as running:
        yield running


@pytest.fixture
def listen(broker):
    with ExitStack() as leaving:
        yield lambda: leaving.enter_context(closing(Listener(broker)))


@pytest.fixture
def site(data, broker):
    with Site(data, broker.settings(), waits=WAITS) as running:
        wait_for(lambda: health(running).get("ok"))
        yield running


def health(table):
    return table.state()["device"].get("mqtt", {})


def problem(table, words):
    return wait_for(lambda: words in (found := health(table).get("problem", "")) and found)


def catch_up(house, site):
    wait_for(lambda: json.loads(house.newest(STATE) or "null") == site.state())


def events_of(site, taps):
    states = [site.tap(card) for card in cards_of(taps)]
    return [(state["revision"], event) for state in states for event in state["events"]]


def assert_heard(house, expected):
    wait_for(lambda: len(house.texts(EVENT)) >= len(expected))
    heard = [json.loads(text) for text in house.texts(EVENT)]
    assert [(one.pop("revision"), one) for one in heard] == [
        (revision, {"name": {"KS": "Fox", "QS": "Owl"}.get(event["who"]), **event})
        for revision, event in expected
    ]


def rendered(template, payload, **more):
    """As Home Assistant does."""
    jinja = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
    return jinja.from_string(template).render(value_json=json.loads(payload), **more).strip()


def test_every_event_arrives_once_and_in_order(site, listen):
    house = listen()
    expected = events_of(site, f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} OOPS 7H")
    assert {"death", "rescue", "over", "undo"} <= {event["id"] for _, event in expected}
    catch_up(house, site)
    assert_heard(house, expected)


def test_no_hidden_card_is_sent(site, listen):
    house = listen()
    site.tap(f"PRAIRIE FOX OWL GO {DEAL} 2S 5D")
    catch_up(house, site)
    sent = " ".join(one.payload.decode() for one in house.messages)
    assert set(re.findall(r"\w+", sent)) & set(DEAL.split()) == {"2S"}


def test_the_retained_state_is_right_after_the_broker_restarts(site, broker, listen):
    site.tap("HORSES FOX OWL GO")
    broker.close()
    assert "Play goes on" in problem(site, "127.0.0.1")
    site.tap("2H 2S")
    broker.start()
    wait_for(lambda: health(site)["ok"])
    catch_up(listen(), site)
    house = listen()
    wait_for(lambda: len(house.retained()) == 6)
    assert (json.loads(house.retained()[STATE]), house.retained()[STATUS]) == (
        site.state(),
        "online",
    )
    assert_heard(house, events_of(site, "3H"))  # and nothing stale before it


def test_a_slow_broker_is_reported_delays_no_tap_and_misses_nothing(site, broker, listen):
    house = listen()
    broker.freeze()
    expected = events_of(site, HORSES_WON_BY_OWL)
    problem(site, "slow")
    broker.thaw()
    wait_for(lambda: health(site)["ok"])
    assert_heard(house, expected)


def test_a_broker_that_falls_far_behind_gets_a_fresh_start(site, broker, listen, caplog):
    broker.freeze()
    site.tap("HORSES FOX OWL GO " + "2H OOPS " * 200 + "3H")
    wait_for(lambda: "too far behind" in caplog.text)
    broker.thaw()
    house = listen()
    wait_for(lambda: health(site)["ok"] and house.newest(STATUS) == "online")
    catch_up(house, site)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_offline_appears_however_the_table_stops(data, tmp_path, broker, listen, how):
    (settings := tmp_path / "settings.toml").write_text(broker.settings())
    house = listen()
    with Table(data, "--config", settings) as table:
        wait_for(lambda: house.newest(STATUS) == "online")
        table.stop(how)
        wait_for(lambda: house.newest(STATUS) == "offline")


def test_the_will_of_a_link_that_broke_unseen_does_not_outlast_the_new_link(data, broker, listen):
    house = listen()
    with (
        closing(BrokerLink(broker.port)) as link,
        Site(data, broker.settings(port=link.port), waits=WAITS),
    ):
        wait_for(lambda: house.newest(STATUS) == "online")
        link.table_ends[0].shutdown(socket.SHUT_RDWR)
        wait_for(lambda: house.texts(STATUS).count("online") == 2)
        with suppress(OSError):  # as if the broker had waited out its keep-alive
            link.broker_ends[0].shutdown(socket.SHUT_WR)
        wait_for(lambda: "offline" in house.texts(STATUS))
        assert house.newest(STATUS) == "online"


@pytest.mark.parametrize(("allowed", "hears"), [("other/#", False), ("tablehand/#", True)])
def test_a_topic_that_the_access_list_denies_is_a_fault(data, tmp_path, allowed, hears):
    with (
        closing(Mosquitto(tmp_path / "strict", may_use=allowed)) as broker,
        closing(Listener(broker)) as house,
        Site(data, broker.settings(), waits=WAITS) as site,
    ):
        assert "homeassistant/" in problem(site, "access list")
        expected = events_of(site, "HORSES FOX OWL GO")
        assert_heard(house, expected if hears else [])
        assert not health(site)["ok"]


@pytest.mark.parametrize("answer", [b"\x20\2\0\1", b""], ids=["says so", "hangs up"])
def test_a_broker_that_knows_no_mqtt_5_still_gets_every_event(data, broker, listen, caplog, answer):
    house = listen()
    with (
        closing(BrokerLink(broker.port, to_version_5=answer)) as link,
        Site(data, broker.settings(port=link.port), waits=WAITS) as site,
    ):
        wait_for(lambda: health(site).get("ok"))
        assert_heard(house, events_of(site, "HORSES FOX OWL GO"))
    assert "Play goes on" not in caplog.text


def test_a_refused_password_is_reported_and_shown_nowhere(data, tmp_path, broker):
    (settings := tmp_path / "settings.toml").write_text(broker.settings("hunter2"))
    with Table(data, "--config", settings) as table:
        problem(table, "refuses the user or password")
        assert table.tap("HORSES")["phase"] == "seating"
        report = tablehand("doctor", "--json", "--data", data, "--config", settings)
        pages = [table.request(path).body for path in ("/", "/settings", "/api/backup")]
        assert "refuses" in report.stdout and "refuses" in table.errors and b"[mqtt]" in pages[2]
        shown = report.stdout + report.stderr + table.output + table.errors
        assert b"hunter2" not in b"".join(pages) + shown.encode()


def test_tls_is_never_given_up_for_a_plain_broker(data, broker, listen):
    house = listen()
    with Site(data, broker.settings(scheme="mqtts"), waits=WAITS) as site:
        assert PASSWORD not in problem(site, "Play goes on")
    assert house.messages == []


def test_home_assistant_can_read_the_turn_the_scores_the_phase_and_every_event(site, listen):
    house = listen()

    def config(platform, name):
        topic = f"homeassistant/{platform}/tablehand/{name}/config"
        return json.loads(wait_for(lambda: house.retained().get(topic)))

    def sensor(name):
        catch_up(house, site)
        own = config("sensor", name)
        assert (own["availability_topic"], own["unique_id"]) == (STATUS, f"tablehand_{name}")
        payload = house.newest(own["state_topic"])
        attributes = json.loads(rendered(own.get("json_attributes_template", "{}"), payload))
        return rendered(own["value_template"], payload), attributes

    assert (sensor("turn"), sensor("scores")[0]) == (("None", {"token": None}), "None")
    site.tap("HORSES FOX OWL GO 2H")
    assert (sensor("turn"), sensor("phase")) == (("Owl", {"token": "QS"}), ("playing", {}))
    assert (sensor("scores")[0], sensor("scores")[1]["players"][0]["score"]) == ("Fox 1, Owl 0", 1)
    site.tap("2S HORSES GO")
    catch_up(house, site)
    own = config("event", "event")
    assert "availability_topic" not in own  # each return would fire the last event again
    fired = [json.loads(rendered(own["value_template"], one)) for one in house.texts(EVENT)]
    assert (
        {"start", "horse", "death"} <= {one["event_type"] for one in fired} <= {*own["event_types"]}
    )


def test_the_manuals_recipe_gives_each_player_a_colour_of_their_own(site, listen):
    house, recipe = listen(), (REPOSITORY / "docs/reference/mqtt.md").read_text()
    template = re.search(r"(?s)rgb_color: >\n(.*?)```", recipe)[1]
    site.tap("HORSES FOX OWL BEAR FROG DUCK MOUSE GO 2H 3H 4H 5H 6H")
    turns = wait_for(lambda: found if len(found := turn_events(house)) == 6 else None)
    colours = {rendered(template, "{}", trigger={"payload_json": event}) for event in turns}
    assert [len(json.loads(colour)) for colour in colours] == [3] * 6


def turn_events(house):
    return [event for text in house.texts(EVENT) if (event := json.loads(text))["id"] == "turn"]


def test_a_made_games_words_arrive_as_text_and_its_events_are_announced(site, listen):
    house = listen()
    site.request("/api/games", tricky_file().encode())
    site.request("/api/taps", {"game": "ours"})
    assert_heard(house, events_of(site, "FOX OWL GO 2H 4H"))
    catch_up(house, site)
    heard = [json.loads(text) for text in house.texts(EVENT)]
    assert TRICKY in [one.get("kind") for one in heard]
    config = json.loads(house.newest("homeassistant/event/tablehand/event/config"))
    assert {one["id"] for one in heard} <= set(config["event_types"])
