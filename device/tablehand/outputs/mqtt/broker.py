"""The connection to an MQTT broker, on its own thread. It reconnects by itself."""

import hashlib
import ssl
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode, MQTTProtocolVersion
from paho.mqtt.reasoncodes import ReasonCode

from tablehand.model.wording import worded
from tablehand.settings import MqttSettings
from tablehand.settings.broker import broker_address
from tablehand.system.backoff import Backoff
from tablehand.system.worker import Worker

WAITING_LIMIT = 1000  # messages
SLOWEST_RETRY = 30.0
KEEP_ALIVE = 15  # seconds; after 1.5 times this long in silence, the broker says `offline`
_NOT_LET_IN = ("Bad user name or password", "Not authorized")


class Message(NamedTuple):
    topic: str
    payload: bytes
    retain: bool = True


class Broker:
    """Sends messages to the broker. Each new connection first sends what `greeting` returns."""

    def __init__(
        self,
        settings: MqttSettings,
        greeting: Callable[[], Iterable[Message]],
        report: Callable[[str | None], None],
        patience: float,
    ) -> None:
        self._settings, self._greeting, self._report = settings, greeting, report
        self._address, self._patience = broker_address(settings.url or ""), patience
        self._status = f"{settings.topic}/status"
        self._client: Client | None = None  # while it is connected
        self._unacked: deque[tuple[float, int, str]] = deque()  # when, message id, topic
        self._acks: dict[int, ReasonCode] = {}  # by message id
        self._refusals: dict[str, ReasonCode] = {}  # by topic
        self._turned_away = False  # the broker was reached, but did not accept the connection
        self._overflowed = False
        self._sending = threading.Lock()
        self._backoff, self._retry_at = Backoff(patience / 5, SLOWEST_RETRY), 0.0
        self._worker = Worker("mqtt", self._stay_connected)

    def start(self) -> None:
        self._worker.start()

    def send(self, messages: Iterable[Message]) -> None:
        """Never waits for the broker. While it is away, the messages are dropped."""
        with self._sending:
            if self._client:
                self._publish(self._client, messages)

    def stop(self) -> None:
        self._worker.stop()

    def _stay_connected(self, now: float) -> float:
        if now < self._retry_at:
            return self._retry_at
        # Only MQTT 5 says when it refuses a message, but an old broker knows only 3.1.1.
        problem = self._connection(MQTTProtocolVersion.MQTTv5)
        if self._turned_away and not self._worker.is_stopping:
            problem = self._connection(MQTTProtocolVersion.MQTTv311)
        if not self._worker.is_stopping:
            self._report(
                worded(
                    "The MQTT broker at {address} {problem}. Play goes on without it.",
                    address=self._address,
                    problem=problem,
                )
            )
        if time.monotonic() - now > SLOWEST_RETRY:  # the connection worked for a while
            self._backoff.reset()
        self._retry_at = time.monotonic() + self._backoff.next_pause()
        return self._retry_at

    def _connection(self, version: MQTTProtocolVersion) -> str:
        """Connects, and returns why the connection ended. A reused client would resend states."""
        endings: list[str] = []
        client, self._turned_away = self._new_client(version, endings), False
        try:
            client.connect(self._address.host, self._address.port, KEEP_ALIVE)
        except ssl.SSLError as error:
            return worded("has no TLS that can be trusted ({reason})", reason=error.reason)
        except (OSError, UnicodeError) as error:
            return worded(
                "cannot be reached ({error})", error=getattr(error, "strerror", None) or error
            )
        client.loop_start()
        try:
            return self._watch(client, endings)
        finally:
            with self._sending:
                self._turned_away = self._client is None
                self._client, self._overflowed, self._refusals = None, False, {}
                self._unacked.clear()
            if client.is_connected():
                self._say_offline(client)
            client.disconnect()
            client.loop_stop()
            self._acks.clear()

    def _new_client(self, version: MQTTProtocolVersion, endings: list[str]) -> Client:
        def on_connect(_: Client, __: Any, ___: Any, reason: ReasonCode, ____: Any) -> None:
            if reason.getName() in _NOT_LET_IN:
                endings.append(worded("refuses the user or password under [mqtt] in the settings"))
            elif reason.is_failure:
                endings.append(worded("refuses the table ({reason})", reason=reason))
            self._worker.wake()

        def on_disconnect(*_: Any) -> None:
            endings.append(worded("has gone away"))
            self._worker.wake()

        def on_publish(_: Client, __: Any, message_id: int, reason: ReasonCode, ___: Any) -> None:
            self._acks[message_id] = reason
            self._worker.wake()

        name = _client_id(self._settings.topic)
        client = Client(
            CallbackAPIVersion.VERSION2, name, protocol=version, reconnect_on_failure=False
        )
        client.on_publish = on_publish
        client.on_connect, client.on_disconnect = on_connect, on_disconnect
        client.connect_timeout = self._patience
        client.max_queued_messages_set(WAITING_LIMIT)
        client.will_set(self._status, b"offline", qos=1, retain=True)
        client.username_pw_set(self._settings.user, self._settings.password)
        if self._address.tls:
            client.tls_set()
        return client

    def _watch(self, client: Client, endings: list[str]) -> str:
        began, greeted = time.monotonic(), False
        while not (endings or self._worker.is_stopping):
            with self._sending:
                if self._client is None and client.is_connected():
                    self._client = client
                    self._publish(client, [*self._greeting(), Message(self._status, b"online")])
                self._take_acks()
                greeted |= self._client is not None and not self._unacked
                waited = self._longest_wait() if self._client else time.monotonic() - began
                if self._overflowed:
                    return worded("has fallen too far behind")
            if waited > self._patience:
                self._report(
                    worded("The MQTT broker at {address} is slow to answer.", address=self._address)
                )
            elif greeted:
                self._report(self._refusal())
            self._worker.sleep_until(time.monotonic() + self._patience / 5)
        return endings[0] if endings else ""

    def _publish(self, client: Client, messages: Iterable[Message]) -> None:
        for topic, payload, retain in messages:
            sent = client.publish(topic, payload, qos=1, retain=retain)
            if sent.rc == MQTTErrorCode.MQTT_ERR_SUCCESS:
                self._unacked.append((time.monotonic(), sent.mid, topic))
            self._overflowed |= sent.rc == MQTTErrorCode.MQTT_ERR_QUEUE_SIZE

    def _take_acks(self) -> None:
        while self._unacked and self._unacked[0][1] in self._acks:
            _, message_id, topic = self._unacked.popleft()
            if (reason := self._acks.pop(message_id)).is_failure:
                self._refusals[topic] = reason
            else:
                self._refusals.pop(topic, None)

    def _refusal(self) -> str | None:
        for topic, reason in self._refusals.items():
            return worded(
                "The MQTT broker at {address} refuses messages to {topic} ({reason}). Allow them "
                "in its access list, and restart the table.",
                address=self._address,
                topic=topic,
                reason=reason,
            )
        return None

    def _longest_wait(self) -> float:
        return time.monotonic() - self._unacked[0][0] if self._unacked else 0

    def _say_offline(self, client: Client) -> None:
        """Needed because a broker sends the last will only if the client does not disconnect."""
        sent = client.publish(self._status, b"offline", qos=1, retain=True)
        if sent.rc == MQTTErrorCode.MQTT_ERR_SUCCESS:
            sent.wait_for_publish(1)


def _client_id(topic: str) -> str:
    """A client id that never changes, so that a new connection replaces a dead one.

    Otherwise the dead one's last will arrives later, and leaves the status at `offline`. The MAC
    address keeps two tables apart. Every broker must accept an id of 23 letters and digits.
    """
    return "tablehand" + hashlib.sha256(f"{uuid.getnode()} {topic}".encode()).hexdigest()[:14]
