"""The commands that read or change stored data."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tablehand.access import client
from tablehand.access.pairing import Pairing, stored_token
from tablehand.cli.places import Place, give_to_caller, naming, place, read_input, seekable_input
from tablehand.formats import deckfile
from tablehand.games.registry import installed_games
from tablehand.language.text import Language
from tablehand.model.errors import TablehandError
from tablehand.settings import without_password
from tablehand.storage.database import Damaged, has_log
from tablehand.storage.folder import InUse, locked, refuse_on_trial
from tablehand.storage.history.reading import History
from tablehand.storage.live.saved_table import SavedTable
from tablehand.storage.migrations.upgrading import readable_today
from tablehand.storage.safety import backups, recovery
from tablehand.storage.safety.checking import find_damage, in_use, read_choices, read_deck
from tablehand.storage.safety.copies import copy_whole
from tablehand.storage.safety.erasing import finish_erasing
from tablehand.storage.safety.scratch import finish_replacing
from tablehand.table.apply import apply
from tablehand.table.commands import Announce, Command, ImportDeck

_DAMAGE_FIX = "`tablehand run` keeps what can be read, and offers the last good copy"


def token(args: Namespace) -> None:
    with place(args) as here:
        if not stored_token(here.folder):
            try:
                with locked(here.folder):
                    Pairing(here.folder).save()
            except InUse:
                client.running_url(here.folder)  # a table that is just starting makes the token
        if not (secret := stored_token(here.folder)):
            raise TablehandError(f"the running table could not save its token in {here.folder}")
        print(secret)


def import_deck(args: Namespace) -> None:
    data = read_input(args.file, deckfile.SIZE_LIMIT, "a deck file")
    with naming(args.file):
        additions, notes = deckfile.parse_deck(data)
    with place(args) as here:
        if url := client.running_url(here.folder):
            client.call(here.folder, url, "/api/deck", data)
        else:
            send_while_stopped(here, ImportDeck(dict(additions)))
    print(f"Imported {len(additions)} UIDs for {len(set(additions.values()))} cards.")
    for note in notes:
        print(note)


def export_deck(args: Namespace) -> None:
    with readable_database(args) as database:
        sys.stdout.write(deckfile.format_deck(read_deck(database) if database.exists() else {}))


def list_history(args: Namespace) -> None:
    with readable_database(args) as database:
        game = None
        for game in history_in(database).every_game():
            scores = ", ".join(f"{player.name} {player.score}" for player in game.players)
            line = f"{game.finished}  {game.title:<14}  {scores}.  {game.result}".rstrip()
            print(f"{game.id:<4} {line if game.readable else 'This game cannot be read.'}")
        if game is None:
            print("No game has been finished yet.")


def export_game(args: Namespace) -> None:
    with readable_database(args) as database:
        sys.stdout.write(history_in(database).tap_list(args.id))


def backup(args: Namespace) -> None:
    with place(args) as here, _explaining_damage(here):
        if not in_use(here.folder):
            raise TablehandError(f"there is nothing to back up in {here.folder} yet")
        loss = backups.write_backup(here.database, args.file, installed_games(), here.settings_text)
        _warn_of_damage(here, thoroughly=loss is not None)
    give_to_caller(args.file)
    print(f"Saved {args.file}. {loss or ''}".strip())


def restore(args: Namespace) -> None:
    with place(args) as here:
        if url := client.running_url(here.folder):
            with (
                _as_one_file(args.file) as whole,
                seekable_input(str(whole), backups.SIZE_LIMIT, "a backup") as file,
                naming(args.file),
            ):
                replaced = client.call(here.folder, url, "/api/restore", file)["replaced"]
        else:
            with locked(here.folder, patience=2), naming(args.file):
                replaced = _restore_while_stopped(here, args.file)
        undo = f"To undo this, restore what it replaced: {replaced}."
        print(f"Restored {args.file}. {undo if replaced else ''}".strip())
        if doubt := args.file.is_file() and backups.warning_about(args.file):
            print(doubt)
        settings = here.folder / backups.SETTINGS_COPY
        if (
            settings.exists()
            and without_password(settings.read_text("utf-8")) != here.settings_text
        ):
            print(f"The backup's settings file differs from yours. It is in {settings}.")


def send_while_stopped(here: Place, command: Command) -> None:
    games = installed_games()
    with locked(here.folder, patience=2):
        refuse_on_trial(here.folder)
        saved = SavedTable(here.folder, games, here.settings)
        with closing(saved):
            if saved.notice not in (None, "restarted"):
                said = apply(saved.table, Announce(saved.notice)).events[:1]
                print(f"tablehand: {Language(games).line(said, {})}", file=sys.stderr)
            saved.commit(apply(saved.table, command), command)


def _restore_while_stopped(here: Place, source: Path) -> Path | None:
    """Restores without loading the present database, which may be damaged."""
    finish_replacing(here.folder)
    refuse_on_trial(here.folder)
    finish_erasing(here.folder)
    settings = here.settings
    with suppress(TablehandError):
        settings = settings.with_page(read_choices(here.database))
    with backups.prepared(source, here.folder, installed_games(), here.settings) as backup:
        _, replaced = backups.put_in_place(backup, recovery.next_revision(here.folder), settings)
    recovery.dismiss_damage(here.folder)
    return replaced


@contextmanager
def _as_one_file(source: Path) -> Iterator[Path]:
    """Merges a database with its write-ahead log, as only one file can be uploaded."""
    if not has_log(source):
        yield source
        return
    with tempfile.TemporaryDirectory() as folder:
        with naming(source):
            copy_whole(source, whole := Path(folder, source.name))
        yield whole


def history_in(database: Path) -> History:
    return History(database, installed_games(), Language(installed_games()))


@contextmanager
def readable_database(args: Namespace) -> Iterator[Path]:
    with place(args) as here, _explaining_damage(here):
        if not in_use(here.folder):
            yield here.database
            return
        with readable_today(here.database, installed_games()) as database:
            _warn_of_damage(here, thoroughly=True)
            yield database


def _warn_of_damage(here: Place, thoroughly: bool) -> None:
    if damage := find_damage(here.folder, thoroughly):
        print(f"tablehand: {here.database} is damaged ({damage}). {_DAMAGE_FIX}", file=sys.stderr)


@contextmanager
def _explaining_damage(here: Place) -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        raise TablehandError(f"{here.database} is damaged ({error}). {_DAMAGE_FIX}") from None
