"""Says what the data folder holds, for someone who is about to restore or to erase."""

import re
from contextlib import suppress
from pathlib import Path

from tablehand.games.flip.description import Description
from tablehand.model.errors import NotFound, TablehandError, quoted
from tablehand.model.people import PersonId, Roster, alphabetical
from tablehand.model.typed import folded
from tablehand.model.wording import joined, worded
from tablehand.storage import rows
from tablehand.storage.database import has_checksums, reading
from tablehand.storage.live.snapshot import read_roster
from tablehand.storage.safety.copies import Copies, day_of, kind_of
from tablehand.table.records import Copy, Holdings


def list_copies(folder: Path) -> list[Copy]:
    """Newest first."""
    copies = reversed(Copies(folder).of_kind("*"))
    return [Copy(one.name, kind_of(one), day_of(one), _holdings(one)) for one in copies]


def person_called(folder: Path, roster: Roster, name: str) -> PersonId:
    """Finds the person to erase. One who is not at the table any more may still be in a copy."""
    if (key := roster.named(name)) is not None:
        return key
    problem = worded("nobody here is called {name}", name=quoted(name))
    if Copies(folder).of_kind("*"):
        advice = worded("An older copy may still hold the name: delete it under Settings, Copies")
        problem = joined(". ", [problem, advice])
    raise NotFound(problem)


def mentions(database: Path, name: str) -> list[str]:
    """Says which of the family's own games and scenes have this name in their texts.

    Erasing leaves those alone, since it cannot tell a child called Rose from the flower.
    """
    word = re.compile(rf"(?<!\w){re.escape(folded(name))}(?!\w)")

    def has_it(game: Description | None) -> bool:
        return bool(game and word.search(folded(" ".join(game.texts))))

    with reading(database) as connection:
        titles = [game.title for game in rows.MADE.get(connection) or () if has_it(game)]
        scenes = (rows.CHOICES.get(connection) or {}).get("table.scenes", {})
        finished = [
            str(key) for key, one in rows.GAMES.between(connection) if one and has_it(one.made)
        ]
    notes = [
        worded(
            "The name is also written in your game {game}. Change or remove that game.", game=title
        )
        for title in titles
    ]
    if word.search(folded(" ".join(scenes.values()))):
        notes.append(worded("The name is also in a scene of your own. Change that under Settings."))
    if finished:
        numbers = ", ".join(finished)
        notes.append(
            worded(
                "It is in the texts of these finished games, which you can erase: {numbers}.",
                numbers=numbers,
            )
        )
    return [*notes]


def _holdings(copy: Path) -> Holdings | None:
    if kind_of(copy) in ("damaged", "erased"):
        return None
    with suppress(TablehandError), reading(copy) as connection:
        (games,) = connection.execute("SELECT count(*) FROM games").fetchone()
        if not has_checksums(connection):
            return Holdings(games)
        people = read_roster(connection).current().values()
        newest = rows.GAMES.get(connection, rows.GAMES.last_key(connection))
        return Holdings(
            games,
            newest.finished if newest else "",
            sorted((one.name for one in people if one.name), key=alphabetical),
            [game.title for game in rows.MADE.get(connection) or ()],
            connection.execute("SELECT count(*) FROM deck").fetchone()[0],
        )
    return None
