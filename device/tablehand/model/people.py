"""The people who play, and the animal that each of them holds."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Literal, NamedTuple

from tablehand.model.cards import ANIMALS, Card
from tablehand.model.errors import BadField, TablehandError, quoted
from tablehand.model.typed import folded, plain, tidy
from tablehand.model.wording import worded

PersonId = int
SeatChange = Literal["join", "away", "back"]

NAME_LIMIT, SPELLING_LIMIT, PEOPLE_LIMIT = 30, 40, 200

# Unicode has no plain letter inside these, as it has inside é or ö.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})  # noqa: RUF001


def clean_name(text: str, limit: int = NAME_LIMIT, field: str = "name") -> str:
    name = tidy(text)
    if len(name) > limit:
        message = worded(
            "{name} is too long: it may have at most {limit} characters",
            name=quoted(name),
            limit=limit,
        )
        raise BadField(message, field, text)
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        message = worded("{name} cannot hold control characters", name=quoted(name))
        raise BadField(message, field, text)
    return name


def check_count(people: int) -> None:
    """Refuses more named people than the table remembers."""
    if people > PEOPLE_LIMIT:
        raise TablehandError(
            worded("the table remembers at most {people_limit} people", people_limit=PEOPLE_LIMIT)
        )


def alphabetical(name: str) -> tuple[str, str]:
    """A key for sorting names, which puts Émile among the other names that begin with E."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(c for c in letters if not unicodedata.combining(c)), name


class Person(NamedTuple):
    name: str = ""  # empty for a guest, who goes by an animal's name
    say_as: str = ""
    guest_of: Card | None = None
    merged_into: PersonId | None = None
    heard: frozenset[str] = frozenset()  # the stories that they have been told
    is_erased: bool = False  # their games are nobody's, and no animal is ever theirs again

    @property
    def english_name(self) -> str:
        return self.name or ANIMALS[self.guest_of or ""]


_GUESTS = tuple(Person(guest_of=token) for token in ANIMALS)
_HELD_BY_GUESTS = {token: place for place, token in enumerate(ANIMALS)}


class Roster(NamedTuple):
    """Everyone whom the table knows, and who holds each animal.

    A person's id is their place in `people`. Finished games refer to it, so no entry is ever
    removed.
    """

    people: tuple[Person, ...] = _GUESTS
    holders: Mapping[Card, PersonId] = _HELD_BY_GUESTS

    def ids_of(self, person: PersonId) -> set[PersonId]:
        """This person's id, and each that has been merged into it."""
        return {person, *(key for key in range(len(self.people)) if self.resolve(key) == person)}

    def resolve(self, person: PersonId) -> PersonId:
        """The id that this person has now, after any merge."""
        merged_into = self.people[person].merged_into
        return person if merged_into is None else merged_into

    def animal_of(self, person: PersonId) -> Card | None:
        person = self.resolve(person)
        return next((token for token, held in self.holders.items() if held == person), None)

    def current(self) -> dict[PersonId, Person]:
        everyone = enumerate(self.people)
        return {key: one for key, one in everyone if one.merged_into is None and not one.is_erased}

    def named(self, name: str) -> PersonId | None:
        """Finds a person by name, however it was typed. Guests have no name to find."""
        wanted, people = folded(name), self.current().items()
        alike = [key for key, one in people if one.name and folded(one.name) == wanted]
        return max(alike, key=lambda key: self.people[key].name == tidy(name), default=None)

    def changed(self, key: PersonId, person: Person) -> "Roster":
        """The roster with this person replaced, or added if the key is a new one."""
        return self._replace(people=(*self.people[:key], person, *self.people[key + 1 :]))

    def with_guests(self) -> "Roster":
        """Gives each animal that nobody holds to a guest, who goes by the animal's name."""
        roster = self
        for token in ANIMALS:
            if token not in roster.holders:
                guests = (key for key, one in roster.current().items() if one.guest_of == token)
                key = next(guests, len(roster.people))
                if key == len(roster.people):
                    roster = roster.changed(key, Person(guest_of=token))
                roster = roster._replace(holders={**roster.holders, token: key})
        return roster


# espeak-ng, which also makes Piper's phonemes, reads these as words. Of other letters it gives only
# the names, so that two names may both be "Chinese letter, Chinese letter".
_END_OF_LATIN = "\u02ff"
_SCRIPTS = (
    *("ARMENIAN", "BENGALI", "DEVANAGARI", "GEORGIAN", "GUJARATI", "GURMUKHI"),
    *("HANGUL", "KANNADA", "MALAYALAM", "SINHALA", "TAMIL"),
)
_SYLLABLE_BREAK = re.compile(r"""[-\s.,_/|*"'()\[\]\u00b7\u2022\u2027\u02c8\u02cc]+""")


def spoken_name(name: str, say_as: str, in_settings: Mapping[str, str]) -> str | None:
    """How the voice should say a name, or None if it cannot.

    It tries the person's own spelling, then the one in the settings, and then the name itself.
    """
    listed = {folded(one): spelling for one, spelling in in_settings.items()}
    spellings = (_as_words(one, name) for one in (say_as, listed.get(folded(name), "")) if one)
    return next((text for text in (*spellings, name) if text and _can_say(text)), None)


def _as_words(spelling: str, name: str) -> str:
    """Turns a pronunciation such as "/kee-AH-nah/" into a word that a voice can read.

    A voice spells out capitals, says "dot" and "slash", and stresses each part after a dash.
    """
    words = [spelling] if len(name.split()) == 1 else spelling.split()
    joined = ("-".join(_SYLLABLE_BREAK.split(plain(word))).strip("-") for word in words)
    # Between two vowels the dash stays, since "Zo-ee" without it has only one syllable.
    return " ".join(
        re.sub("(?<![aeiou])-|-(?![aeiou])", "", one.lower()).capitalize() for one in joined
    )


def _can_say(text: str) -> bool:
    return all(
        letter <= _END_OF_LATIN or unicodedata.name(letter, "").startswith(_SCRIPTS)
        for letter in filter(str.isalpha, text)
    )
