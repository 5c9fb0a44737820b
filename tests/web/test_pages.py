import csv
import io
import re
import wave

import pytest

from tests.fakes.wall_clock import WallClock
from tests.rounds import DEAL, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, scores
from tests.running import Table, tablehand
from tests.serving import Site
from tests.web.reading import TWO, rename, save_settings, with_reader, words


def everything_sent(site):
    paths = ("/", "/board", "/api/state", "/deck", "/history", "/moves", "/api/audio")
    return [re.sub(rb'"once" value="\w+"', b"", site.request(path).body) for path in paths]


@pytest.mark.slow
def test_nothing_sent_depends_on_a_face_down_card(tmp_path):
    """The two tables differ in their practice shuffles and in their deals."""
    cards = DEAL.split()
    other = [*cards[:2], *cards[:1:-1]]
    with Site(tmp_path / "a") as first, Site(tmp_path / "b") as second:
        for taps in (
            [TWO] * 2,
            ["HORSES GO PRAIRIE GO"] * 2,
            *zip(cards, other, strict=True),
            ["2S"] * 2,
            ["AS"] * 2,
        ):
            first.tap(taps[0])
            second.tap(taps[1])
            assert everything_sent(first) == everything_sent(second)
        refusals = [site.form("/play", slot=20).body for site in (first, second)]
        assert refusals[0] == refusals[1]
        assert first.state()["question"] == "insist"


def test_the_practice_deck_keeps_its_shuffle_through_undo_and_restart(site):
    site.tap(TWO)
    for slot in range(5):
        site.form("/play", slot=slot)
    played = site.state()["board"]["played"]
    site.tap("OOPS " * 5)
    site.restart()
    for slot in range(5):
        site.form("/play", slot=slot)
    assert (len(set(played)), site.state()["board"]["played"]) == (5, played)
    assert site.form("/play", slot=28).status == 400


def test_a_table_with_a_reader_has_no_practice_deck(data, line):
    with with_reader(data, line) as site:
        site.tap(TWO)
        assert (site.form("/play", slot=0).status, "slot" in site.request("/board").text) == (
            400,
            False,
        )


def test_choices_on_the_page_override_the_file_and_are_kept(data):
    with Site(data, '[table]\nrules = ["small-prairie"]\n[voice]\nvolume = 5') as site:
        assert site.state()["rules"] == ["small-prairie"]
        save_settings(site, rule=["horse-again"])
        rename(site, "KS", name="Ada", say_as="Ay-da")
        site.restart()
        assert site.tap(TWO + "2H")["turn"] == "Ada"
        assert 'value="Ay-da"' in site.request("/people").text
        assert re.search(r'name="volume"[^>]*value="5"', site.request("/settings").text)
        assert "already" in rename(site, "QS", name="ada").text


def test_a_special_card_is_explained_once_and_the_story_can_be_switched_off(site):
    def story():
        return 'class="story"' in site.request("/").text

    told = []
    for taps in (TWO, "KH", "QH", "JH"):
        site.tap(taps)
        told.append(story())
    assert told == [True, True, False, True]
    save_settings(site, story=[], volume=50)
    site.tap("JS")
    assert not story()


@pytest.mark.slow
def test_the_page_gets_the_tables_audio_with_names_as_they_are_said(data):
    with Table(data, "--voice", "espeak", "--audio-device", "null") as table:

        def frames():
            table.tap("AS")
            with wave.open(io.BytesIO(table.request("/api/audio").body)) as sound:
                return sound.getnframes()

        table.tap(TWO)
        plain = frames()
        rename(table, "KS", name="Fox", say_as="Fantastic Mister Fox")
        assert frames() > plain + 10_000


def test_history_is_paged_newest_first(site):
    site.tap(TWO + "2H HORSES GO GO " * 12)
    first = site.request("/history").text
    older = site.request(re.search(r'rel="next" href="([^"]+)"', first)[1]).text
    assert re.findall(r"Game (\d+):", first + older) == [str(n) for n in range(12, 0, -1)]
    assert ('rel="next"' in older, 'rel="prev"' in older, 'rel="prev"' in first) == (
        False,
        True,
        False,
    )
    assert site.request("/history/13").status == site.request(f"/history/{10**30}").status == 404


def test_a_replay_reveals_the_prairie_only_at_its_end(site):
    site.tap(PRAIRIE_WON_BY_FOX)
    assert "ten of clubs" not in site.request("/history/1?step=3").text
    assert "Row 5, column 8: ten of clubs" in site.request("/history/1").text
    assert "ten of clubs" not in site.request("/").text


def results(site):
    return csv.DictReader(io.StringIO(site.request("/history.csv").body.decode("utf-8-sig")))


def test_old_games_follow_a_person_through_a_new_name(site):
    rename(site, "KS", name="Ann")
    site.tap(HORSES_WON_BY_OWL)
    rename(site, "KS", name="Anna")
    site.tap("GO 2H HORSES GO")
    assert "Ann (now Anna) 7 Owl 9" in words(site, "/history")
    assert results(site).fieldnames[7:] == ["person", "name_now"]
    assert [(row["name"], row["person"], row["name_now"]) for row in results(site)] == [
        *(("Anna", "1", "Anna"), ("Owl", "2", "Owl")),
        *(("Ann", "1", "Anna"), ("Owl", "2", "Owl")),
    ]


def test_a_name_like_a_formula_stays_text_in_the_csv(site):
    rename(site, "KS", name="=1+1")
    rename(site, "QS", name='Zoë;@x,"y"')
    site.tap(HORSES_WON_BY_OWL)
    found = [(row["name"], row["score"], row["won"]) for row in results(site)]
    assert [row["name_now"] for row in results(site)] == [name for name, _, _ in found]
    assert found == [("'=1+1", "7", "0"), ('Zoë;\'@x,"y"', "9", "1")]


@pytest.mark.slow
def test_a_clock_that_jumps_changes_neither_history_nor_pairing(data, tmp_path):
    clock = WallClock(tmp_path)
    with Table(data, env=clock.env) as table:
        cookie = {"Cookie": table.form("/join", False, code=table.code).headers["Set-Cookie"]}
        table.tap(HORSES_WON_BY_OWL)
        clock.shift(days=-1)
        table.restart()
        table.tap(PRAIRIE_WON_BY_FOX)
        clock.shift(days=730)
        assert scores(table.request("/api/taps", {"card": "GO"}, False, cookie).json)["Fox"] == 0
    later, earlier = (
        row.split() for row in tablehand("history", "--data", data).stdout.splitlines()
    )
    assert (later[0], later[3], earlier[0], earlier[3]) == ("2", "Prairie", "1", "Dead")
    assert later[1] < earlier[1]


@pytest.mark.slow
def test_the_deck_downloads_and_the_page_can_go_on_a_home_screen(site):
    assert site.request("/deck.pdf?paper=letter", control=False).body.startswith(b"%PDF")
    assert site.request("/deck.pdf?paper=a0").status == 400
    manifest = site.request(
        re.search(r'rel="manifest" href="([^"]+)"', site.request("/").text)[1]
    ).json
    assert [site.request(icon["src"]).status for icon in manifest["icons"]] == [200, 200]
