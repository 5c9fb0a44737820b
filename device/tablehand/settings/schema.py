"""Every setting, with its type and its default. `settings.example.toml` explains each."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple, get_args

import msgspec
from msgspec import Meta, Struct

from tablehand.model.errors import TablehandError, quoted
from tablehand.model.events import OwnText
from tablehand.model.typed import folded

ENGINES = ("auto", "off", "espeak", "pico", "piper")
_SECRET = ("mqtt.url", "mqtt.password")

Choices = Mapping[str, Any]  # some settings by their paths, such as {"voice.volume": 40}

# A description completes the sentence "This setting must be …".
_Text = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f]+\Z")]
_PinNumber = Annotated[int, Meta(ge=0, le=27)]
Flag = Annotated[bool, Meta(description="true or false")]
Text = Annotated[_Text, Meta(description="text in quotes")]
OptionalText = Annotated[_Text | None, Meta(description="text in quotes")]
Texts = Annotated[tuple[_Text, ...], Meta(description='a list of texts, like ["one", "two"]')]
Origins = Annotated[
    tuple[Annotated[str, Meta(pattern=r"(?i)\Ahttps?://[a-z0-9.-]+(:[0-9]{1,5})?/?\Z")], ...],
    Meta(description='a list of addresses with no path, like ["http://homeassistant.local:8123"]'),
]
Port = Annotated[int, Meta(ge=0, le=65535, description="a number from 0 to 65535")]
Percent = Annotated[int, Meta(ge=0, le=100, description="a number from 0 to 100")]
Speed = Annotated[int, Meta(ge=60, le=150, description="a percentage from 60 to 150")]
Seconds = Annotated[int, Meta(ge=0, le=3600, title="seconds", description="from 0 to 3600 seconds")]
LanguageCode = Annotated[_Text, Meta(max_length=20, description='a code in quotes, like "es"')]
Engine = Annotated[
    str, Meta(pattern=rf"\A({'|'.join(ENGINES)})\Z", description="one of " + ", ".join(ENGINES))
]
Spellings = Annotated[
    dict[str, _Text], Meta(description='names with their spellings, like { Siobhan = "Shivawn" }')
]
SCENE_LIMIT = 500  # characters, which is about half a minute of speech
Scenes = Annotated[
    dict[str, Annotated[_Text, Meta(max_length=SCENE_LIMIT)]],
    Meta(
        description=f'ids with a line of up to {SCENE_LIMIT} characters, like {{ pairs = "Once…" }}'
    ),
]
_Topic = Annotated[str, Meta(pattern=r"\A[\w-]+(/[\w-]+)*\Z", max_length=200)]
Topic = Annotated[_Topic, Meta(description='words between slashes, like "home/tablehand"')]
OptionalTopic = Annotated[_Topic | None, Meta(description='a topic like "homeassistant", or false')]
Pin = Annotated[_PinNumber | None, Meta(description="a BCM number from 0 to 27, or false")]
SeatPins = Annotated[
    tuple[_PinNumber | None, ...],
    Meta(
        max_length=6,
        description="a list of up to six BCM numbers (false for a seat with no light)",
    ),
]


class Label(str):
    """Puts a `Flag`, a percentage or `Seconds` on the Settings page, under these words."""


class TableSettings(Struct, frozen=True):
    readers: Texts = ()
    rules: Texts = ()
    hidden_games: Texts = ()
    horses_card: OptionalText = None
    own_decks: Texts = ()
    printed_deck: Annotated[Flag, Label("We play with the printed deck")] = False
    scenes: Scenes = msgspec.field(default_factory=dict)
    story: Annotated[
        Flag, Label("Tell the story and explain the cards to anyone who has not heard them")
    ] = True
    reminder: Annotated[Flag, Label("After a quiet half minute, say whose turn it is")] = True
    found_readers: Texts = ()
    language: LanguageCode = "en"
    walk_up: Annotated[
        Seconds, Label("Walk-up mode: reset for the next visitors after this much quiet (0 is off)")
    ] = 0

    def scene_for(self, game_id: str) -> str:
        """The scene that was typed for this game, if any."""
        return OwnText(
            next((text for key, text in self.scenes.items() if folded(key) == game_id), "")
        )


class WebSettings(Struct, frozen=True):
    host: Text = "0.0.0.0"
    port: Port = 8080
    names: Texts = ()
    embed: Origins = ()
    private_history: Annotated[
        Flag, Label("Show History and everyone's names only on paired phones")
    ] = True


class VoiceSettings(Struct, frozen=True):
    engine: Engine = "auto"
    device: OptionalText = None
    volume: Annotated[Percent, Label("Volume")] = 80
    mute: Annotated[Flag, Label("Mute the table's speaker")] = False
    keep_awake: Flag = False
    say_as: Spellings = msgspec.field(default_factory=dict)
    speed: Annotated[Speed, Label("Speed of speech")] = 100


class Pins(Struct, frozen=True):
    """BCM numbers. None is a part that is switched off."""

    seats: SeatPins = (17, 27, 22, 23, 24, 26)
    clockwise: Pin = 13
    counterclockwise: Pin = 16
    status: Pin = 4
    buzzer: Pin = 12
    go: Pin = 5
    oops: Pin = 6
    rc522_reset: Pin = 25


_Host = Annotated[str, Meta(pattern=r"\A([A-Za-z0-9.-]{1,253}(:[0-9]{1,5})?)?\Z")]
# Bus 0 is the RC522's, and these lights have no chip select by which to share it.
_SpiDevice = Annotated[str, Meta(pattern=r"\A([1-6]\.[0-2])?\Z")]


class LightSettings(Struct, frozen=True):
    """The colour lights."""

    wled: Annotated[_Host | None, Meta(description='a name or address, like "wled.local"')] = None
    apa102: Annotated[
        _SpiDevice | None, Meta(description='an SPI device past bus 0, like "1.0"')
    ] = None
    shape: Annotated[str, Meta(pattern=r"\A(ring|panel)\Z", description='"ring" or "panel"')] = (
        "ring"
    )
    count: Annotated[int, Meta(ge=12, le=64, description="a number from 12 to 64")] = 24
    brightness: Percent = 40
    first: Annotated[int, Meta(ge=0, le=63, description="a number from 0 to 63")] = 0
    reversed: Flag = False
    zigzag: Flag = False


class MqttSettings(Struct, frozen=True):
    url: OptionalText = None
    topic: Topic = "tablehand"
    user: OptionalText = None
    password: OptionalText = None
    discovery: OptionalTopic = "homeassistant"


class Settings(Struct, frozen=True):
    table: TableSettings = msgspec.field(default_factory=TableSettings)
    web: WebSettings = WebSettings()
    voice: VoiceSettings = msgspec.field(default_factory=VoiceSettings)
    pins: Pins = Pins()
    lights: LightSettings = LightSettings()
    mqtt: MqttSettings = MqttSettings()


TYPES: dict[str, Any] = {
    f"{section}.{key}": kind
    for section, keys in Settings.__annotations__.items()
    for key, kind in keys.__annotations__.items()
}


class PageField(NamedTuple):
    """A setting as the Settings page shows it."""

    path: str
    section: str
    name: str
    label: str
    control: str  # "switch", "slider" or "seconds"
    least: int
    most: int


def page_fields() -> Iterator[PageField]:
    """The settings that have a `Label`."""
    for path, kind in TYPES.items():
        base, limits, *more = get_args(kind)
        if more and isinstance(more[-1], Label):
            section, name = path.split(".")
            control = "switch" if base is bool else limits.title or "slider"
            yield PageField(path, section, name, more[-1], control, limits.ge, limits.le)


def checked(path: str, value: object) -> Any:
    if path not in TYPES:
        raise TablehandError(f"unknown setting {quoted(path)}")
    try:
        return msgspec.convert(value, TYPES[path])
    except msgspec.ValidationError:
        wanted = [one for one in get_args(TYPES[path]) if isinstance(one, Meta)][-1].description
        found = "" if path in _SECRET else f", not {quoted(str(value))}"
        raise TablehandError(f"{path} must be {wanted}{found}") from None


def overridden(settings: Settings, choices: Choices) -> Settings:
    for path, value in choices.items():
        name, _, key = path.partition(".")
        change = {key: checked(path, value)}
        section = msgspec.structs.replace(getattr(settings, name), **change)
        settings = msgspec.structs.replace(settings, **{name: section})
    return settings
