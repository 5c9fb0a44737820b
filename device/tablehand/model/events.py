"""An event is a public fact: an id and fields. Its sentence and sound are declared beside it."""

from collections.abc import Mapping
from enum import Enum
from functools import cached_property
from string import Formatter
from typing import Any, NamedTuple, Self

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


class Order(str):
    """A story about handling the real cards, which the practice deck leaves out."""

    __slots__ = ()


Line = str | tuple[str, str]  # a pair is for when the field `count` is 1, and when it is not


class Message(NamedTuple):
    """One thing that can happen, with all that is ever said about it.

    For example `Message("Oh!", Cue.TOLL, order="{who}, discard it.", undo="{who}, take it back.")`.
    """

    text: str = ""
    cue: Cue | Sound | None = None
    story: str = ""  # a longer explanation, for a player who has not heard it
    plural: str = ""  # the text for when the field `count` is not 1
    event: str | None = None  # its id in the state's `events`; None leaves it out
    caption: str = ""  # what a screen shows, if nothing is said
    repeatable: bool = False  # an instruction, which GO says again
    minor: bool = False  # no instruction, so it is skipped when the line would get long
    also: tuple[str, ...] = ()  # other wordings of the text, which take turns while stories are on
    order: Line = ""  # what to do with the real cards, said after the text
    on_screen: str = ""  # what the practice deck says in place of the order
    undo: Line = ""  # what to do with the real cards when OOPS takes this back

    @property
    def wordings(self) -> tuple[Line, ...]:
        return ((self.text, self.plural) if self.plural else self.text, *self.also)

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every line that has fields to fill in."""
        return (*self.wordings, self.order, self.on_screen, self.undo, self.caption)


class Words(Enum):
    """All that a game can say: subclass it, with one `Message` for each member.

    Calling a member makes an event: `FOUND(who=player)`.
    """

    def __new__(cls, *_: object) -> Self:
        # Members with equal values would become one member, so each gets a number instead.
        member = object.__new__(cls)
        member._value_ = len(cls.__members__)
        return member

    def __init__(self, *declared: Any) -> None:
        self.message = message = Message(*declared)
        self.sound = sound_of(message.cue) if message.cue else None

    def __call__(self, **fields: "Field") -> "Event":
        return Event(self, fields)

    @cached_property
    def fields(self) -> frozenset[str]:
        """The names between braces in its lines."""
        texts = "".join("".join(line) for line in self.message.lines)
        return frozenset(name for _, name, _, _ in Formatter().parse(texts) if name)


class Event(NamedTuple):
    """A message with its fields filled in."""

    words: Words
    fields: Mapping[str, "Field"]
    again: bool = False  # only said once more; it did not happen once more
    unsaid: bool = False  # it has its sound and its caption, but no place in the line
    wording: int | None = None  # which of the message's; by default the move's number chooses
    is_undoing: bool = False
    on_screen: bool = False  # it happened on the practice deck

    def without_words(self) -> "Event":
        """The same event with its sound and its caption, but left out of the spoken line."""
        return self._replace(unsaid=True)

    def worded(self, number: int) -> "Event":
        """The same event in this wording, counted round and round. The message's own text is 0."""
        return self._replace(wording=number)

    def undone(self) -> "Event":
        """What is said when OOPS takes this event back."""
        return Event(self.words, self.fields, again=True, is_undoing=True)

    @property
    def lines(self) -> list[Line]:
        """What is said for it, in English. The page, the voice and the API all go by this."""
        message = self.words.message
        if self.is_undoing:
            return [] if self.on_screen else [message.undo]
        text = message.wordings[(self.wording or 0) % len(message.wordings)]
        return list(filter(None, (text, message.on_screen if self.on_screen else message.order)))


Field = str | int | Event | Unit | tuple["Field", ...]
Events = tuple[Event, ...]
