import json
from typing import get_args

import pytest

from systemd.updater.status import Stage
from tablehand.cli import main
from tests.fakes.pi import with_program
from tests.running import wait_for
from tests.systemd.installing import write
from tests.web.reading import PAGE, form_on, words


@pytest.fixture
def root(site, tmp_path):
    site.flask.extensions["services"].updates.root = tmp_path / "pi"
    return tmp_path / "pi"


def record(root, stage):
    status = json.dumps({"stage": stage, "version": "2.1.0"})
    write(root / "var/lib/tablehand-updater/status.json", status)


def test_only_a_paired_phone_checks_and_it_chooses_nothing(site, root, tmp_path, monkeypatch):
    script = f'echo "$*" >>{tmp_path}/asked'
    monkeypatch.setenv("PATH", with_program(tmp_path, "systemctl", script)["PATH"])
    assert "Check for updates" not in words(site, "/updates")
    assert site.form("/updates").status == 503
    write(root / "etc/tablehand/update-source", "")
    assert site.request("/updates", "", control=False).status == 401
    assert site.request("/updates", control=False, headers=PAGE).headers["Location"] == "/join"
    assert form_on(site, "/updates").send(address="elsewhere").status == 303
    record(root, "building")
    assert "Check for updates" not in words(site, "/updates")
    site.form("/updates")
    asked = "start --no-block --no-ask-password tablehand-update@git.service\n"
    assert (tmp_path / "asked").read_text() == asked


def test_a_refusal_by_the_system_is_named(site, root, tmp_path, monkeypatch):
    script = "echo Access denied >&2; false"
    monkeypatch.setenv("PATH", with_program(tmp_path, "systemctl", script)["PATH"])
    write(root / "etc/tablehand/update-source", "")
    assert "could not be started (Access denied)" in site.form("/updates").text


def test_each_stage_of_the_updater_has_its_own_words(site, root):
    pages = {words(site, "/updates")}
    for stage in get_args(Stage):
        record(root, stage)
        pages.add(words(site, "/updates"))
    assert len(pages) == len(get_args(Stage)) + 1


def test_the_settings_point_to_an_update_that_was_undone(site, root):
    assert "update did not work" not in words(site, "/settings")
    record(root, "undone")
    assert "update did not work" in words(site, "/settings")
    assert "The old one is back, with all its games" in words(site, "/updates")


def test_a_version_on_trial_answers_nothing_that_going_back_would_lose(site, capsys):
    site.form("/people", several="Zelda")
    before, backup = site.tap("HORSES GOODNIGHT"), site.request("/api/backup").body
    site.stop()
    (undo := site.data.with_name(f"{site.data.name}-updater") / "undo").mkdir(parents=True)
    assert main(["people", "erase", "Zelda", "--yes", "--data", str(site.data)]) == 1
    site.start()
    answers = [
        site.request("/api/erase", {"person": "Zelda"}),
        site.request("/api/restore", backup),
        site.form("/join", False, code=site.code),
        site.form("/settings/unpair"),
        site.request("/api/taps", {"card": "FOX"}),
    ]
    assert {answer.status for answer in answers} == {503}
    assert site.state()["said"].startswith("I am being updated.")
    assert (site.state()["revision"], site.request("/healthz").status) == (before["revision"], 200)
    undo.rmdir()
    wait_for(lambda: site.state()["said"].startswith("Choose an animal"))
    assert site.request("/api/erase", {"person": "Zelda"}).status == 200
