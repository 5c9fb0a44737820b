"""`tablehand replay`: plays a tap list, and prints what the table says."""

import sys
from argparse import Namespace

from tablehand.cli.game_sources import reported, with_files
from tablehand.cli.places import naming, read_input
from tablehand.formats.taplist import SIZE_LIMIT, parse_taps, play_taps
from tablehand.games.registry import installed_games
from tablehand.language.catalogue import ENGLISH, checked_code
from tablehand.language.speech import phrases_of
from tablehand.language.text import Language
from tablehand.model.text import decode
from tablehand.table.apply import table_with_rules
from tablehand.table.public import Answer
from tablehand.table.publish import names_at, state_with_names


def replay(args: Namespace) -> None:
    games = with_files(reported(installed_games()), args.game_file)
    start = table_with_rules(games, args.rule)
    language = Language(games, checked_code(args.language or ENGLISH))
    names = names_at(start, language)  # a tap list renames nobody
    titles: list[int] = []
    data = read_input(args.file, SIZE_LIMIT, "a tap list")
    with naming(args.file):
        entries = parse_taps(decode(data), games, on_title=titles.append)
    for number in titles:
        print(f"tablehand: line {number} was skipped as a title", file=sys.stderr)
    for table in play_taps(start, entries):
        if args.json:
            sys.stdout.buffer.write(state_with_names(table, language, names).as_json() + b"\n")
        else:
            own = language.for_game(table.game.id if table.game else None)
            spoken = phrases_of([Answer(table.events, table.stories)], names, own)
            print(" ".join(spoken) if args.spoken else own.line(table.events, names))
