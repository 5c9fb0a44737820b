"""Which speaker plays: the chosen one, or else the best that works, as cards come and go."""

import math
import re
import time

from tablehand.model.devices import SpeakerInfo, SpeakerKind
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.wording import worded
from tablehand.outputs.audio.aplay import names_set_up, play, speaker_fault, try_device
from tablehand.outputs.audio.children import Children
from tablehand.outputs.audio.sound_cards import SoundCard, card_of, sound_cards, turn_up
from tablehand.system.backoff import Backoff

FIRST_RETRY, SLOWEST_RETRY = 2.0, 60.0
SETTLING = 5.0  # ALSA sets a new card's volume just after the card appears
STANDARD = ("default", "sysdefault")
# Other ALSA names can write files and start programs, so only the settings may give them.
CHOOSABLE = re.compile(r"default|sysdefault(:CARD=[\w.-]+)?", re.ASCII)


class SpeakerChoice:
    """Picks the device. Only the playing thread may call `find` and `has_changed`."""

    def __init__(self, named: str | None, children: Children) -> None:
        self.named = self._configured = named
        self.in_use: str | None = None
        self.tried = named  # what `named` was when the last search ended
        self._children = children
        self._looked_at: tuple[str | None, list[SoundCard]] | None = None
        self._retry_at = self._turn_up_at = math.inf
        self._backoff = Backoff(FIRST_RETRY, SLOWEST_RETRY)
        self._new_card = False

    def choose(self, name: str | None) -> None:
        """Chooses a speaker. For None, or a name that is not allowed, the settings decide."""
        self.named = name if name and self._allows(name) else self._configured

    def play_once(self, name: str, samples: bytes) -> None:
        """Tests a speaker that is not in use. Raises TablehandError if it does not play."""
        if not self._allows(name):
            raise TablehandError(worded("there is no speaker called {name}", name=quoted(name)))
        cards, errors = sound_cards(), []
        if (card := card_of(name, cards)) and card.is_added:
            turn_up(card, self._children)
        for device in _ways_to(name, cards):
            try:
                return play(samples, device, self._children)
            except OSError as error:
                errors.append(error)
        raise TablehandError(speaker_fault(name, errors[0]))

    def listing(self) -> list[SpeakerInfo]:
        cards, in_use = sound_cards(), self.in_use
        used_card = card_of(in_use or "", cards)
        found = [SpeakerInfo(card.name, card.kind, card.title, card == used_card) for card in cards]
        for name in dict.fromkeys(filter(None, (self.named or in_use, self._configured))):
            if not card_of(name, cards):
                kind: SpeakerKind = "standard" if name in STANDARD else "named"
                found.append(SpeakerInfo(name, kind, name, name == in_use))
        return found

    @property
    def is_rechosen(self) -> bool:
        return self.tried != self.named

    @property
    def is_outdated(self) -> bool:
        return self._looked_at != (self.named, sound_cards())

    def find(self) -> str:
        """Finds a working device by playing silence. Raises TablehandError if there is none."""
        named, cards = now = self.named, sound_cards()
        if now != self._looked_at:
            self._backoff.reset()
        working = self.in_use if now == self._looked_at else None
        self._looked_at, self._retry_at = now, math.inf
        errors = []
        for device in _ways_to(named, cards) if named else best_first(cards, self._children):
            card = card_of(device, cards)
            try:
                if device != working:
                    try_device(device, self._children)
            except OSError as error:
                errors.append(error)
                # Retry later: udev may not have given us a new card yet, or it may be busy.
                if card and card.is_added and self._retry_at == math.inf:
                    self._retry_at = time.monotonic() + self._backoff.next_pause()
                continue
            if card and card.is_added:
                self._retry_at = math.inf
            self._new_card |= device != working
            self.in_use, self.tried = device, named
            return device
        self.in_use, self.tried = None, named
        raise TablehandError(speaker_fault(named, errors[0]))

    def has_changed(self, idle: bool) -> bool:
        """Whether another device should play from now on. Slow checks run only while `idle`."""
        before = self.in_use
        if self.is_outdated or (idle and time.monotonic() >= self._retry_at):
            self.find()
        self._keep_loud(idle)
        return self.in_use != before

    def _allows(self, name: str) -> bool:
        return name == self._configured or bool(CHOOSABLE.fullmatch(name))

    def _keep_loud(self, idle: bool) -> None:
        """Turns an added card up when it comes into use, and again once it has settled."""
        card = card_of(self.in_use or "", self._looked_at[1] if self._looked_at else [])
        if card and card.is_added:
            if self._new_card:
                self._new_card, self._turn_up_at = False, time.monotonic() + SETTLING
                turn_up(card, self._children)
            elif idle and time.monotonic() >= self._turn_up_at:
                self._turn_up_at = math.inf
                turn_up(card, self._children)


def best_first(cards: list[SoundCard], children: Children) -> list[str]:
    """The ALSA names that are tried in turn while no speaker is chosen."""
    names = [(card, name) for card in cards for name in (card.name, card.direct_name)]
    added = [name for card, name in names if card.is_added]
    built_in = [name for card, name in names if not card.is_added]
    listed = names_set_up(children)
    set_up = [name for name in STANDARD if name in listed]
    return list(dict.fromkeys([*added, *set_up, *built_in, "default"]))


def check_speaker(named: str | None) -> str:
    """The ALSA device that the table would play through. It changes nothing."""
    return SpeakerChoice(named, Children()).find()


def _ways_to(named: str, cards: list[SoundCard]) -> list[str]:
    """The ALSA names to try for a chosen speaker. A Pi's HDMI refuses `hw` and `plughw`."""
    card = card_of(named, cards)
    if card and named == card.name:
        return [named, card.direct_name]
    return [named, card.name] if card and card.kind == "hdmi" else [named]
