"""Records data folders and backups with a release, and the answers that it gave.

    git archive COMMIT | tar -x -C FOLDER
    python -m tests.released.record FOLDER tests/released/NAME [SCENE]...

It speaks to that release only as a user can. Record a release once, and never again. An older
one has only the scenes and answers that this file had at the time.
"""

import json
import os
import re
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from tests.flipping import ACORNS
from tests.rounds import DEAL, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, UIDS
from tests.running import Table, import_deck, tablehand, wait_for
from tests.web.reading import form_on, rename, texts

SETTINGS = '[table]\nrules = ["keep-searching"]\n[voice]\nvolume = 35\n'
CARDS = DEAL.split()
WALK = 45  # taps of OOPS, enough to pass the start of a game


def enrolling(table):
    table.form("/deck/forget", sure="on")
    table.form("/deck/enrol", what="all")
    for _ in range(9):
        table.request("/api/taps", {"uid": UIDS[table.state()["enrolling"]["card"]]})
    table.tap("GO")


def family(table):
    table.tap(HORSES_WON_BY_OWL)
    for name in ("anna", "Anna"):
        table.form("/settings/name", token="KS", name=name, say_as="Ah-na")
        table.tap("GO 2H 3H 4H HORSES GO")
    table.form("/settings/name", token="QS", name="Zoë", say_as="Zo-ee")
    table.form("/settings/rules", rule=["horse-again", "small-prairie"])
    table.form("/settings/sound", volume=40)
    table.tap(f"PRAIRIE BEAR GO {DEAL} AS AH AD AC HORSES FOX OWL BEAR GO 2H 3H 2S")


def practice(table):
    table.tap("HORSES FOX OWL GO")
    for slot in range(4):
        table.form("/play", slot=slot)
    table.tap("OOPS OOPS")


def mend(table, number, **change):
    link = re.search(
        rf'href="([^"]+)" aria-label="Mend move {number}"', table.request("/moves").text
    )
    path, _, revision = link[1].partition("?revision=")
    assert table.form(path, revision=revision, **change).status == 303


def mended(table):
    table.tap("HORSES FOX OWL BEAR GO 2H 3H 5H 2S 6H")
    mend(table, 3, how="insert", card="4H")
    table.tap("HORSES GO GO 2H JS 3H KH 4H")
    mend(table, 2, how="replace", card="7H")
    table.tap("5H")
    mend(table, 1, how="remove")


def people(table):
    """They have finished games, and have since been renamed, merged and given other animals."""
    table.tap("HORSES DUCK MOUSE GO 2H HORSES GO")
    for token, name in (("KS", "Ava"), ("QS", "Ben"), ("KC", "Émile")):
        table.form("/settings/name", token=token, name=name, say_as=name.lower())
    table.tap(f"{HORSES_WON_BY_OWL} HORSES FOX OWL BEAR GO 2H 3H 4H 5H HORSES GO")
    table.tap(f"PRAIRIE BEAR GO {DEAL} AS AH AD AC")
    form_on(table, "/people").send(several="Cy\nBenjamin")
    for token, name in (("KS", "Cy"), ("QS", "Benjamin"), ("KC", "Emil")):
        table.form("/settings/name", token=token, name=name)
    table.tap("HORSES OWL FOX GO 2H 3H 4H HORSES GO")
    fields = form_on(table, "/people").fields
    keep, drop = (fields["person"][fields["name"].index(name)] for name in ("Benjamin", "Ben"))
    table.tap("PRAIRIE OOPS HORSES BEAR DUCK GO 2H HORSES GO")
    assert table.form("/people/merge", keep=keep, drop=drop).status == 303


def tap_list(table, taps):
    """Like `table.tap`, but `game:ID` chooses a game."""
    for word in taps.split():
        kind, _, name = word.rpartition(":")
        assert table.request("/api/taps", {kind or "card": name}).status == 200


def shelf(table):
    """Every game is finished once, and a last one is still in play."""
    table.tap(f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX}")
    pairs = " ".join(f"{rank}H {rank}D" for rank in ("A", *range(2, 11)))
    for taps in (
        "game:lost-ponies FOX OWL GO 2H 3H 2S 4H GAMES GO",
        f"game:pairs FOX OWL GO 2H 3D {pairs}",
        f"game:pairs BEAR GO {pairs}",
        "game:round-up FOX OWL GO 10S 9S 8S 7S GO 2C 2D 10H 9H 8H GO 3C GO",
        "game:round-up FOX GO 10S 9S GO 10H 8H 2C GO GAMES GO",
        "game:safe FOX OWL GO 4S AS 6S 4H 6H 2H 4H AH 6H",
        "game:safe BEAR GO 4S AS 6S 4H AH 6H",
        "game:eights FOX OWL GO 7H GO 3H 4H 5H 6H 9H 10H JH KH KS KC 3C 8C 5D 5D",
        "game:eights FOX OWL BEAR GO 7H QH 8C 4D AD GO 2D",
    ):
        assert table.state()["phase"] == "over", taps
        tap_list(table, taps)


def made_game(table):
    """It is played to its end, changed, and begun again."""
    assert table.request("/api/games", ACORNS.encode()).status == 200
    tap_list(table, "game:acorn-hunt FOX OWL GO 2H 3H 2S 4H 5H")
    assert table.request("/api/games", ACORNS.replace("amount = 1", "amount = 3")).status == 200
    table.tap("GO 2H 3H")


def repeated_card(table):
    """In Pairs, the second card of a turn is at once the first of the next."""
    tap_list(table, "game:pairs FOX OWL GO 5H 7D 7D 7H 8H 2D 2D GAMES GO GO 3H 4D 4D 4H 9H")


def alone_on_one_prairie(table):
    """Three taps of the animal switch `same-prairie` on."""
    walk = "2S 6S 2S 6S 2S 6S 2S 6S 2S AS"
    table.tap(f"PRAIRIE FOX GO FOX FOX FOX {DEAL} {walk} GO AH AD AC")
    assert "same-prairie" in table.state()["rules"]
    table.tap(f"GO FOX FOX FOX {DEAL} {walk} GO AH")


def erased(table):
    """A child and a game have been erased, and the note of that still lies in the folder."""
    for token, name in (("KS", "Ann"), ("QS", "Zelda")):
        rename(table, token, name)
    table.tap(f"{HORSES_WON_BY_OWL} HORSES FOX BEAR GO 2H HORSES GO GO 3H 4H 5H HORSES GO")
    wait_for(lambda: list(table.data.glob("copies/*.db")))
    for wanted in ({"game": 2}, {"person": "Zelda"}):
        assert table.request("/api/erase", wanted).status == 200


DUSK = f"PRAIRIE FOX GO {DEAL} 2S 6S 2S 6S 2S 6S 2S 6S 2S AS"
SCENES = {
    "menu": "7H",
    "enrolling": enrolling,
    "dealing": f"{HORSES_WON_BY_OWL} PRAIRIE FOX OWL GO {' '.join(CARDS[:13])}",
    "taken-back": "HORSES FOX OWL BEAR GO 2H 3H JS KH 4H 5H 2S OOPS OOPS OOPS",
    "question": f"PRAIRIE FOX OWL GO {' '.join(CARDS[:39])} GO GO 2S 2S GO 7H",
    "dusk": DUSK,
    "second-day": f"{DUSK} GO GO GO 2S AH",
    "finished": f"{HORSES_WON_BY_OWL} GO 2H JS 3H HORSES GO {PRAIRIE_WON_BY_FOX}",
    "finished-early": f"PRAIRIE FOX OWL GO {DEAL} AS 2S PRAIRIE GO",
    "family": family,
    "practice": practice,
    "coming-and-going": (
        "HORSES FOX OWL BEAR GO 2H FROG FROG 3H 4H BEAR BEAR BEAR JH 5H HORSES GO "
        "HORSES FOX OWL BEAR GO 2H 3H DUCK DUCK 4H FOX FOX FOX 5H 6H FOX FOX JD OWL OWL OWL 7H"
    ),
    "mended": mended,
    "people": people,
    "undo-restore": f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} {HORSES_WON_BY_OWL} GO 2H",
    "shelf": shelf,
    "made-game": made_game,
    "repeated-card": repeated_card,
    "alone-on-one-prairie": alone_on_one_prairie,
    "erased": erased,
}
KILLED = ("taken-back", "undo-restore")  # their last taps are in the write-ahead log alone


def listed_people(table):
    fields = form_on(table, "/people").fields
    rows = zip(fields["name"], fields["say_as"], fields["animal"], strict=True)
    return sorted(list(row) for row in rows if row[0])


def hall_of_fame(table):
    page = table.request("/history").text
    return sorted(texts(page, r'<tr><th scope="row">(.*?</td><td>.*?)</td>'))


def keep_data(name, data, target):
    """For `undo-restore`, an empty table's backup is restored over the games first."""
    unwanted = ["running.json", "*.partial*"]
    if name == "undo-restore":
        data = shutil.copytree(data, data.with_name("restored"))
        shutil.rmtree(data / "copies")
        assert tablehand("restore", data.with_name("empty"), "--data", data).returncode == 0
    elif name not in ("finished", "erased"):
        unwanted.append("copies")
    shutil.copytree(data, target / "data", ignore=shutil.ignore_patterns(*unwanted))


def record(name, scene, target, scratch):
    data, settings = scratch / "data", scratch / "settings.toml"
    settings.write_text(SETTINGS if name == "family" else "")
    options = ("--data", data, "--config", settings)
    import_deck(data)
    tablehand("backup", scratch / "empty", *options)
    with Table(data, "--config", settings) as table:
        cookie = table.form("/join", False, code=table.code).headers["Set-Cookie"].split(";")[0]
        scene(table) if callable(scene) else table.tap(scene)
        wait_for(lambda: list(data.glob("copies/*.db")))
        tablehand("backup", target / "backup", *options)
        table.stop(signal.SIGKILL if name in KILLED else signal.SIGTERM)
        keep_data(name, data, target)

        table.start()
        history = tablehand("history", *options).stdout
        numbers = [row.split()[0] for row in history.splitlines() if row[0].isdigit()]
        answers = {
            "cookie": cookie,
            "token": table.token,
            "state": table.state(),
            "deck": tablehand("deck", "export", *options).stdout,
            "history": history,
            "results": table.request("/history.csv").text,
            "people": listed_people(table),
            "hall": hall_of_fame(table),
            "taps": {n: tablehand("history", "export", n, *options).stdout for n in numbers},
        }
        if name == "practice":
            table.form("/play", slot=2)
            answers["after_slot_2"] = table.state()
        answers["oops"] = [table.tap("OOPS") for _ in range(WALK)]
    rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items())
    (target / "answers.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    release, fixtures = map(Path, sys.argv[1:3])
    os.environ["PYTHONPATH"] = f"{release / 'device'}{os.pathsep}{release / 'web'}"
    for name in sys.argv[3:] or SCENES:
        (fixtures / name).mkdir(parents=True)
        with tempfile.TemporaryDirectory() as scratch:
            record(name, SCENES[name], fixtures / name, Path(scratch))
