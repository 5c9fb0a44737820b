"""The printable deck and the natural voice."""

import sys
from argparse import Namespace
from pathlib import Path

from tablehand.cli.game_sources import own_and_installed
from tablehand.cli.places import place
from tablehand.doctor.data import chosen_language
from tablehand.games.flip.described import MadeGame
from tablehand.games.registry import installed_games
from tablehand.language.catalogue import ENGLISH, checked_code, codes
from tablehand.language.text import Language
from tablehand.model.errors import TablehandError
from tablehand.outputs.speech import piper_models, piper_voice
from tablehand.outputs.speech.accent import Accent, accent_of
from tablehand.printing import deck_pdf, unprintable
from tablehand.storage.folder import make_folder


def print_deck(args: Namespace) -> None:
    game = own_and_installed(args).named(args.game) if args.game else None
    try:
        args.file.write_bytes(deck_pdf(args.paper, args.language or ENGLISH, game))
    except OSError as error:
        raise TablehandError(f"cannot write {args.file}: {error.strerror}") from None
    print(f"Saved {args.file}. Print it at actual size.")
    if isinstance(game, MadeGame) and (letters := unprintable(game.description.texts)):
        print(f"tablehand: it shows a box for each of {' '.join(letters)}", file=sys.stderr)


def download_voice(args: Namespace) -> int:
    """Downloads each wanted voice. One that fails does not stop the others."""
    with place(args) as here:
        if wanted := args.voice_language:
            chosen = codes() if wanted.lower() == "all" else [checked_code(wanted)]
        else:
            chosen = [chosen_language(here.folder, here.settings.now).code]
        make_folder(here.folder)
        status = 0
        for code in chosen:
            try:
                _download(here.folder, accent_of(Language(installed_games(), code)))
            except TablehandError as error:
                print(f"tablehand: {error}", file=sys.stderr)
                status = 1
        return status


def _download(folder: Path, accent: Accent) -> None:
    shown = -1

    def progress(done: int, total: int) -> None:
        nonlocal shown
        if (percent := 100 * done // total) != shown:
            shown = percent
            print(f"\r{percent:3}% of {total / 1e6:.0f} MB", end="", file=sys.stderr, flush=True)

    if accent.piper is None:
        raise TablehandError(f"the catalogue for {accent.language} names no Piper voice")
    try:
        model = piper_models.download(folder, accent.piper, progress)
    finally:
        if shown >= 0:
            print(file=sys.stderr)
    print(f"Saved {model}.", piper_voice.missing(folder, accent) or "Restart the table to hear it.")
