"""A family's own games on a running table: files, changes, restarts, backups and odd words."""

import csv
import io

import pytest

from tablehand.formats.gamefile import parse_game
from tablehand.games.registry import MOST_MADE, Games
from tests.flipping import ACORNS, TRICKY, TRICKY_SAY, game_file, tricky_file
from tests.rounds import GAMES, scores
from tests.serving import Site
from tests.web.reading import PAGE, Form, press, restore_copy, save_settings, texts, words

RICHER = ACORNS.replace("amount = 1", "amount = 5").replace("Acorn Hunt", "Big Hunt")


def begin(site, file=ACORNS):
    game = site.request("/api/games", file.encode()).json["id"]
    site.request("/api/taps", {"game": game})
    return site.tap("FOX OWL GO")


def remove(site, game="acorn-hunt"):
    assert site.form("/maker/remove", game=game).status == 303


def test_an_imported_game_is_on_the_shelf_at_once_and_exports_the_same(site):
    assert site.request("/api/games", ACORNS.encode()).json == {"id": "acorn-hunt"}
    assert press(site, "Acorn Hunt")["game"] == "acorn-hunt"
    how = words(site, "/how/acorn-hunt")
    assert "crow You lose all that you have." in how and "crow 2♠" in how
    exported = site.request("/api/games/acorn-hunt").body
    assert parse_game(exported) == parse_game(ACORNS.encode())
    assert site.request("/api/games/pairs").json["error"].startswith("Pairs is no flip game")
    assert site.request("/api/games/nothing").status == 404


def test_only_a_paired_phone_makes_or_sees_files(site):
    for path, body in (("/api/games", ACORNS), ("/maker/edit", "save="), ("/maker/hear", None)):
        assert site.request(path, body, control=False).status == 401
    assert site.request("/maker", control=False, headers=PAGE).headers["Location"] == "/join"


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (RICHER.replace("2S", "2H"), "kind 2: cards: 2H is used twice"),
        (ACORNS.replace("acorn-hunt", "dead-horses"), "'dead-horses' belongs to an installed game"),
        (ACORNS.replace("acorn-hunt", "PAIRS"), "'pairs' belongs to an installed game"),
    ],
)
def test_a_mistake_changes_nothing(site, file, message):
    before = begin(site)
    answer = site.request("/api/games", file.encode())
    assert (answer.status, message in answer.json["error"]) == (400, True)
    assert site.state() == before
    assert b"Acorn Hunt" in site.request("/api/games/acorn-hunt").body


def test_one_game_past_the_limit_is_refused_but_one_can_still_be_replaced(site):
    def add(number):
        return site.request("/api/games", ACORNS.replace("acorn-hunt", f"hunt-{number}").encode())

    assert {add(number).status for number in range(MOST_MADE)} == {200}
    assert "holds 30 games of your own" in add(MOST_MADE).json["error"]
    assert add(0).status == 200
    assert "Remove one to make another" in words(site, "/maker")


@pytest.mark.parametrize("change", [lambda site: site.request("/api/games", RICHER), remove])
def test_a_game_in_play_keeps_its_rules_through_a_change_and_a_restart(site, change):
    begin(site)
    site.tap("2H")
    change(site)
    assert scores(site.tap("3H")) == {"Fox": 1, "Owl": 1}
    site.restart()
    assert scores(site.tap("4H OOPS OOPS BEAR BEAR 3H")) == {"Fox": 1, "Bear": 1, "Owl": 0}
    assert "Your score goes up by 1." in words(site, site.request("/how").headers["Location"])
    assert "acorn" in words(site, "/moves") and "Your turn Owl" in words(site)
    assert site.tap("2S 4H 5H")["phase"] == "over"
    site.restart()
    assert "Game 1: Acorn Hunt" in words(site, "/history")
    assert "An acorn for Fox!" in words(site, "/history/1?step=1")
    assert "game:acorn-hunt" in site.request("/history/1.taps").text


def test_a_rematch_has_the_new_rules_and_oops_goes_back_to_the_old(site):
    begin(site)
    site.tap("2S 2H 3H 4H 5H")
    site.request("/api/games", RICHER)
    assert max(scores(site.tap("GO 2H")).values()) == 5
    site.restart()
    assert scores(site.tap("OOPS OOPS OOPS 5H")) == {"Fox": 2, "Owl": 2}


def test_a_removed_game_is_not_started_again_from_anywhere(site):
    begin(site)
    site.tap("2S 2H 3H 4H 5H")
    remove(site)
    assert site.tap("GO")["said"].startswith("That game has left the shelf.")
    assert site.tap("HORSES GO")["phase"] == "playing"  # with the same players
    site.tap("OOPS OOPS")
    begin(site)
    remove(site)
    assert site.tap("OOPS")["phase"] == "menu"
    begin(site)
    site.tap("OOPS")
    remove(site)
    assert (site.state()["phase"], site.tap("GAMES")["game"]) == ("menu", "prairie-rescue")


def test_a_backup_holds_the_games_and_a_restore_can_be_undone(site, tmp_path):
    begin(site)
    site.tap("2H")
    backup = site.request("/api/backup").body
    with Site(tmp_path / "other") as other:
        other.request("/api/games", game_file({"effect": "gain", "count": 2}))
        assert other.request("/api/restore", backup).status == 200
        assert scores(other.tap("3H")) == {"Fox": 1, "Owl": 1}
        assert "Acorn Hunt" in words(other, "/maker") and "Ours" not in words(other, "/maker")
        restore_copy(other, "replaced")
        other.restart()
        assert "Acorn Hunt" not in words(other, "/maker") and "Ours" in words(other, "/maker")


def test_erasing_everyone_keeps_the_games(site):
    begin(site)
    site.request("/api/erase", {"everything": True})
    site.restart()
    assert (site.tap("2H")["game"], site.request("/api/games/acorn-hunt").status) == (
        "acorn-hunt",
        200,
    )


def test_a_game_whose_id_an_installed_one_takes_later_is_kept_under_another(data):
    with Site(data, games=Games(game for game in GAMES if game.id != "pairs")) as site:
        begin(site, ACORNS.replace("acorn-hunt", "pairs"))
    with Site(data) as site:
        assert site.tap("2H")["said"].startswith("An acorn for Fox!")
        assert b"Acorn Hunt" in site.request("/api/games/pairs-2").body


def test_the_page_lets_the_horses_card_start_another_game_until_that_is_removed(site):
    site.request("/api/games", ACORNS)
    save_settings(site, horses_card="lost-ponies")
    site.restart()
    assert press(site, "Dead Horses")["game"] == "dead-horses"
    assert "tap HORSES" in words(site, "/how/lost-ponies")
    assert "tap GAMES" in words(site, "/how/dead-horses")
    site.tap("HORSES FOX OWL GO 2H HORSES GO")
    assert "game:lost-ponies KS QS" in site.request("/history/1.taps").text
    save_settings(site, horses_card="acorn-hunt", hide="acorn-hunt")
    assert site.tap("HORSES")["game"] == "acorn-hunt"
    remove(site)
    site.request("/api/games", ACORNS)
    assert "Acorn Hunt" in words(site)
    assert site.tap("HORSES")["game"] == "dead-horses"


def test_a_misspelt_game_for_the_horses_card_is_reported(data):
    with Site(data, '[table]\nhorses_card = "lost-pony"') as site:
        assert "cannot start 'lost-pony'" in site.state()["device"]["games"]["problem"]
        assert site.tap("HORSES")["game"] == "dead-horses"


@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_a_games_words_stay_text_everywhere(site, code):
    site.form("/language", language=code)
    begin(site, tricky_file())
    state = site.tap("2H")
    assert state["said"].startswith(TRICKY_SAY.replace("{who}", state["players"][0]["name"]))
    assert "2 <i>}s" in state["said"].replace("\u00a0", " ")
    site.restart()
    site.tap("4H 3H")
    paths = "/ /moves /how/ours /history /history/1?step=1 /maker?saved=ours /settings /deck"
    for path in (*paths.split(), "/maker/edit?game=ours", "/maker/edit?copy=ours"):
        answer = site.request(path, headers=PAGE)
        assert answer.status == 200
        assert "<b>b</b>" not in answer.text and "<i>" not in answer.text
    assert TRICKY in words(site, "/how/ours") and TRICKY in words(site, "/history")
    assert "Fox 4♥" in words(site, "/how/ours")  # a kind called Fox is not translated
    rows = list(csv.reader(io.StringIO(site.request("/history.csv").text)))
    assert rows[1][1] == "'" + TRICKY


def test_importing_on_the_page_asks_before_it_replaces(site):
    def upload(text):
        file = {"file": (io.BytesIO(text.encode()), "game.toml")}
        client = site.flask.test_client()
        headers = {**PAGE, "Authorization": f"Bearer {site.token}"}
        return client.post("/maker/import", data=file, headers=headers)

    assert upload(ACORNS).location == upload(ACORNS).location == "/maker?saved=acorn-hunt"
    assert "kind 2: cards: unknown card" in upload(ACORNS.replace("2S", "1S")).text
    question = upload(RICHER).text
    assert "Keep Acorn Hunt, or replace it with Big Hunt?" in question
    assert "Big Hunt" not in words(site, "/maker")
    assert Form(site, question, "/maker/import").send(sure="yes").status == 303
    assert "Big Hunt" in words(site, "/maker")


def test_two_games_to_which_2_1_0_gave_the_same_empty_id_are_both_kept(site):
    for title in ("Грибы", "Рыбалка", "Рыбалка"):
        site.request(
            "/api/games", game_file({"effect": "gain", "count": 2}, id="game", title=title).encode()
        )
    assert texts(site.request("/maker").text, "<h2>(.*?)</h2>")[:3] == [
        "Грибы",
        "Рыбалка",
        "Make a game",
    ]


def test_the_question_to_replace_a_game_offers_to_keep_both(site):
    site.request("/api/games", ACORNS)
    question = site.form("/maker/import", headers=PAGE, text=RICHER).text
    assert Form(site, question, "/maker/import").send(sure="both").status == 303
    assert "Acorn Hunt" in words(site, "/maker") and "Big Hunt" in words(site, "/maker")
