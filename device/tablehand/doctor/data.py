"""Checks the disk, the database and the deck, and reads the settings chosen on the page."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tablehand.doctor.findings import Finding, broken, note, ok, passed_on
from tablehand.games.registry import installed_games
from tablehand.language.languages import Languages
from tablehand.language.text import Language
from tablehand.model.cards import CARDS
from tablehand.model.errors import TablehandError
from tablehand.model.events import Term
from tablehand.model.wording import joined, worded
from tablehand.outputs.audio.speaker_choice import CHOOSABLE
from tablehand.settings import Settings
from tablehand.settings.schema import checked
from tablehand.storage.database import Damaged
from tablehand.storage.folder import database_in
from tablehand.storage.migrations.upgrading import readable_today
from tablehand.storage.safety.checking import find_damage, in_use, read_choices, read_deck
from tablehand.storage.safety.recovery import damage_report
from tablehand.table.deck.enrolment import lacking
from tablehand.table.state import Deck

LEAST_FREE = 50_000_000


def check(folder: Path) -> Iterator[Finding]:
    yield _disk(folder)
    part = worded("database")
    if not in_use(folder):
        yield note(part, worded("there is none yet; `tablehand run` makes it"))
        yield _cards({})
        return
    try:
        if damage := find_damage(folder):
            raise damage
        deck = stored_deck(folder)
    except Damaged as error:
        detail = worded(
            "it is damaged ({error}). Start the table: it keeps what can be read, and offers the "
            "last good copy",
            error=error,
        )
        yield broken(part, detail)
    except TablehandError as error:
        yield broken(part, passed_on(error))
    else:
        if report := damage_report(folder):
            yield note(part, worded("undamaged now. {report}", report=report))
        else:
            yield ok(part, worded("undamaged"))
        yield _cards(deck)


def stored_deck(folder: Path) -> Deck:
    with readable_today(database_in(folder), installed_games()) as database:
        return read_deck(database)


def found_readers(folder: Path, settings: Settings) -> tuple[str, ...]:
    path = "table.found_readers"
    with suppress(TablehandError):
        return tuple(checked(path, _chosen_on_the_page(folder, path)))
    return settings.table.found_readers


def chosen_speaker(folder: Path) -> str | None:
    name = _chosen_on_the_page(folder, "voice.device")
    return name if isinstance(name, str) and CHOOSABLE.fullmatch(name) else None


def chosen_language(folder: Path, settings: Settings) -> Language:
    code = _chosen_on_the_page(folder, "table.language") or settings.table.language
    return Languages(installed_games())[str(code)]


def _chosen_on_the_page(folder: Path, path: str) -> object:
    with suppress(TablehandError):  # the database has a finding of its own
        if in_use(folder):
            with readable_today(database_in(folder), installed_games()) as database:
                return read_choices(database).get(path)
    return None


def _disk(folder: Path) -> Finding:
    part = worded("disk")
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    if not os.access(existing, os.W_OK):
        detail = worded(
            "{folder} cannot be written to. If a restart does not help, the memory card has "
            "failed: back up, and replace it",
            folder=existing,
        )
        return broken(part, detail)
    free = shutil.disk_usage(existing).free
    if free < LEAST_FREE:
        detail = worded(
            "only {free} MB are free. Download a backup, and restore it on a larger memory card",
            free=free // 1_000_000,
        )
        return broken(part, detail)
    return ok(part, worded("{free} MB free", free=free // 1_000_000))


def _cards(deck: Deck) -> Finding:
    part = worded("cards")
    if not deck:
        detail = worded("none is enrolled. Start the table with a reader, and it asks for each")
        return note(part, detail)
    if not (missing := lacking(deck, CARDS)):
        return ok(part, worded("all {total} are enrolled", total=len(set(deck.values()))))
    detail = worded(
        "not enrolled: {cards}. Enrol them on the page, under Cards",
        cards=joined(" ", map(Term, missing)),
    )
    whole = [Term(game.title) for game in installed_games() if not lacking(deck, game.cards)]
    if not whole:
        return broken(part, detail)
    games = joined(", ", whole)
    return note(part, worded("{detail}. You can already play {games}", detail=detail, games=games))
