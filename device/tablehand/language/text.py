"""Renders events as sentences.

A field may say how it is written: `{count:words}` or `{count:Words}` spells a number out,
`{card:the}` adds the article, `{cards:or}` and `{scores:commas}` join a list in another way than
with "and", and `{address:dots}` says each dot.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import datetime
from functools import cached_property
from pathlib import Path
from string import Formatter

from tablehand.games.registry import Games
from tablehand.language import catalogue, grammar
from tablehand.model.cards import ALL_CONTROLS, Card, card_phrase, card_title
from tablehand.model.events import (
    CardName,
    Event,
    Field,
    Line,
    OwnText,
    Player,
    Term,
    Unit,
    translatable,
)
from tablehand.model.people import Person
from tablehand.model.typed import folded
from tablehand.model.wording import Worded
from tablehand.table.public import Names

NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
# Translators: the language's own name for itself.
_OWN_NAME = translatable("English")
_PAIR = {"or": translatable("{first} or {last}"), "commas": translatable("{first}, {last}")}
_AND = translatable("{first} and {last}")
_DOT = translatable("dot")
# Translators: a name from `espeak-ng --voices`.
_ESPEAK_VOICE = translatable("en-us")
# Translators: a Piper voice whose licence allows it. Leave it out if there is none.
_PIPER_VOICE = translatable("en_US-ljspeech-medium")
_WRONG_FIELDS = (LookupError, ValueError)  # a translation whose fields are not the English line's


class Language:
    def __init__(self, games: Games, code: str = catalogue.ENGLISH) -> None:
        self.code = code
        # No game has the empty id, so a game's own catalogue comes before that of all flip games.
        folders: dict[str | None, Path] = {None: catalogue.TABLE_FOLDER, "": catalogue.FLIP_FOLDER}
        folders |= {game.id: game.folder for game in games}
        self._catalogues = {
            game_id: catalogue.load(code, folder)
            for game_id, folder in (folders.items() if code != catalogue.ENGLISH else ())
        }
        self._cards_of: dict[str | None, Sequence[Card]] = {game.id: game.cards for game in games}
        self._of_games: dict[str | None, Language] = {None: self}
        self._look_first_in(None)

    def for_game(self, game_id: str | None) -> "Language":
        """This language as one game speaks it: its own translations come before other games'."""
        game_id = game_id if game_id in self._cards_of else None
        if game_id not in self._of_games:
            (language := copy(self))._look_first_in(game_id)
            self._of_games[game_id] = language
        return self._of_games[game_id]

    def _look_first_in(self, game_id: str | None) -> None:
        self._playing_cards = self._cards_of.get(game_id, ())
        order = sorted(self._catalogues, key=lambda one: (one is not None, one != game_id))
        self.translations = catalogue.chained(self._catalogues[one] for one in order)
        self.translate = self.translations.gettext

    @property
    def own_name(self) -> str:
        return self._own(_OWN_NAME) or self.code

    @property
    def espeak_voice(self) -> str:
        return self._own(_ESPEAK_VOICE) or self.code.lower().replace("_", "-")

    @property
    def piper_voice(self) -> str | None:
        return self._own(_PIPER_VOICE)

    @cached_property
    def control_names(self) -> re.Pattern[str]:
        names = {*ALL_CONTROLS, *map(self.card, ALL_CONTROLS)}
        return re.compile(rf"\b({'|'.join(map(re.escape, sorted(names)))})\b")

    def name(self, person: Person) -> str:
        return person.name or self.translate(person.english_name)

    def names(self, people: Mapping[Card, Person]) -> Names:
        """Each animal's unique name. If a child is called Zorro, the guest fox stays Fox.

        If a child is called Fox too, as can happen after an erase, the guest is Fox 2.
        """
        taken = [folded(person.name) for person in people.values() if person.name]
        names = {token: self.name(person) for token, person in people.items()}
        for token, person in people.items() if taken else ():
            if not person.name and folded(names[token]) in taken:
                numbered = (f"{names[token]} {number}" for number in range(2, len(people) + 2))
                others = (person.english_name, *numbered)
                names[token] = next(name for name in others if folded(name) not in taken)
        return names

    def message(self, text: str) -> str:
        """Translates an error message. Text from the system or a library stays as it is."""
        if not isinstance(text, Worded):
            return text and self.translate(text)
        fields = {
            name: self.message(value) if isinstance(value, Worded | Term) else value
            for name, value in text.fields.items()
        }
        return self.fitted(self.translate(text.template), fields).format(**fields)

    def fitted(self, translated: str, fields: Mapping[str, object]) -> str:
        """A translated line, with the word before each field in the form that its value needs."""
        return grammar.fitted(self.code, translated, lambda name, _: fields.get(name, ""))

    def date(self, iso: str) -> str:
        """Writes out an ISO date such as `2026-12-25`, with its time of day if it has one."""
        try:
            moment = datetime.fromisoformat(iso)
        except ValueError:
            return iso
        # Counted by the day, for languages that write the first of a month in a way of its own.
        form = self.translations.ngettext(
            "{day} {month} {year}", "{day} {month} {year}", moment.day
        )
        month = self.translate(MONTHS[moment.month - 1])
        day = form.format(day=moment.day, month=month, year=moment.year)
        return f"{day}, {moment:%H:%M}" if ":" in iso else day

    def card(self, card: Card, article: bool = False) -> str:
        """In a game that plays with it, an animal's king or queen is only a king or queen."""
        name = card_phrase if article else card_title
        return self.translate(name(card, as_animal=card not in self._playing_cards))

    def rank(self, card: Card) -> str:
        """What stands in a playing card's corner: a French queen has a D."""
        return self.translate(card[:-1]) if card[0].isalpha() else card[:-1]

    def line(self, events: Iterable[Event], names: Names) -> str:
        return " ".join(self.sentence(one, names) for one in events if one.lines and not one.unsaid)

    def sentence(self, event: Event, names: Names) -> str:
        return " ".join([self._rendered(line, event, names) for line in event.lines])

    def caption(self, event: Event, names: Names) -> str:
        """An event's words for a screen, even if the voice plays only a sound for it."""
        caption = "" if event.is_undoing else event.words.message.caption
        return self.sentence(event, names) or (caption and self._rendered(caption, event, names))

    def listed(self, items: Sequence[str], style: str = "") -> str:
        if len(items) < 2:
            return "".join(items)
        pair = {"first": self.listed(items[:-1], "commas"), "last": items[-1]}
        return self.fitted(self.translate(_PAIR.get(style, _AND)), pair).format(**pair)

    def _own(self, english: str) -> str | None:
        """The translation, or None where falling back to English would be wrong."""
        found = self.translate(english)
        return found if found != english or self.code == catalogue.ENGLISH else None

    def _rendered(self, line: Line, event: Event, names: Names) -> str:
        if isinstance(line, str):
            return self._filled(self.translate(line), line, event, names)
        count = count if isinstance(count := event.fields.get("count"), int) else 1
        return self._filled(
            self.translations.ngettext(*line, count), line[count != 1], event, names
        )

    def _filled(self, text: str, english: str, event: Event, names: Names) -> str:
        def text_of(name: str, style: str) -> str:
            return self._field(event.fields[name], style, names)

        try:
            is_as_typed = isinstance(text, OwnText)
            parts = Formatter().parse(
                text if is_as_typed else grammar.fitted(self.code, text, text_of)
            )
            return "".join(
                words + text_of(name, style or "") if name else words
                for words, name, style, _ in parts
            )
        except _WRONG_FIELDS:
            if text == english:
                raise
            return self._filled(english, english, event, names)

    def _field(self, value: Field, style: str, names: Names) -> str:
        if isinstance(value, Player):
            return names[value]
        if isinstance(value, CardName):
            return self.card(value, style == "the" or (style == "or" and value not in ALL_CONTROLS))
        if isinstance(value, Unit):
            return self.translations.ngettext(*value)
        if isinstance(value, Term):
            return self.translate(value)
        if isinstance(value, Event):
            return self.sentence(value, names)
        if isinstance(value, tuple):
            items = [self._field(item, style, names) for item in value]
            return "".join(items) if style == "glued" else self.listed(items, style)
        if isinstance(value, int) and style.lower() == "words" and 0 <= value < len(NUMBERS):
            word = self.translate(NUMBERS[value])
            return word.capitalize() if style == "Words" else word
        if style == "dots":
            return str(value).replace(".", f" {self.translate(_DOT)} ")
        return str(value)
