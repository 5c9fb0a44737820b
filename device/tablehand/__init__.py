"""Tablehand's public Python API."""

from collections.abc import Iterable, Iterator
from typing import Any

from tablehand.model.errors import TablehandError

__all__ = ["TablehandError", "replay"]


def replay(taps: str, rules: Iterable[str] = (), language: str = "en") -> Iterator[dict[str, Any]]:
    """The state after each tap of a tap list. A bad list raises TablehandError before any tap."""
    # Imported late, since Piper's process and the installer use only a corner of this package.
    from tablehand.formats.taplist import parse_taps, play_taps
    from tablehand.games.registry import installed_games
    from tablehand.language.catalogue import checked_code
    from tablehand.language.text import Language
    from tablehand.table.apply import table_with_rules
    from tablehand.table.publish import public_state

    games = installed_games()
    wording = Language(games, checked_code(language))
    tables = play_taps(table_with_rules(games, rules), parse_taps(taps, games))
    return (public_state(table, wording).as_dict() for table in tables)
