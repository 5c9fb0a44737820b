"""The printable deck. This package lays out sheets; each game says what is on its own cards."""

from collections.abc import Iterable
from typing import Any

from tablehand.games import Game
from tablehand.language.catalogue import checked_code
from tablehand.model.errors import TablehandError, quoted

PAPERS = ("a4", "letter")


def unprintable(texts: Iterable[str]) -> list[str]:
    """The letters in these texts that a PDF's built-in fonts lack, and print as a box."""
    letters = {letter for text in texts for letter in text if not letter.isspace()}
    return sorted(letter for letter in letters if not letter.encode("cp1252", "ignore"))


def deck_pdf(paper: str, language: str = "en", only: Game[Any] | None = None) -> bytes:
    """Every card, the pawns, a crib of the installed games and a sheet for a teacher.

    With `only`, just that game's cards and its crib.
    """
    if paper.lower() not in PAPERS:
        raise TablehandError(f"unknown paper {quoted(paper)}; choose {' or '.join(PAPERS)}")
    # reportlab costs megabytes that a running table seldom needs.
    from tablehand.games.registry import installed_games
    from tablehand.printing.sheets import render

    return render(paper.lower(), installed_games(), checked_code(language), only)
