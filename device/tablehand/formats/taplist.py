"""Tap lists: card names between white space or commas, with `#` comments."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from tablehand.games.base import Setup
from tablehand.games.registry import Games
from tablehand.model.cards import ANIMALS, GO, PRAIRIE, find_card, parse_card
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.typed import plain
from tablehand.table.apply import apply
from tablehand.table.commands import AddRule, ChangeSeat, ChooseGame, SetStarter, Tap
from tablehand.table.state import Table

SIZE_LIMIT = 10_000_000
RULE, STARTER, GAME, AGAIN = "rule:", "starter:", "game:", "again:"
_SEAT_CHANGES = ("join:", "away:", "back:")
_WORD = re.compile(r"[^\s,;|\"\x1a]+")
_HEADINGS = ("card", "cards", "tap", "taps", "sep=")
_WORDS_A_LINE = 16
_LINE = re.compile(r"([^\r\n#]*)[^\r\n]*(?:\r\n?|\n|\Z)")  # the group leaves out a comment

Entry = Tap | ChooseGame | ChangeSeat | AddRule | SetStarter


def parse_taps(
    text: str, games: Games, on_title: Callable[[int], object] = lambda _line: None
) -> Iterator[Entry]:
    """Gives a tap list's entries, and tells `on_title` the number of each skipped title line.

    It reads the text twice, so that a mistake anywhere is raised before the first tap, while a
    long list's entries need not be kept in memory.
    """
    text = plain(text)
    for _ in _entries(text, games, on_title):
        pass
    return _entries(text, games, lambda _line: None)


def play_taps(table: Table, entries: Iterable[Entry]) -> Iterator[Table]:
    """The table after each tap."""
    for entry in entries:
        table = apply(table, entry)
        if not isinstance(entry, AddRule | SetStarter):
            yield table


def format_taps(
    title: str, start: str, setup: Setup, steps: Iterable[str], finished_early: bool
) -> str:
    """The shortest list that plays a match again: no undo, and no refused card."""
    rules = [RULE + rule for rule in sorted(setup.rules)]
    lines = [
        f"# {title}",
        " ".join([*rules, STARTER + setup.seats[setup.starter]]),
        " ".join([start, *setup.seats, GO]),
    ]
    taps = (step.replace("+", " ") for step in steps)
    while row := list(islice(taps, _WORDS_A_LINE)):
        lines.append(" ".join(row))
    if finished_early:
        lines.append(f"{PRAIRIE} {GO}  # finished early")
    return "\n".join(lines) + "\n"


def with_repeats_marked(steps: Iterable[str], go_means_yes: bool) -> Iterator[str]:
    """Marks each card that follows itself, so that it is not taken for a second tap."""
    last = ""
    for step in steps:
        card, *more = step.split("+")
        if step == last != GO:
            step = f"{card}+{GO}" if go_means_yes else AGAIN + card
        if ":" not in card and card not in more:  # a change of seats puts no card down
            last = card
        yield step


def _entries(text: str, games: Games, on_title: Callable[[int], object]) -> Iterator[Entry]:
    first_title, begun = None, False
    for number, line in enumerate(_LINE.finditer(text), start=1):
        if not begun and _is_title(line[1]):
            first_title = first_title or (number, line[1])
            on_title(number)
        elif _WORD.search(line[1]):
            begun = True
            yield from _line_entries(number, line[1], games)
    if first_title and not begun:  # with no cards below it, it is a mistake and not a title
        yield from _line_entries(*first_title, games)


def _line_entries(number: int, line: str, games: Games) -> Iterator[Entry]:
    try:
        for word in _WORD.finditer(line):
            yield _entry(word[0], games)
    except TablehandError as error:
        raise TablehandError(f"line {number}: {error}") from None


def _is_title(line: str) -> bool:
    """Whether it is prose or a column's heading. A line of mostly cards has a typo instead."""
    words = [word[0].lower() for word in islice(_WORD.finditer(line), 100)]
    if any(word.startswith((RULE, STARTER)) or _names_a_game(word) for word in words):
        return False
    if len(words) == 1:
        return words[0] in _HEADINGS
    return 2 * sum(find_card(word) is not None for word in words) < len(words)


def _entry(word: str, games: Games) -> Entry:
    if card := find_card(word):
        return Tap(card)
    lowered = word.lower()
    if lowered.startswith(RULE):
        (rule,) = games.checked_rules([lowered.removeprefix(RULE)])
        return AddRule(rule)
    if _names_a_game(lowered):
        return ChooseGame(games.named(lowered.removeprefix(GAME)).shelf_id)
    if lowered.startswith(AGAIN):
        return Tap(parse_card(word[len(AGAIN) :]), again=True)
    if lowered.startswith((STARTER, *_SEAT_CHANGES)):
        prefix, _, name = lowered.partition(":")
        token = find_card(name)
        if token is None or token not in ANIMALS:
            raise TablehandError(f"{quoted(word)} names no player's token, such as FOX or KS")
        return SetStarter(token) if lowered.startswith(STARTER) else ChangeSeat(token, prefix)
    return Tap(parse_card(word))


def _names_a_game(word: str) -> bool:
    """A title such as "Game: Friday evening" does not."""
    return word.startswith(GAME) and word != GAME
