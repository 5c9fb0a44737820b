"""`make translations`: updates and compiles the catalogues, and lists what they lack."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from tablehand.games.registry import installed_games
from tablehand.language import catalogue
from tablehand.model.errors import TablehandError, quoted

try:
    from tablehand.translating import catalogues, lines
except ModuleNotFoundError:  # Babel is left out of the Pi's install, to keep that small
    sys.exit("tablehand: translating needs Babel, the extra `translate`: pip install babel")


def main(argv: list[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m tablehand.translating", description=__doc__)
    parser.add_argument("code", nargs="*", help="such as it or pt_BR (default: the table's own)")
    parser.add_argument("--game", metavar="ID", help="only this game's catalogues")
    args = parser.parse_args(argv)
    try:
        codes = [*map(catalogues.known_code, args.code)] or _codes_begun()
        parts = _parts(args.game)
        whole = [_update(folder, code, found) for code in codes for folder, found in parts.items()]
    except (TablehandError, OSError) as error:
        print(f"tablehand: {error}", file=sys.stderr)
        return 2
    return 0 if all(whole) else 1


def _codes_begun() -> list[str]:
    return sorted(path.name for path in (catalogue.TABLE_FOLDER / "locale").glob("*"))


def _parts(game_id: str | None) -> dict[Path, list[lines.Line]]:
    games = installed_games()
    if game_id is None:
        of_games = {game.folder: lines.of_game(game) for game in games}
        of_games[catalogue.FLIP_FOLDER] = lines.of_flip_games()
        return {catalogue.TABLE_FOLDER: lines.of_the_table(), **of_games}
    if (game := games.find(game_id)) is None:
        raise TablehandError(f"no game {quoted(game_id)} is installed")
    return {game.folder: lines.of_game(game)}


def _update(folder: Path, code: str, english: list[lines.Line]) -> bool:
    updated = catalogues.updated(folder, code, english)
    catalogues.save(folder, code, updated)
    done = len(english) - len(updated.missing) - len(updated.faulty)
    print(f"{catalogues.source_of(folder, code)}: {done} of {len(english)} lines")
    for line in updated.missing:
        print(f"  missing: {line}")
    for line in updated.faulty:
        print(f"  left in English: {line}")
    if updated.unprintable:
        print(f"  the printed deck has no letters for {' '.join(sorted(updated.unprintable))}")
    return done == len(english)


if __name__ == "__main__":
    sys.exit(main())
