"""Results that fit the game: against each other, together, or alone."""

import re

from tablehand.table.commands import Choose
from tests.web.reading import press, words

EVERY_PAIR = [f"{rank}H {rank}D" for rank in ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"]]
OPEN_THE_SAFE = "GO 4S AS 6S 4H AH 6H"


def begin(site, game, taps):
    assert site.request("/api/taps", {"game": game}).status == 200
    return site.tap(taps)


def test_what_is_won_together_is_counted_apart(site):
    begin(site, "safe", f"FOX OWL BEAR {OPEN_THE_SAFE}")
    assert ("Won together" in words(site), "tie" in words(site)) == (True, False)
    site.tap(f"{OPEN_THE_SAFE} HORSES BEAR FOX OWL GO 2H HORSES GO")
    assert site.tap("FOX")["said"].endswith("Wins tonight: Bear 1.")
    assert "Bear 1 1 2 of 2 Fox 0 1 2 of 2" in words(site, "/history")


def test_a_player_alone_has_a_record_for_each_set_of_rules(site):
    begin(site, "pairs", f"FOX GO AH 2H {' '.join(EVERY_PAIR)}")
    site.app.dispatcher.send(Choose({"table.rules": ["pairs-small"]}))
    site.tap(f"GO AH 2H {' '.join(EVERY_PAIR[:6])}")
    assert re.search(r"11 tries Pairs 7 tries Pairs\. \w", words(site, "/history"))


def test_the_hall_of_fame_shows_one_game_or_one_person(site):
    site.tap("HORSES FOX OWL GO 2H HORSES GO")
    begin(site, "pairs", "OWL BEAR GO AH AD GAMES GO")
    assert "Player Won Played Owl 1 1 Bear 0 1 " in words(site, "/history?game=pairs")
    (link,) = re.findall(r'href="([^"]*)">.*<bdi>Owl', site.request("/history?game=pairs").text)
    assert "Dead Horses 0 1 Pairs 1 1" in words(site, link)
    assert {site.request(f"/history?{one}").status for one in ("game=x", "person=99")} == {404}


def test_history_shows_the_cards_in_hand(site):
    begin(site, "eights", "FOX OWL GO 7H 3H GO GAMES GO")
    assert "Cards in hand: Fox 6 Owl 8" in words(site, "/history")


def test_the_box_is_a_player_of_its_own(site):
    begin(site, "round-up", "FOX GO 5S GO")
    assert ("Up next The box" in words(site), "Fox 5 in first place" in words(site)) == (True, True)
    site.tap("10H 9H GAMES GO")
    assert "The winner The box" in words(site)


def test_new_game_shows_the_shelf(site):
    begin(site, "safe", f"FOX {OPEN_THE_SAFE}")
    assert press(site, "New game")["phase"] == "menu"


def test_on_the_practice_deck_the_api_and_the_board_say_one_line(site):
    line = site.tap("HORSES FOX OWL GO 2H 3H 2S")["said"]
    assert (
        line == site.request("/board").json["said"] == "Oh no! Fox loses the herd. Your turn, Owl."
    )
