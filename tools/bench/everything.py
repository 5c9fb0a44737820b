"""The processor time of all that a user can call, on a new box and on one that is very full."""

import time
from contextlib import ExitStack
from statistics import median

from tablehand.table.apply import new_table
from tests.flipping import random_file
from tests.processes import resident_mb
from tests.rounds import GAMES, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX
from tests.running import Table, import_deck
from tests.web.browsing.pages import other_pages
from tools.bench.footprint import store_games
from tools.bench.players import whole_game
from tools.bench.report import cost_of_page, processor_ms, processor_ms_of, show

STORED_GAMES, PEOPLE = 3000, 80  # ten times what a family has after a year
TAPS_A_PAGE, MOST_MEGABYTES, SEED = 10, 64, 3100
MORE_PAGES = ("/", "/board", "/api/state", "/maker", "/updates", "/wifi")
DOWNLOADS = ("/history.csv", "/history/1.taps", "/api/backup", "/doctor")
COMMANDS = (
    "--version",
    "games",
    "games export dead-horses",
    "history",
    "history export 1",
    "people",
    "deck export",
    "token",
    "backup copy",
    "print-deck deck.pdf",
)
# A running table would do this work for the command, so these are timed after it has stopped.
CHANGING_COMMANDS = (
    "deck import deck-export",
    "games import ours.toml",
    "restore copy",
    "history erase 1 --yes",
    "people erase Zed --yes",
)
WITHOUT_DATA = ("--version", "print-deck")


def cost(table, action):
    before = processor_ms(table.process.pid)
    action()
    time.sleep(0.003)  # for the outputs' threads
    return processor_ms(table.process.pid) - before


def move(table, card):
    state = table.tap(card)
    return table.tap("GO") if state["question"] == "same-card" else state


def taps_and_undos(table, game):
    """The medians over a whole game, in which each move is taken back and made again."""
    steps = whole_game(new_table(GAMES), game, game.players[-1], SEED)
    table.request("/api/taps", {"game": game.shelf_id})
    table.tap(" ".join([*steps[0].match.now.seats, "GO"]))
    taps, undos = [], []
    for step in steps[1:-1]:
        card = step.match.now.taps
        taps.append(cost(table, lambda card=card: move(table, card)))
        undos.append(cost(table, lambda: table.tap("OOPS")))
        move(table, card)
    assert move(table, steps[-1].match.now.taps)["phase"] == "over"
    return median(taps), median(undos)


def cost_of_commands(command, data, commands):
    """What a command prints is kept in a file named after it, which a later one can import."""
    took, scratch = {}, data.with_suffix(".out")
    scratch.mkdir(exist_ok=True)
    (scratch / "ours.toml").write_text(random_file(SEED), "utf-8")
    for words in commands:
        where = ["--data", data] * (words.split()[0] not in WITHOUT_DATA)
        with (scratch / words.replace(" ", "-")).open("wb") as printed:
            line = [*command, *words.split(), *where]
            took["command", words] = processor_ms_of(line, stdout=printed, cwd=scratch)
    return took


def measure(table, command):
    took = {}
    table.form("/people", several="Ada")
    table.tap(f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX}")
    table.request("/api/taps", {"game": "dead-horses"})
    table.tap("GO 2H 3H 4H")
    for path in (*other_pages(table), *MORE_PAGES):
        table.request(path)
        took["page", path.partition("?")[0]] = median(
            cost_of_page(table, path, 2) for _ in range(5)
        )
    for path in DOWNLOADS:
        took["download", path] = cost_of_page(table, path, 1)
    took |= cost_of_commands(command, table.data, COMMANDS)
    erasing = {"person": "Ada", "copies": True}
    took["erase", "a person"] = cost(table, lambda: table.request("/api/erase", erasing).json)
    assert "Ada" not in table.request("/people").text
    table.tap("HORSES GO")
    for game in GAMES.shelf:
        took["tap", game.title], took["undo", game.title] = taps_and_undos(table, game)
    return took


def run(folder, command):
    store_games(folder / "full", STORED_GAMES)
    with ExitStack() as leaving:
        tables = []
        for name in ("new", "full"):
            import_deck(folder / name, command=command)
            tables.append(leaving.enter_context(Table(folder / name, command=command)))
        for table in tables:
            table.form("/people", several="Zed")
        tables[1].form("/people", several="\n".join(f"Guest {one}" for one in range(PEOPLE)))
        time.sleep(5)  # for the check and the daily copy that follow a start
        new, full = (measure(table, command) for table in tables)
        memory = resident_mb(tables[1].process.pid)
    for took, table in zip((new, full), tables, strict=True):
        took |= cost_of_commands(command, table.data, CHANGING_COMMANDS)
    tap = median(took for (kind, _), took in new.items() if kind == "tap")
    rows = [("memory after all of it", f"{memory:.1f} MB", "", "64 MB", memory <= MOST_MEGABYTES)]
    for kind, name in sorted(full, key=lambda one: (one[0], -full[one])):
        small, large = new[kind, name], full[kind, name]
        is_quick = kind in ("page", "tap", "undo")
        holds = max(small, large) <= TAPS_A_PAGE * tap or not is_quick
        figure = f"{large:.1f} ms ({large / tap:.1f} taps)"
        target = f"{TAPS_A_PAGE} taps" if is_quick else ""
        rows.append((f"{kind}: {name}", figure, f"new box, {small:.1f} ms", target, holds))
    return show(f"Everything, with {STORED_GAMES} games and {PEOPLE} people", rows)
