"""An event is a public fact: an id and fields. Its sentence and sound are declared beside it."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple, Self

from tablehand.model.signals import Cue
from tablehand.model.sounds import Sound, sound_of


class Player(str):
    """A player's token, such as `KS`. A sentence gives that player's name for it."""

    __slots__ = ()


class CardName(str):
    """A card, such as `7H`. `{card}` gives `seven of hearts`, and `{card:the}` adds the article."""

    __slots__ = ()


class Term(str):
    """An English name that is translated on its own, such as a game's title."""

    __slots__ = ()

    def __new__(cls, text: object = "") -> "Term":
        return text if isinstance(text, OwnText) else super().__new__(cls, text)


class OwnText(Term):
    """Text that a family typed. It is never translated, even if a catalogue has the same words."""

    __slots__ = ()


class Unit(NamedTuple):
    """What is being counted, such as `points`, in the form that the language has for the amount."""

    singular: str
    plural: str
    amount: int


def translatable(text: str) -> str:
    """Marks English text for the catalogues. It is translated where it is shown."""
    return text


class Message(NamedTuple):
    """One thing that the table can say, with its sound. A plain tuple gives the first three."""

    text: str
    cue: Cue | Sound | None = None
    story: str = ""  # a longer explanation, for a player who has not heard it
    plural: str = ""  # the text for when the field `count` is not 1
    event: str | None = None  # its id in the state's `events`; None leaves it out
    caption: str = ""  # what a screen shows, if the text is empty
    repeatable: bool = False  # an instruction, which GO says again
    minor: bool = False  # no instruction, so it is skipped when the line would get long


class Words(Enum):
    """Subclass it with one member for each thing that can happen or be said.

    A member is a `Message`, or a tuple of a sentence, a cue and a story. Calling a member makes
    an event: `FOUND(who=player)`.
    """

    def __new__(cls, *_: object) -> Self:
        # Members with equal values would become one member, so each gets a number instead.
        member = object.__new__(cls)
        member._value_ = len(cls.__members__)
        return member

    def __init__(self, *declared: object) -> None:
        message = Message(*declared)  # type: ignore[arg-type]
        if len(declared) < len(Message._fields):
            # The short form may end in a comma, but who is next is a sentence of its own.
            text = re.sub(",$", ".", message.text)
            event = self.name.lower().replace("_", "-")
            message = message._replace(text=text, event=event, repeatable=True)
        self.message = message
        self.sound = sound_of(message.cue) if message.cue else None

    def __call__(self, **fields: "Field") -> "Event":
        return Event(self, fields)


class Event(NamedTuple):
    """A message with its fields filled in."""

    words: Words
    fields: Mapping[str, "Field"]
    again: bool = False  # only said once more; it did not happen once more
    unsaid: bool = False  # it has its sound and its caption, but no place in the line
    instead: str | None = None  # a text that is said in place of the message's own

    def without_words(self) -> "Event":
        """The same event with its sound and its caption, but left out of the spoken line."""
        return self._replace(unsaid=True)


Field = str | int | Event | Unit | tuple["Field", ...]
Events = tuple[Event, ...]
