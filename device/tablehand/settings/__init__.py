"""The settings: their schema, their file, and which source overrides which."""

from tablehand.settings.file import SIZE_LIMIT, parse_settings, without_password
from tablehand.settings.layers import Layers
from tablehand.settings.schema import (
    ENGINES,
    Choices,
    LightSettings,
    MqttSettings,
    Pins,
    Settings,
    TableSettings,
    VoiceSettings,
    WebSettings,
)

__all__ = [
    "ENGINES",
    "SIZE_LIMIT",
    "Choices",
    "Layers",
    "LightSettings",
    "MqttSettings",
    "Pins",
    "Settings",
    "TableSettings",
    "VoiceSettings",
    "WebSettings",
    "parse_settings",
    "without_password",
]
