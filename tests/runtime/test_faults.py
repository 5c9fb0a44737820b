"""What goes wrong inside the table stays small."""

import threading

import pytest

from tablehand.games.registry import Games
from tablehand.storage.safety import backups
from tests.rounds import DEAL, HORSES_GAME, PRAIRIE_GAME, game_of, scores
from tests.running import wait_for
from tests.serving import SHORT_WAITS, Site
from tests.web.reading import save_settings


class BreaksOnTheFarmer(type(HORSES_GAME)):
    def play(self, state, card):
        return 1 / 0 if card == "KH" else super().play(state, card)


def test_a_bug_in_a_game_costs_one_tap_and_is_said(data):
    with Site(data, games=Games([PRAIRIE_GAME, BreaksOnTheFarmer()])) as site:
        before = site.tap("HORSES FOX OWL GO 2H")
        assert site.request("/api/taps", {"card": "KH"}).status == 503
        assert game_of(site.state()) == game_of(before)
        assert site.state()["said"] != before["said"]
        assert site.request("/healthz").status == 200
        assert scores(site.tap("3H")) == {"Fox": 1, "Owl": 1}


def test_a_slow_restore_holds_up_neither_taps_nor_healthz(data, monkeypatch):
    checking, may_go_on, read_table = threading.Event(), threading.Event(), backups.read_table

    def slowly(*arguments):
        checking.set()
        may_go_on.wait()
        return read_table(*arguments)

    with Site(data, waits=SHORT_WAITS._replace(patience=0.2)) as site:
        site.tap("HORSES FOX OWL GO")
        backup = site.request("/api/backup").body
        monkeypatch.setattr(backups, "read_table", slowly)
        threading.Thread(target=site.request, args=("/api/restore", backup), daemon=True).start()
        checking.wait()
        may_go_on.wait(0.3)  # longer than a silent queue counts as healthy
        assert site.request("/healthz").status == 200
        assert scores(site.tap("2H")) == {"Fox": 1, "Owl": 0}
        may_go_on.set()
        wait_for(lambda: scores(site.state()) == {"Fox": 0, "Owl": 0})


def test_a_deal_stays_secret_while_oops_can_resume_its_game(site):
    save_settings(site, private_history=[])
    site.tap(f"PRAIRIE FOX OWL GO {DEAL} 2S PRAIRIE GO")
    for path in ("/history/1.taps", "/history/1?step=1"):
        assert "AH" not in site.request(path, control=False).text
    assert site.request("/history/1.taps", control=False).status == 401
    assert "AS AH AD AC" in site.request("/history/1.taps").text
    site.tap("OOPS")  # the game goes on, so its record would tell a paired phone too much
    assert {site.request(f"/history/1{end}").status for end in (".taps", "?step=1")} == {409}
    site.tap("PRAIRIE GO GO 2H")  # OOPS can still cancel the rematch, and reach the game before
    assert site.request("/history/1.taps", control=False).status == 401
    site.tap("OOPS OOPS HORSES")
    assert "AS AH AD AC" in site.request("/history/1.taps", control=False).text


def test_a_deal_stays_secret_after_a_game_that_ran_to_dusk(site):
    save_settings(site, private_history=[])
    walk = "2S 5S 3C 10C 6S 4H 4D 2C "
    assert site.tap(f"PRAIRIE FOX OWL BEAR FROG GO {DEAL} {walk * 5}")["phase"] == "over"
    assert site.request("/history/1.taps", control=False).status == 401
    site.tap("HORSES")
    assert site.request("/history/1.taps", control=False).status == 200


@pytest.mark.parametrize("taps", ["PRAIRIE FOX GO AS AH AD AC", "HORSES FOX OWL GO 2H 2S GO"])
def test_a_restart_says_the_same_at_the_same_revision(data, taps):
    with Site(data, "[table]\nrules = ['no-map']") as site:
        before = site.tap(taps)
        site.restart()
        assert {**site.state(), "device": None} == {**before, "device": None}
