"""What families stored with a release opens whole. `record.py` made the folders."""

import csv
import json
import re

import pytest

from tablehand import replay
from tablehand.cli import main
from tests.released.record import KILLED, listed_people
from tests.released.record import SETTINGS as FAMILY_SETTINGS
from tests.released.shapes import assert_same_game, only
from tests.rounds import scores
from tests.running import Table, serial_spec
from tests.serving import Site
from tests.storing import FORMAT_1, FORMAT_2, RELEASED, released_data, run_sql
from tests.web.reading import restore_copy, words

SCENES = sorted(path.parent for path in RELEASED.glob("*/*/answers.json"))
RESTORED_OVER = FORMAT_2 / "undo-restore"  # its answers are those of the table that was replaced
SETTINGS = {"family": FAMILY_SETTINGS}


def label(scene):
    return f"{scene.parent.name}/{scene.name}"


def answers_of(scene):
    return json.loads((scene / "answers.json").read_text())


def rows(results):
    return list(csv.DictReader(results.removeprefix("\ufeff").splitlines()))


def printed(capsys, *arguments):
    assert main([*map(str, arguments)]) == 0
    return capsys.readouterr().out


def assert_same_records(capsys, data, answers):
    assert printed(capsys, "deck", "export", "--data", data) == answers["deck"]
    assert printed(capsys, "history", "--data", data) == answers["history"]
    for number, taps in answers["taps"].items():
        exported = printed(capsys, "history", "export", number, "--data", data)
        # A card that follows itself is now marked as meant.
        assert taps in (exported, re.sub(r"\b(\w+) (\1 GO|again:\1)", r"\1 \1", exported))
        if "game:acorn" not in taps:
            *_, state = replay(exported)
            recorded = [row["score"] for row in rows(answers["results"]) if row["id"] == number]
            assert [str(player["score"]) for player in state["players"]] == recorded


def assert_same_table(site, answers, practice):
    assert_same_game(site.state(), answers["state"])
    # The first release counted a game alone as won.
    results = rows(re.sub(r"(?<=,Bear,4,)1", "0", answers["results"]))
    assert only(results, rows(site.request("/history.csv").text)) == results
    if "people" in answers:
        assert listed_people(site) == answers["people"]
        hall = site.flask.extensions["services"].history.hall_of_fame()[None]
        # The releases did not count apart what was won together.
        counts = [(one.won + one.won_together, one.played + one.played_together) for one in hall]
        rows_shown = [
            f"{one.name} {won} {played}" for one, (won, played) in zip(hall, counts, strict=True)
        ]
        assert sorted(rows_shown) == answers["hall"]
    for number in answers["taps"]:
        assert "Step" in site.request(f"/history/{number}").text
    if "after_slot_2" in answers:
        flipped = answers["after_slot_2"]
        site.form("/play", slot=2) if practice else site.tap(flipped["board"]["played"][-1])
        assert_same_game(site.state(), flipped)
    for released in answers["oops"]:
        assert_same_game(site.tap("OOPS"), released)


@pytest.mark.parametrize("scene", [one for one in SCENES if one != RESTORED_OVER], ids=label)
def test_a_data_folder_opens_whole_and_oops_walks_back(scene, data, capsys):
    answers, original = (
        answers_of(scene),
        (released_data(scene.name, data, scene.parent) / "tablehand.db").read_bytes(),
    )
    assert_same_records(capsys, data, answers)
    assert (data / "tablehand.db").read_bytes() == original
    with Site(data, SETTINGS.get(scene.name, "")) as site:
        assert site.token == answers["token"]
        assert (
            site.request("/api/deck", control=False, headers={"Cookie": answers["cookie"]}).status
            == 200
        )
        assert site.state()["device"]["storage"] == {"ok": True}
        assert site.state()["revision"] == answers["state"]["revision"]
        assert_same_records(capsys, data, answers)
        site.restart()
        assert_same_table(site, answers, practice=True)
    if scene.parent == FORMAT_1:
        (kept,) = data.glob("copies/*-original-*.db")
        assert run_sql(kept, "PRAGMA user_version") == [(1,)]
        assert kept.read_bytes() == original or scene.name in KILLED  # it has taken in its log


@pytest.mark.parametrize("scene", SCENES, ids=label)
def test_a_backup_restores_whole_and_oops_walks_back(scene, data, capsys):
    answers = answers_of(scene)
    with Site(data, SETTINGS.get(scene.name, "")) as site:
        site.tap("PRAIRIE")
        assert site.request("/api/restore", (scene / "backup").read_bytes()).status == 200
        assert_same_records(capsys, data, answers)
        assert_same_table(site, answers, practice=False)
    if scene.name in SETTINGS:
        assert (data / "settings-from-backup.toml").read_text() == SETTINGS[scene.name]


def test_a_restore_is_undone_whole_from_the_two_files_that_the_release_set_aside(data, capsys):
    released_data(RESTORED_OVER.name, data, FORMAT_2)
    assert len(list(data.glob("copies/*-replaced-*.db-wal"))) == 1
    with Site(data) as site:
        assert site.state()["phase"] == "menu"
        restore_copy(site, "replaced")
        assert_same_records(capsys, data, answers_of(RESTORED_OVER))
        assert_same_table(site, answers_of(RESTORED_OVER), practice=False)


@pytest.mark.slow
def test_a_released_game_is_played_to_its_end_on_a_serial_reader(data, line):
    with Table(released_data("taken-back", data), "--reader", serial_spec(line)) as table:
        table.wait_for_reader()
        assert table.send(line, "6H")["question"] == "redo"
        state = table.send(line, "GO 3S 4S 5S 6S 7S JH JD QH JC 7H 8H 9H 2D 3D 4D 5D 6D 7D 8D 9D")
        assert (state["phase"], sum(scores(state).values()) > 0) == ("over", True)
        assert state["winners"][0] in table.request("/history").text


def test_a_result_that_the_release_stored_in_english_is_shown_in_another_language(data):
    with Site(released_data("finished", data)) as site:
        (winner,) = site.state()["winners"]
        english, spanish = (words(site, f"/history?lang={code}") for code in ("en", "es"))
    assert f"{winner} wins" in english
    assert "¡Gana " in spanish and "wins" not in spanish
