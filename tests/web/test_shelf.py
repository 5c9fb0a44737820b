"""The shelf on the page, and the pages of a game that uses GO and the animals' cards."""

import pytest

from tablehand.games import Pile, Player, Row, Tile
from tablehand.games.registry import Games
from tests.plugins.test_shelf import Kings
from tests.rounds import HORSES_GAME, PRAIRIE_GAME
from tests.serving import Site
from tests.web.reading import form_on, press, save_settings, with_reader, words


class KingsOnThePage(Kings):
    age, minutes, needs_real_cards = 9, 20, False

    def view(self, state):
        view = super().view(state)
        return view._replace(board={"first": state.used[:1]}, go_label="Pass")

    def parts(self, view):
        first = Row(Player("QS"), [Tile(card) for card in view.board["first"]])
        return [Pile("Stock", 5, draws=True), first]


@pytest.fixture
def site(data):
    with Site(data, games=Games([KingsOnThePage(), HORSES_GAME, PRAIRIE_GAME])) as site:
        yield site


def start_kings(site):
    site.form("/play", game="kings")
    site.tap("FOX OWL GO")


def test_the_menu_shows_the_shelf_but_for_the_games_that_settings_hides(site):
    assert "Kings Take the kings. 1 to 3 players age 9+ 20 min" in words(site)
    save_settings(site, hide=["dead-horses", "kings"])
    assert "Prairie Rescue" in words(site)
    assert "Dead Horses" not in words(site)
    save_settings(site, hide=["dead-horses", "kings", "prairie-rescue", "prairie-detective"])
    assert "Every game is hidden" in words(site)
    save_settings(site, hide=[])
    assert 'name="game" value="kings"' in site.request("/").text


def test_seating_leads_to_another_game_and_keeps_the_seats(site):
    site.tap("HORSES FOX OWL")
    state = press(site, "Kings")
    assert (state["game"], len(state["players"])) == ("kings", 2)


def test_the_pile_flips_a_card_and_go_has_the_games_words(site):
    start_kings(site)
    assert press(site, "Flip a card")["players"][0]["score"] == 1
    assert "Stock Flip a card 5 Owl" in words(site)  # a row that belongs to a player
    assert press(site, "Pass")["turn"] == "Owl"


def test_a_king_is_a_playing_card_and_a_card_that_was_only_shown_is_not_named(site):
    start_kings(site)
    site.tap("KS KH 2C GO")
    for path in ("/", "/moves"):
        assert "king of spades" in words(site, path)
        assert "Fox, the king" not in words(site, path)
    assert "Fox showed a card to the reader" in words(site, "/moves")
    mend = f"/moves/2?revision={site.state()['revision']}"
    assert "Remove the move with the card that was shown." in words(site, f"{mend}&how=remove")
    assert "clubs" not in words(site, "/moves") + words(site, f"{mend}&how=remove")
    assert '<option value="GO"' in site.request(mend).text


def test_a_house_rule_that_two_games_name_is_set_for_each_alone(site):
    save_settings(site, rule="kings:no-map")
    assert "in force" in words(site, "/how/kings")
    assert "in force" not in words(site, "/how/prairie-rescue")
    site.form("/play", way="prairie-rescue:detective")
    assert "kings:no-map" in form_on(site, "/settings").fields["rule"]


def test_how_to_play_says_only_what_holds_for_that_game(site):
    kings, horses = words(site, "/how/kings"), words(site, "/how/dead-horses")
    for line in ("hold the GO button", "Means no"):
        assert line in kings
        assert line in horses
    for line in ("Tap your animal to hear it", "twice for scores", "Tap the game's card"):
        assert line in horses
        assert line not in kings


def test_games_is_offered_as_the_58th_card_and_counted_once_it_has_a_sticker(data, line):
    with with_reader(data, line) as site:
        assert "57 of 57 cards" in words(site, "/deck")
        assert "Enrol GAMES" in words(site, "/setup/cards")
        site.form("/deck/enrol", what="GAMES")
        site.request("/api/taps", {"uid": "04A1B2C3D4E5F6"})
        assert "58 of 58 cards" in words(site, "/deck")
        assert "Enrol GAMES" not in words(site, "/deck")
        assert "Every card is enrolled" in words(site, "/setup/cards")
