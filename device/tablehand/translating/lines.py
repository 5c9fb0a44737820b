"""Finds every English line of the table, and of a game."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from tablehand.games.base import Game
from tablehand.games.flip.described import DescribedGame
from tablehand.games.flip.messages import Flip
from tablehand.language.catalogue import FLIP_FOLDER
from tablehand.language.text import MONTHS, NUMBERS
from tablehand.model.cards import ALL_CARDS, ANIMALS, RANKS, SUITS, card_phrase, card_title
from tablehand.model.events import Words
from tablehand.model.teaching import Rule
from tablehand.model.wording import Worded
from tablehand.table.messages import Say

English = str | tuple[str, str]  # with its plural, if it has one

_KEYWORDS = {**DEFAULT_KEYWORDS, "translatable": None, "worded": None, "Label": None}
_OPTIONS = {"trimmed": "true", "silent": "false"}
_PACKAGE = Path(__file__).parents[1]
_UPDATER = _PACKAGE.parents[1] / "systemd/updater"  # in a clone; a wheel has it in the package


class Line(NamedTuple):
    english: English
    notes: tuple[str, ...] = ()  # for the translator


@cache
def of_the_table() -> list[Line]:
    web = find_spec("tablehand_web")
    assert web and web.origin
    files = [
        path
        for folder in (_PACKAGE, Path(web.origin).parent, _UPDATER)
        for path in _sources(folder)
        if _PACKAGE / "games" not in path.parents[1:]
    ]
    cards = (
        name(card, as_animal)
        for card in ALL_CARDS
        for as_animal in (True, False)
        for name in (card_title, card_phrase)
    )
    terms: list[English] = [
        *ANIMALS.values(),
        *NUMBERS,
        *RANKS.values(),
        *SUITS.values(),
        *MONTHS,
        Game.points,
        *cards,
    ]
    ranks = (Line(rank, ("A card's corner letter.",)) for rank in RANKS if rank.isalpha())
    return _without_repeats([*_spoken(Say), *map(Line, terms), *ranks, *_marked(files)])


@cache
def of_flip_games() -> list[Line]:
    """The lines that Lost Ponies and a family's own games share."""
    shared = {line.english for line in of_the_table()}
    lines = [*_spoken(Flip), *_marked(_sources(FLIP_FOLDER))]
    return _without_repeats(line for line in lines if line.english not in shared)


def of_game(game: Game[Any]) -> list[Line]:
    """A game's lines, except those that the table's own catalogue has."""
    printed = game.printed()
    terms: list[English] = [game.title, game.points, game.about, game.opening, game.turn_story]
    terms += [*game.house_rules.values(), *game.kinds.values()]
    terms += [text for way in game.ways.values() for text in (way.title, way.about)]
    terms += [text for face in printed.faces for text in (face.title, face.advice, face.about)]
    terms += _taught(game.teaching)
    for column in filter(None, (printed.crib, printed.lesson)):
        rows = _taught(column.rows) if isinstance(column.rows, tuple) else column.rows.values()
        terms += [column.title, column.byline, *rows]
    terms = [one.template if isinstance(one, Worded) else one for one in terms]
    shared = {line.english for line in of_the_table()}
    if isinstance(game, DescribedGame):
        shared |= {line.english for line in of_flip_games()}
    lines = [*_spoken(game.words), *map(Line, terms), *_marked(_sources(game.folder))]
    return _without_repeats(line for line in lines if line.english not in shared)


def _spoken(words: type[Words]) -> Iterator[Line]:
    for member in words:
        message = member.message
        yield from (Line(one, ("Spoken.",)) for one in (*message.lines, message.story))


def _taught(rules: Iterable[Rule]) -> list[str]:
    return [text for rule in rules for text in (rule.title, rule.cards, rule.text)]


def _sources(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".py", ".html"))


def _marked(files: Iterable[Path]) -> Iterator[Line]:
    for path in files:
        method = "python" if path.suffix == ".py" else "jinja2"
        for _, found, notes, _ in extract_from_file(
            method, path, _KEYWORDS, ("Translators:",), _OPTIONS, strip_comment_tags=True
        ):
            yield Line(found if isinstance(found, str) else (found[0], found[1]), tuple(notes))


def _without_repeats(lines: Iterable[Line]) -> list[Line]:
    """Keeps each line once. If it also occurs with a plural, keeps that form."""
    found: dict[str, Line] = {}
    for line in lines:
        singular = line.english if isinstance(line.english, str) else line.english[0]
        known = found.setdefault(singular, line)
        if isinstance(known.english, str) and not isinstance(line.english, str):
            found[known.english] = line
    return [line for text, line in found.items() if text]
