"""Reads the settings file, which Tablehand never writes."""

import difflib
import re

from tablehand.model.errors import TablehandError, nearest, quoted
from tablehand.model.text import parse_toml
from tablehand.model.typed import TOML_STRING, plain_toml
from tablehand.settings.broker import broker_address
from tablehand.settings.schema import TYPES, Settings, overridden

SIZE_LIMIT = 64_000
_MAY_BE_OFF = ("pins.", "mqtt.discovery")
_STRING_OR_COMMENT = re.compile(rf"({TOML_STRING})|#[^\r\n]*", re.DOTALL)
_PASSWORD = re.compile(rf"""(password["']?\s*=\s*)(?:{TOML_STRING})""", re.IGNORECASE | re.DOTALL)


def parse_settings(text: str) -> Settings:
    choices = {}
    for section, content in parse_toml(text).items():
        if not isinstance(content, dict):
            raise _unknown(section)
        for key, value in content.items():
            path = f"{section}.{key}".lower()
            if path not in TYPES:
                raise _unknown(f"{section}.{key}")
            choices[path] = _switched_off(value) if path.startswith(_MAY_BE_OFF) else value
    settings = overridden(Settings(), choices)
    if settings.mqtt.url:
        broker_address(settings.mqtt.url)
    if settings.mqtt.password and not settings.mqtt.user:
        raise TablehandError("mqtt.password needs an mqtt.user beside it")
    return settings


def without_password(text: str) -> str:
    """The file's text for a backup, without the password or comments that may hold it."""
    text = _STRING_OR_COMMENT.sub(r"\1", plain_toml(text))
    text = _PASSWORD.sub(r'\1"left out of the backup"', text)
    return "".join(f"{line.rstrip()}\n" for line in re.split(r"[\r\n]", text) if line.strip())


def _unknown(path: str) -> TablehandError:
    by_last_word = {known.partition(".")[2]: known for known in TYPES}
    last_word = path.rpartition(".")[2]
    close = difflib.get_close_matches(last_word[:100].lower(), by_last_word, n=1)
    section, _, key = (by_last_word[close[0]] if close else nearest(path, TYPES)).partition(".")
    return TablehandError(f"unknown setting {quoted(path)}; did you mean {key} under [{section}]?")


def _switched_off(value: object) -> object:
    """TOML has no null, so `false` stands for it."""
    if isinstance(value, list):
        return [None if item is False else item for item in value]
    return None if value is False else value
