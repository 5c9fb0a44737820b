"""The `tablehand` command: its arguments, and the function that each subcommand runs."""

import argparse
import importlib
import logging
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tablehand.model.errors import TablehandError
from tablehand.printing import PAPERS
from tablehand.settings import ENGINES
from tablehand.system.machine import importing


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    logging.basicConfig(format="%(message)s")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # an emoji name in a terminal without UTF-8
    try:
        status = _function_of(args.command)(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (TablehandError, OSError) as error:
        print(f"tablehand: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status or 0


def _function_of(command: str) -> Any:
    """Imports a subcommand by name, so that `replay` and `token` do not wait for Flask."""
    module, _, function = command.partition(":")
    with importing():
        return getattr(importlib.import_module(f"tablehand.cli.{module}"), function)


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="tablehand", description="A referee for RFID-tagged card games.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('tablehand')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    run = _command(commands, "run", "run:run", "start the table: readers, page, lights and voice")
    run.add_argument("--host", help="the address to listen on (default: all)")
    run.add_argument("--port", type=_port, help="default: 8080")
    _device_options(run)
    _language_option(run, "what the table speaks (default: as last chosen, or en)")

    replay = _command(commands, "replay", "replay:replay", "play a tap list", stored=False)
    replay.add_argument("file", metavar="FILE", help="- is standard input")
    replay.add_argument("--json", action="store_true", help="print one state for each tap")
    replay.add_argument("--spoken", action="store_true", help="print all that the voice says")
    replay.add_argument("--rule", action="append", default=[], metavar="NAME", help="a house rule")
    replay.add_argument(
        "--game-file", action="append", default=[], metavar="FILE", help="a flip game, for game:ID"
    )
    _language_option(replay, "default: en")

    games = _command(commands, "games", "games:list_games", "list the games and their ids")
    of_games = games.add_subparsers(metavar="COMMAND")
    add = _command(of_games, "import", "games:import_game", "add or replace a game of your own")
    add.add_argument("file", metavar="FILE", help="- is standard input")
    write = _command(of_games, "export", "games:export_game", "print a flip game as TOML")
    write.add_argument("id", metavar="ID")

    deck = _group(commands, "deck", "which tag is which card")
    load = _command(deck, "import", "data:import_deck", "add the UIDs of a CSV file to the deck")
    load.add_argument("file", metavar="FILE", help="- is standard input")
    _command(deck, "export", "data:export_deck", "print the deck as CSV")

    history = _command(commands, "history", "data:list_history", "list the finished games")
    of_a_game = history.add_subparsers(metavar="COMMAND")
    export = _command(of_a_game, "export", "data:export_game", "print one game as a tap list")
    erase_game = _command(of_a_game, "erase", "people:erase_game", "erase one game for good")
    for one in (export, erase_game):
        one.add_argument("id", type=int, metavar="ID")

    people = _command(commands, "people", "people:list_people", "list the people")
    of_people = people.add_subparsers(metavar="COMMAND")
    erase = _command(of_people, "erase", "people:erase_people", "erase a person's name for good")
    whom = erase.add_mutually_exclusive_group(required=True)
    whom.add_argument("name", nargs="*", default=[], metavar="NAME")
    whom.add_argument("--all", action="store_true", help="erase all people and all games")
    for one in (erase, erase_game):
        one.add_argument("--yes", action="store_true", help="do not ask first")

    for name, job in (
        ("backup", "save deck, names, settings and games"),
        ("restore", "go back to a backup"),
    ):
        _command(commands, name, f"data:{name}", job).add_argument(
            "file", type=Path, metavar="FILE"
        )
    _command(commands, "token", "data:token", "print the API token")

    doctor = _command(
        commands, "doctor", "doctor:doctor", "check every part, and say how to fix it"
    )
    doctor.add_argument("--json", action="store_true", help="print a report without secrets")
    doctor.add_argument("--for-page", action="store_true", help=argparse.SUPPRESS)
    _device_options(doctor)

    cards = _command(commands, "print-deck", "extras:print_deck", "make the printable cards")
    cards.add_argument("file", type=Path, metavar="FILE.pdf")
    cards.add_argument("--paper", type=str.lower, choices=PAPERS, default=PAPERS[0])
    cards.add_argument("--game", metavar="ID", help="only this game's cards and rules")
    _language_option(cards, "default: en")

    voice = _group(commands, "voice", "the natural voice")
    fetch = _command(voice, "download", "extras:download_voice", "fetch a Piper voice (64 MB)")
    _language_option(fetch, "or all (default: the table's)", dest="voice_language")
    return parser


def _group(commands: Any, name: str, job: str) -> Any:
    return commands.add_parser(name, help=job).add_subparsers(metavar="COMMAND", required=True)


def _command(
    commands: Any, name: str, function: str, job: str, stored: bool = True
) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(name, help=job, description=job)
    parser.set_defaults(command=function)
    if stored:
        # With no default, `history --data DIR export 1` keeps its folder.
        unset = argparse.SUPPRESS
        parser.add_argument(
            "--data", type=Path, default=unset, metavar="DIR", help="the data folder"
        )
        parser.add_argument(
            "--config", type=Path, default=unset, metavar="FILE", help="settings (TOML)"
        )
    return parser


def _device_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--reader",
        action="append",
        metavar="SPEC",
        help="such as rc522, serial:PORT or none; repeatable",
    )
    parser.add_argument("--voice", choices=ENGINES)
    parser.add_argument("--audio-device", metavar="ALSA_NAME")


def _language_option(parser: ArgumentParser, note: str, dest: str = "language") -> None:
    parser.add_argument("--language", dest=dest, metavar="CODE", help=f"such as es, fr, de; {note}")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)
