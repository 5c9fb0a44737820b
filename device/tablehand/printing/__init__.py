"""The printable deck. This package lays out sheets; each game says what is on its own cards."""

from typing import Any

from tablehand.games import Game
from tablehand.language.catalogue import checked_code
from tablehand.model.errors import TablehandError, quoted

PAPERS = ("a4", "letter")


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
