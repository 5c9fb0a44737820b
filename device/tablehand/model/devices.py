"""What the page is told about the readers, speakers, lights, buttons and doctor's checks."""

from typing import Literal, NamedTuple

from tablehand.model.cards import Card


class Finding(NamedTuple):
    part: str
    status: str  # ok, note or broken
    detail: str  # of a fault: its cause and its fix


DeviceKind = Literal["rc522", "keyboard", "serial", "pins", "pcsc"]
Hint = Literal["other-speed", "no-number", "pn532-answers"]


class ListedDevice(NamedTuple):
    """A device that is plugged in, or a reader that is expected and is not."""

    id: str  # names it for a search
    kind: DeviceKind
    name: str  # its own, if it has one
    plugged_in: bool = True
    recognised: bool = False
    in_use: bool = False
    remembered: bool = False  # so `spec` can be forgotten
    spec: str | None = None
    problem: str | None = None
    gain: int | None = None  # in dB, of an RC522 whose gain the page may set


class SearchStatus(NamedTuple):
    state: Literal["idle", "searching", "found", "not-found"] = "idle"
    listening: tuple[str, ...] = ()  # ids of the devices that the search has opened
    hint: Hint | None = None
    problem: str | None = None  # a device that did not open, or input that gave no card
    spec: str | None = None  # of the reader that was found


SpeakerKind = Literal["usb", "i2s", "headphones", "other", "hdmi", "standard", "named"]


class SpeakerInfo(NamedTuple):
    name: str  # ALSA's, and the value of the setting voice.device
    kind: SpeakerKind  # `standard` is ALSA's default, and `named` any other that is no card here
    title: str
    in_use: bool


LightRole = Literal["seat", "clockwise", "counterclockwise", "status"]


class Light(NamedTuple):
    role: LightRole
    pin: int
    seat: int = 0  # counted from one


class Button(NamedTuple):
    card: Card
    pin: int
    presses: int  # in the last test


class ButtonTrial(NamedTuple):
    buttons: tuple[Button, ...]
    seconds_left: int  # 0 while the buttons play
