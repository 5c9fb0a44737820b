"""Publishes the state and each event over MQTT, and describes them to Home Assistant."""

import json
import re
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from queue import SimpleQueue

from tablehand.games.registry import Games
from tablehand.model.events import Words
from tablehand.model.signals import Report
from tablehand.outputs.contract import Output
from tablehand.outputs.mqtt.broker import Broker, Message
from tablehand.settings import MqttSettings
from tablehand.table.messages import Say
from tablehand.table.public import Update, facts

_ON_TURN = "value_json.players | selectattr('name', 'eq', value_json.turn)"
_TOKEN = (
    "{{ {'token': " + _ON_TURN + " | map(attribute='token') | first | default(none)} | tojson }}"
)
_SCORES = (
    "{% for one in value_json.players %}{{ one.name }} {{ one.score }}"
    "{{ '' if loop.last else ', ' }}{% else %}None{% endfor %}"
)
_PLAYERS = "{{ {'players': value_json.players, 'winners': value_json.winners} | tojson }}"
_EVENT = "{{ dict(value_json, event_type=value_json.id) | tojson }}"


class MqttOutput(Output):
    name = "mqtt"

    def __init__(
        self, settings: MqttSettings, games: Games, report: Report, patience: float
    ) -> None:
        self._settings, self._games = settings, games
        self._broker = Broker(settings, self._greeting, partial(report, self.name), patience)

    def start(self, first: Update) -> None:
        self._update = first
        self._broker.start()

    def show(self, update: Update) -> None:
        before, self._update = self._update, update
        # The state comes first, so that whoever acts on an event finds the state that goes with it.
        messages = [self._state()]
        if update.number != before.number:
            messages += self._events(update)
        self._broker.send(messages)

    def stop(self) -> None:
        self._broker.stop()

    def _greeting(self) -> list[Message]:
        wanted = self._settings.discovery
        return [*(announcements(self._settings, self._games) if wanted else ()), self._state()]

    def _state(self) -> Message:
        return Message(f"{self._settings.topic}/state", self._update.json)

    def _events(self, update: Update) -> Iterator[Message]:
        for fact in facts(update.answer.events):
            more = {"name": update.names.get(fact["who"]), "revision": update.state.revision}
            payload = json.dumps(more | fact).encode()
            yield Message(f"{self._settings.topic}/event", payload, retain=False)


def clear_state(settings: MqttSettings, patience: float = 5.0) -> str | None:
    """Deletes the retained state while no table is running. Returns the problem, if any."""
    reports: SimpleQueue[str | None] = SimpleQueue()
    empty = Message(f"{settings.topic}/state", b"")
    broker = Broker(settings, lambda: [empty], reports.put, patience)
    broker.start()
    problem = reports.get()
    broker.stop()
    return problem


def announcements(settings: MqttSettings, games: Games) -> Iterator[Message]:
    """Home Assistant's discovery messages: see home-assistant.io/integrations/mqtt."""
    topic, node = settings.topic, re.sub(r"[^a-zA-Z0-9_-]", "_", settings.topic)
    state = f"{topic}/state"
    entities: dict[tuple[str, str], dict[str, object]] = {
        ("sensor", "turn"): _sensor(state, "{{ value_json.turn }}", _TOKEN),
        ("sensor", "scores"): _sensor(state, _SCORES, _PLAYERS),
        ("sensor", "phase"): {"state_topic": state, "value_template": "{{ value_json.phase }}"},
        ("event", "event"): {
            "state_topic": f"{topic}/event",
            "value_template": _EVENT,
            "event_types": event_ids(games),
        },
    }
    name = "Tablehand" if topic == "tablehand" else f"Tablehand {topic}"
    for (platform, key), own in entities.items():
        config = {
            "name": key.capitalize(),
            "unique_id": f"{node}_{key}",
            "device": {"identifiers": [node], "name": name, "sw_version": version("tablehand")},
            **own,
        }
        # An event entity that comes back from "unavailable" fires its last event again.
        if platform != "event":
            config["availability_topic"] = f"{topic}/status"
        place = f"{settings.discovery}/{platform}/{node}/{key}/config"
        yield Message(place, json.dumps(config).encode())


def event_ids(games: Games) -> list[str]:
    every: list[Words] = [*Say, *(words for game in games for words in game.words)]
    return sorted({words.message.event for words in every if words.message.event})


def _sensor(topic: str, value: str, attributes: str) -> dict[str, object]:
    return {
        "state_topic": topic,
        "value_template": value,
        "json_attributes_topic": topic,
        "json_attributes_template": attributes,
    }
