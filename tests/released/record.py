"""Records data folders and backups with a release, and the answers that it gave.

    git archive COMMIT | tar -x -C FOLDER
    python -m tests.released.record FOLDER tests/released/format-N

It speaks to that release only as a user can. Record a format once, and never again. An older
format has only the scenes and answers that this file had at the time.
"""

import json
import os
import re
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from tests.rounds import DEAL, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, UIDS
from tests.running import Table, import_deck, tablehand, wait_for
from tests.web.reading import form_on, texts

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
    elif name != "finished":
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
    release, fixtures = map(Path, sys.argv[1:])
    os.environ["PYTHONPATH"] = f"{release / 'device'}{os.pathsep}{release / 'web'}"
    for name, scene in SCENES.items():
        (fixtures / name).mkdir(parents=True)
        with tempfile.TemporaryDirectory() as scratch:
            record(name, scene, fixtures / name, Path(scratch))
