"""Lists the sound cards that can play, and turns their volume up."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablehand.model.devices import SpeakerKind
from tablehand.outputs.audio.children import Children

# USB and I2S come first because someone added them on purpose. The others may have no speaker.
BEST_FIRST = ("usb", "i2s", "headphones", "other", "hdmi")
ASOUND = Path("/proc/asound")
_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_PLAYBACK = re.compile(r"^(\d+)-(\d+): (.*) : playback \d", re.MULTILINE)
_I2S = re.compile(r"i2s|hifi|sndrpi|simple.card|max98357|rpi.?dac|iqaudio", re.IGNORECASE)
TIMEOUT = 10.0
# Not `Mic`, which would feed back, nor `Digital`, which drives amplifiers of many watts.
CONTROLS = ("Master", "PCM", "Speaker", "Headphone")
TOO_QUIET = -18.0  # dB. A level above this is someone's choice, and stays.
_CONTROL = re.compile(r"^Simple mixer control '(.*)',(\d+)\n((?: .*\n?)*)", re.MULTILINE)
_LEVEL = re.compile(r"Playback -?\d+ \[\d+%\] \[(-?[\d.]+)dB\]")
_MUTED = re.compile(r"Playback (?:(?!Capture).)*\[off\]")


class SoundCard(NamedTuple):
    kind: SpeakerKind
    number: int
    id: str
    title: str
    device: int

    @property
    def name(self) -> str:
        """The card's ALSA name. Unlike `plughw`, `sysdefault` can also open a Pi's HDMI."""
        return f"sysdefault:CARD={self.id}"

    @property
    def direct_name(self) -> str:
        """A second name to try, if `sysdefault` fails or the card's first device only records."""
        return f"plughw:CARD={self.id},DEV={self.device}"

    @property
    def is_added(self) -> bool:
        return self.kind in ("usb", "i2s")


def sound_cards() -> list[SoundCard]:
    """The cards, with the likeliest speaker first. It is quick enough to call before each line."""
    playback: dict[int, tuple[int, str]] = {}
    for number, device, description in _PLAYBACK.findall(_read("pcm")):
        playback.setdefault(int(number), (int(device), description))
    cards = []
    for number, card_id, driver, title in _CARD.findall(_read("cards")):
        if int(number) in playback:
            device, description = playback[int(number)]
            kind = _kind(driver, f"{card_id} {driver} {title} {description}")
            cards.append(SoundCard(kind, int(number), card_id, title.strip(), device))
    return sorted(cards, key=lambda card: (BEST_FIRST.index(card.kind), card.number))


def card_of(name: str, cards: list[SoundCard]) -> SoundCard | None:
    """The card in an ALSA name such as `hw:1,0` or `plughw:CARD=Device`."""
    found = re.match(r"\w+:(?:CARD=)?([^,]+)", name)
    return next((card for card in cards if found and found[1] in (card.id, str(card.number))), None)


def _kind(driver: str, description: str) -> SpeakerKind:
    if driver == "USB-Audio":
        return "usb"
    if "hdmi" in description.lower():  # before I2S, which the Pi's HDMI driver also names
        return "hdmi"
    if "headphones" in description.lower():
        return "headphones"
    return "i2s" if _I2S.search(description) else "other"


def _read(name: str) -> str:
    try:
        return (ASOUND / name).read_text(errors="replace")
    except OSError:
        return ""


def turn_up(card: SoundCard, children: Children) -> None:
    """Unmutes and raises a quiet card, since ALSA starts a new one at -20 dB. Ignores errors."""
    amixer = ["amixer", "-c", str(card.number)]
    with suppress(OSError):
        listing = children.run([*amixer, "scontents"], "", TIMEOUT).decode(errors="replace")
        for name, index, state in _CONTROL.findall(listing):
            quiet = any(float(level) <= TOO_QUIET for level in _LEVEL.findall(state))
            changes = ["0dB"] * quiet + ["unmute"] * bool(_MUTED.search(state))
            if name in CONTROLS and changes:
                command = [*amixer, "sset", f"{name},{index}", "playback", *changes]
                children.run(command, "", TIMEOUT)
