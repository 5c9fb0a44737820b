"""Finds English in a text that should have none."""

import re
from functools import cache

import pytest
from babel.messages.pofile import read_po

from tablehand.language import catalogue
from tablehand.translating.catalogues import source_of
from tests.rounds import GAMES, LANGUAGES

OTHERS = LANGUAGES.codes[1:]
# For a long test: French runs every time, and the rest in the sweep.
one_language_and_sweep = pytest.mark.parametrize(
    "code", [pytest.param(code, marks=() if code == "fr" else pytest.mark.sweep) for code in OTHERS]
)
_NOT_WORDS = re.compile(r"\{.*?\}|%\(\w+\)s|<.*?>")
# Messages about files and settings quote these as they are typed.
_QUOTED_AS_TYPED = {"fox", "go", "card", "all", "missing", "name"}


def english_words_in(text, code):
    return _words(text) & _only_english(code)


def _words(text):
    return set(re.findall(r"[^\W\d_]{2,}", _NOT_WORDS.sub(" ", text).lower()))


@cache
def _only_english(code):
    """The words of the English lines that no translation uses."""
    english, translated = set(), set()
    for folder in (catalogue.TABLE_FOLDER, *(game.folder for game in GAMES)):
        with source_of(folder, code).open("rb") as file:
            for one in filter(lambda one: one.id, read_po(file)):
                english |= _words(" ".join(one.id) if one.pluralizable else one.id)
                translated |= _words(" ".join(one.string) if one.pluralizable else one.string)
    own = {"go"} if code == "fr" else {"name", "all"} if code == "de" else set()
    return english - translated | _QUOTED_AS_TYPED - own
