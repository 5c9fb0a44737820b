"""Parses the MQTT broker's address. Errors never quote it, as it may hold a password."""

from typing import NamedTuple
from urllib.parse import urlsplit

from tablehand.model.errors import TablehandError

_PORTS = {"mqtt": 1883, "tcp": 1883, "mqtts": 8883, "ssl": 8883}


class BrokerAddress(NamedTuple):
    host: str
    port: int
    tls: bool

    def __str__(self) -> str:
        return f"{self.host} port {self.port}"


def broker_address(url: str) -> BrokerAddress:
    if "@" in url:
        raise TablehandError("mqtt.url holds a user or password; put them in user and password")
    try:
        parts = urlsplit(url.strip() if "://" in url else f"mqtt://{url.strip()}")
        usual = _PORTS[parts.scheme]
        if parts.hostname and not parts.path.strip("/") and not parts.query:
            return BrokerAddress(parts.hostname, parts.port or usual, usual == _PORTS["mqtts"])
    except (KeyError, ValueError):
        pass
    raise TablehandError(
        'mqtt.url must be like "mqtt://HOST", "mqtt://HOST:PORT" or "mqtts://HOST"'
    )
