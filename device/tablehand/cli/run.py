"""`tablehand run`: starts the table, and prints how to reach it."""

import signal
import sys
from argparse import Namespace
from contextlib import suppress

from tablehand.cli.places import place
from tablehand.games.registry import installed_games
from tablehand.runtime.app import App
from tablehand.system.machine import allocate_sparingly


def run(args: Namespace) -> None:
    allocate_sparingly()
    with place(args) as here:
        app = App(here.folder, installed_games(), here.settings, here.settings_text)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: app.queue.stop())
        app.run(on_ready=_welcome)


def _welcome(app: App) -> None:
    import segno  # here, so that the first tap does not wait for it

    code, readers = app.pairing.code, app.readers.active
    looking = readers.practice and not app.readers.switched_off
    lines = [
        f"Reader: {readers.finding}",
        *(["The page offers a practice deck."] if readers.practice else []),
        *([f"To find a reader, open {app.public_url()}/reader"] if looking else []),
        "",
        f"  Play here:     {app.local_url}/?code={code}",
        f"  From a phone:  {app.public_url()}",
        f"  Control code:  {code}",
        "",
        "Tablehand is ready. Ctrl+C stops it.",
    ]
    with suppress(OSError):  # a closed terminal or a full log is no reason to stop the game
        segno.make(f"{app.public_url()}/?code={code}").terminal(sys.stdout, compact=True, border=2)
        print("\n".join(lines), flush=True)
