"""Reads the names from a class list, as it is pasted from a spreadsheet, a letter or a chat."""

import csv
import re
from collections.abc import Sequence

from tablehand.model.text import too_large
from tablehand.model.typed import folded, tidy
from tablehand.model.wording import worded

# The headings of the columns that make up a name, in the order in which a name is said.
_HEADINGS = (
    "first|first name|firstname|given name|forename|nombre|nombres|prénom|prenom|vorname",
    "name|names|full name|student|student name|students|pupil|pupil name|child|child's name"
    "|nombre completo|alumno|alumna|estudiante|élève|eleve|nom complet|nom|schüler|schülerin",
    "last|last name|lastname|surname|family name|apellido|apellidos|nom de famille|nachname"
    "|familienname",
)
_PLACES = {word: place for place, words in enumerate(_HEADINGS) for word in words.split("|")}
_BULLET = re.compile(r"^(?:\d+[.)]|[-*\u2013\u2022\u25cf\uf0b7])\s+")
SIZE_LIMIT = 100_000
_TITLE_LINES = 3  # how many may stand above the headings


def parse_names(text: str) -> list[str]:
    """One name for each row. With headings, only the name's columns count, first name first."""
    if len(text) > SIZE_LIMIT:
        raise too_large(worded("a class list"), SIZE_LIMIT)
    lines = [line for line in text.splitlines(keepends=True) if tidy(line).strip("`")]
    for number, line in enumerate(lines[: _TITLE_LINES + 1]):
        separator = next((one for one in "\t;," if one in line), "\t")
        if columns := _name_columns(_cells(line, separator)):
            rows = (
                dict(enumerate(row)) for row in csv.reader(lines[number + 1 :], delimiter=separator)
            )
            return _names([[row.get(column, "") for column in columns] for row in rows])
    return _names([[cell for cell in _cells(line, "\t") if not cell.isdecimal()] for line in lines])


def _cells(line: str, separator: str) -> list[str]:
    return [tidy(cell) for cell in next(csv.reader([line], delimiter=separator))]


def _name_columns(headings: Sequence[str]) -> list[int]:
    places = (_PLACES.get(folded(heading).strip(":* "), -1) for heading in headings)
    return [
        column
        for place, column in sorted(zip(places, range(len(headings)), strict=True))
        if place >= 0
    ]


def _names(rows: Sequence[Sequence[str]]) -> list[str]:
    return [name for row in rows if (name := _BULLET.sub("", tidy(" ".join(row))))]
