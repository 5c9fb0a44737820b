"""Chooses the lines to listen to: what the table says most often in random evenings."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tablehand.language.speech import announcement, main_sound
from tablehand.model.events import Player
from tablehand.model.signals import Cue
from tablehand.model.sounds import sound_of
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import Choose
from tablehand.table.publish import public_update
from tests.rounds import GAMES, busy_taps

LINES = 90
EVENINGS = 12


class Line(NamedTuple):
    phrases: tuple[str, ...]
    names: tuple[str, ...]  # of the players in it, once for each mention

    @property
    def text(self):
        return " ".join(self.phrases)

    def then(self, other):
        return Line(self.phrases + other.phrases, self.names + other.names)


def typical_lines(language, first_seed, story):
    """The lines for the same moments in every language, with more of the commoner kinds."""
    kinds, seen = defaultdict(dict), Counter()
    start = apply(new_table(GAMES), Choose({"table.story": story}))
    for seed in range(first_seed, first_seed + EVENINGS):
        for _, table in busy_taps(seed, 500, slips=0.03, table=start):
            kind = tuple(event.words for event in table.events if event.words.message.text)
            if kind and main_sound(table.events) != sound_of(Cue.TICK):  # a tick comes alone
                seen[kind] += 1
                kinds[kind].setdefault(repr(table.events), table)
    ranked = [
        (seen[kind] / place, table)
        for kind, tables in kinds.items()
        for place, table in enumerate(_of_different_players(tables.values()), start=1)
    ]
    ranked.sort(key=lambda pair: -pair[0])
    return [_line(table, language) for _, table in ranked[:LINES]]


def _of_different_players(tables):
    """Keeps one table for each player who is the last to be named in a line."""
    return {_players(table)[-1:]: table for table in tables}.values()


def _players(table):
    worded = (event for event in table.events if event.words.message.text and not event.unsaid)
    fields = (value for event in worded for value in event.fields.values())
    return tuple(value for value in fields if isinstance(value, Player))


def _line(table, language):
    update = public_update(table, language)
    parts = announcement(update.answer, update.spoken_names, language).phrases
    phrases = tuple(part for part in parts if isinstance(part, str))
    text = " ".join(phrases)
    names = update.spoken_names.values()
    return Line(phrases, tuple(name for name in names for _ in range(text.count(name))))
