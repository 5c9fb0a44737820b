"""A flip game as a TOML file. The page's maker has its form checked here too.

A file is only data. docs/playing/make-a-game.md describes it, with its limits.
"""

import json
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from tablehand.games.flip.description import (
    EFFECTS,
    USABLE_CARDS,
    WITH_AMOUNT,
    Description,
    Effect,
    Kind,
)
from tablehand.games.flip.pictures import SYMBOLS
from tablehand.model.cards import Card, parse_card
from tablehand.model.errors import TablehandError, nearest, quoted
from tablehand.model.text import DOTS_A_LINE, decode, parse_toml, too_large
from tablehand.model.typed import folded, plain, tidy
from tablehand.model.wording import joined, worded

SIZE_LIMIT = 32_000
MOST_KINDS, MOST_AMOUNT = 20, 99
LONGEST = {"id": 40, "title": 40, "story": 600, "thing": 30, "name": 30, "say": 160}  # characters
_GAME_KEYS = ("id", "title", "story", "thing", "kinds")
_KIND_KEYS = ("name", "cards", "count", "effect", "amount", "picture", "say")

Fields = Mapping[str, Any]


class Mistake(TablehandError):
    """A mistake in a game, with its place, so that the maker can show it beside its field."""

    def __init__(self, problem: str, key: str = "", kind: int = 0) -> None:
        place = [kind and worded("kind {number}", number=kind), key]
        super().__init__(joined(": ", filter(None, [*place, problem])))
        self.problem, self.key, self.kind = problem, key, kind


def parse_game(data: bytes) -> Description:
    if len(data) > SIZE_LIMIT:
        raise too_large(worded("a game file"), SIZE_LIMIT)
    return checked_game(parse_toml(decode(data)))


def checked_game(given: Fields) -> Description:
    """The game that these fields describe. A mistake is named together with its place."""
    fields = _known(given, _GAME_KEYS)
    game_id, title = folded(_text(fields, "id")), _text(fields, "title")
    if not re.fullmatch("[a-z][a-z0-9-]*", game_id):
        raise Mistake(worded("use a to z, digits and dashes, and begin with a letter"), "id")
    story = _text(fields, "story", needed=False)
    if story.count(".") > DOTS_A_LINE:  # or the game's own file could not be read again
        raise Mistake(worded("it may have at most {limit} dots", limit=DOTS_A_LINE), "story")
    return Description(game_id, title, _kinds(fields.get("kinds")), story, _thing(fields))


def format_game(game: Description) -> str:
    lines = _lines(id=game.id, title=game.title, story=game.story, thing=game.thing)
    for kind in game.kinds:
        amount = kind.amount if kind.effect in WITH_AMOUNT else None
        lines += ["", "[[kinds]]", *_lines(name=kind.name, cards=kind.cards, effect=kind.effect)]
        lines += _lines(amount=amount, picture=kind.picture, say=kind.say)
    return "\n".join(lines) + "\n"


def id_for(title: str) -> str:
    """An id made of the title's letters, such as `acorn-hunt`.

    Letters outside a to z become a checksum, so that two such titles do not share an id.
    """
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", folded(title)) if not unicodedata.combining(c)
    )
    words = "-".join(re.findall("[a-z0-9]+", letters.replace("'", "")))
    stem = (words if words[:1].isalpha() else f"game-{words}")[:27].strip("-")
    return stem if letters.isascii() else f"{stem}-{zlib.crc32(letters.encode()):08x}"


def _lines(**values: object) -> list[str]:
    # Text without control characters, and a list of such texts, is the same in JSON and in TOML.
    return [f"{key} = {json.dumps(one, ensure_ascii=False)}" for key, one in values.items() if one]


@contextmanager
def _at(key: str = "", kind: int = 0) -> Iterator[None]:
    """Gives a mistake inside the block this place too."""
    try:
        yield
    except Mistake as error:
        raise Mistake(error.problem, error.key, kind) from None
    except TablehandError as error:
        raise Mistake(str(error), key, kind) from None


def _kinds(given: object) -> tuple[Kind, ...]:
    if not (given and isinstance(given, list) and all(isinstance(one, dict) for one in given)):
        raise TablehandError(worded("a game needs a kind of card; in a file, under [[kinds]]"))
    if len(given) > MOST_KINDS:
        raise TablehandError(worded("a game may have at most {limit} kinds", limit=MOST_KINDS))
    kinds: list[Kind] = []
    counts = []
    for number, one in enumerate(given, start=1):
        with _at(kind=number):
            fields = _known(one, _KIND_KEYS)
            kinds.append(kind := _kind(fields, kinds))
            counts.append(_count(fields, kind.cards))
    if sum(counts) > len(USABLE_CARDS):
        message = worded("that makes {count} cards, and only 46 can be used", count=sum(counts))
        raise Mistake(message, "count", counts.index(max(counts)) + 1)
    free = (card for card in USABLE_CARDS if all(card not in kind.cards for kind in kinds))
    return tuple(
        replace(kind, cards=(*kind.cards, *(next(free) for _ in range(count - len(kind.cards)))))
        for kind, count in zip(kinds, counts, strict=True)
    )


def _kind(fields: Fields, earlier: Sequence[Kind]) -> Kind:
    name = _text(fields, "name")
    if any(folded(kind.name) == folded(name) for kind in earlier):
        raise Mistake(worded("another kind is called {name} too", name=quoted(name)), "name")
    effect: Effect = _choice(fields, "effect", EFFECTS)
    amount = _number(fields, "amount", MOST_AMOUNT)
    if amount > 1 and effect not in WITH_AMOUNT:
        raise Mistake(worded("only gain, lose and steal have one"), "amount")
    picture = _choice(fields, "picture", SYMBOLS) if fields.get("picture", "") != "" else ""
    with _at("cards"):
        cards = _cards(fields.get("cards", []), [card for one in earlier for card in one.cards])
    return Kind(name, cards, effect, amount, picture, _text(fields, "say", needed=False))


def _cards(given: object, taken: Collection[Card]) -> tuple[Card, ...]:
    names = given.replace(",", " ").split() if isinstance(given, str) else given
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise TablehandError(worded("list them in quotes, like {example}", example='["2H", "3H"]'))
    cards: list[Card] = []
    for card in map(parse_card, names):
        if card not in USABLE_CARDS:
            raise TablehandError(worded("{card} is an animal or a control card", card=card))
        if card in cards or card in taken:
            raise TablehandError(worded("{card} is used twice", card=card))
        cards.append(card)
    return tuple(cards)


def _count(fields: Fields, cards: Sequence[Card]) -> int:
    """How many cards the kind has. Free ones make up for those that it does not name."""
    if "count" not in fields and not cards:
        raise TablehandError(worded("give its cards, or their count"))
    count = _number(fields, "count", len(USABLE_CARDS)) if "count" in fields else len(cards)
    if count < len(cards):
        raise Mistake(worded("it is less than the number of its cards"), "count")
    return count


def _thing(fields: Fields) -> tuple[str, str] | None:
    given = fields.get("thing", [])
    forms = given if isinstance(given, list) else [given]
    if len(forms) > 2:
        raise Mistake(worded("give a word for one, and a word for several"), "thing")
    words = [word for one in forms if (word := _text({"thing": one}, "thing", needed=False))]
    return (words[0], words[-1]) if words else None


def _known(fields: Fields, keys: Sequence[str]) -> Fields:
    """The fields, with their keys in lower case."""
    lowered: dict[str, Any] = {}
    for key, value in fields.items():
        if key.lower() not in keys:
            raise _unknown(key, keys)
        if key.lower() in lowered:
            raise Mistake(worded("it is given twice"), key)
        lowered[key.lower()] = value
    return lowered


def _text(fields: Fields, key: str, needed: bool = True) -> str:
    if not isinstance(given := fields.get(key, ""), str):
        raise Mistake(worded("it must be text in quotes"), key)
    text, limit = tidy(given), LONGEST.get(key, LONGEST["name"])
    if needed and not text:
        raise Mistake(worded("it is missing"), key)
    if len(text) > limit:
        raise Mistake(worded("it may have at most {limit} characters", limit=limit), key)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise Mistake(worded("it cannot hold control characters"), key)
    return text


def _number(fields: Fields, key: str, most: int) -> int:
    given = fields.get(key, 1)
    digits = isinstance(given, str) and re.fullmatch("[0-9]{1,9}", plain(given).strip())
    number = int(digits[0]) if digits else given
    if type(number) is not int or not 1 <= number <= most:
        raise Mistake(worded("it must be a whole number from 1 to {most}", most=most), key)
    return number


def _choice(fields: Fields, key: str, choices: Collection[str]) -> Any:
    """One of the choices, in any letter case, and with a space or a dash between its words."""
    text = plain(_text(fields, key)).rstrip(".")  # a phone ends a line with a full stop
    by_letters = {re.sub("[ _-]", "", choice): choice for choice in choices}
    if found := by_letters.get(re.sub("[ _-]", "", text.lower())):
        return found
    with _at(key):
        raise _unknown(text, choices)


def _unknown(word: str, choices: Collection[str]) -> TablehandError:
    close = nearest(word, choices)
    return TablehandError(
        worded("{word} is unknown; did you mean {close}?", word=quoted(word), close=close)
    )
