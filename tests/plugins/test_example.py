"""The example package, as a stranger's game is tested, installed, played and removed."""

import re
import runpy
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tablehand import games, testing
from tests.browser import open_page
from tests.fakes.speaker import FakeSpeaker, loudness
from tests.fakes.watched_pins import WatchedPins
from tests.installed import REPOSITORY, install_wheel, run
from tests.rounds import scores
from tests.running import Table, tablehand, wait_for

EXAMPLE = REPOSITORY / "examples/higher-or-lower"
GUIDE = (REPOSITORY / "docs/develop/add-a-game.md").read_text()
REFERENCE = (REPOSITORY / "docs/develop/game-reference.md").read_text()
SEAT_LIGHTS = {17, 27}


@pytest.mark.parametrize("example", sorted(EXAMPLE.parent.iterdir()), ids=lambda path: path.name)
def test_the_examples_own_tests_pass(monkeypatch, example):
    monkeypatch.syspath_prepend(example)
    found = runpy.run_path(example / "test_game.py")
    tests = [test for name, test in found.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()


def test_the_guide_quotes_the_example_as_it_is():
    sources = "".join(path.read_text() for path in EXAMPLE.rglob("*.py"))
    sources += (EXAMPLE / "pyproject.toml").read_text()
    quoted = re.findall(r"(?s)```(?:python|ini)\n(.*?)```", GUIDE)
    assert quoted
    for text in quoted:
        assert text in sources


def test_the_guide_documents_the_whole_public_api():
    members = {*vars(games.Game), *games.Game.__annotations__}
    fields = [name for kind in (games.View, games.Message, games.Ask) for name in kind._fields]
    public = [*games.__all__, *testing.__all__, *fields, *(one for one in members if one[0] != "_")]
    code = " ".join(re.findall("`([^`\n]+)`", GUIDE + REFERENCE))
    assert [name for name in public if not re.search(rf"\b{name}\b", code)] == []


@pytest.mark.sweep
def test_the_example_installs_beside_the_wheel_plays_and_leaves_its_history(
    tmp_path, data, browser
):
    command = install_wheel(tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python")
    source = shutil.copytree(EXAMPLE, tmp_path / "source")
    run(*pip, "install", source)
    shutil.rmtree(source)
    pins, installed = WatchedPins(tmp_path), {"command": command, "cwd": tmp_path}

    with (
        FakeSpeaker(tmp_path, speed=8) as speaker,
        Table(
            data, "--voice", "espeak", "--audio-device", speaker.device, env=pins.env, **installed
        ) as table,
    ):
        page = open_page(browser, table)
        table.after(page.get_by_role("button", name="Higher or Lower").click)
        assert table.tap("FOX OWL GO 9C")["said"] == "Higher! A point for Fox. Your turn, Owl."
        wait_for(lambda: pins.lit() & SEAT_LIGHTS == {27})
        line = table.request("/api/audio").body[44:]
        wait_for(
            lambda: len(speaker.samples) > len(line) > 100_000 and loudness(speaker.samples) > 3000
        )
        expect(page.locator(".stage .tile")).to_contain_text(["nine of clubs"])
        assert page.errors == []

        table.tap("10C")
        undone = table.tap("OOPS")
        table.restart()
        assert (table.state()["board"], table.state()["turn"]) == (undone["board"], "Owl")
        assert scores(table.state()) == {"Fox": 1, "Owl": 0}

        assert table.tap("2C 3C 10C 4C 5C 6C 7C 8C")["winners"] == ["Fox"]
        expect(page.locator(".scores .score")).to_have_text(["4 points", "3 points"])
        wait_for(lambda: pins.lit() & SEAT_LIGHTS == {17})
        assert "beat the one before" in table.request("/how/higher-or-lower").text
        assert "The last cards" in table.request("/history/1").text
        assert table.tap("GO 7C")["phase"] == "playing"

    # It is removed in the middle of a second game, which is all that is lost.
    run(*pip, "uninstall", "--yes", "tablehand-higher-or-lower")
    with Table(data, **installed) as table:
        assert (table.state()["phase"], table.request("/healthz").status) == ("menu", 200)
        assert "Higher or Lower" not in table.request("/").text
        table.tap("HORSES FOX OWL GO 2H HORSES GO")
        for path in ("/history", "/history/1"):
            assert "Higher or Lower" in table.request(path).text
    newest, oldest = tablehand("history", "--data", data, **installed).stdout.splitlines()
    assert (newest[0], "Dead Horses" in newest) == ("2", True)
    assert (oldest[0], "Higher or Lower" in oldest, "Fox 4" in oldest) == ("1", True, True)
