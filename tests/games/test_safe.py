"""Crack the Safe. Unless a test deals another, the code is four, ace, six."""

import re

import pytest

from tablehand.formats.taplist import parse_taps, play_taps
from tablehand.games.safe.rules import CrackTheSafe
from tablehand.language.speech import announcement
from tablehand.model.errors import TablehandError
from tablehand.table.commands import Mend
from tablehand.table.play.mending import preview, recent_moves
from tablehand.table.publish import public_state, public_update
from tablehand.testing import check_game
from tests.rounds import (
    ENGLISH,
    GAMES,
    LANGUAGES,
    after,
    game_of,
    heard,
    play,
    said,
    scores,
    state_of,
    table_after,
)
from tests.serving import Site
from tests.web.reading import PAGE, words

SEATED = "game:safe FOX OWL GO "
TWO, ALONE = SEATED + "4S AS 6S ", "game:safe FOX GO 4S AS 6S "
BIG = "rule:big-safe game:safe FOX OWL GO 9S 4S AS 7S "
RIGHT, WRONG = "4H AH 6H ", "AH 2H 3H "


def test_three_spades_lock_the_safe():
    assert said(SEATED) == "Fox, shuffle the ace to six of spades. Fox, tap one, face down."
    assert [play(SEATED + taps)["phase"] for taps in ("", "4S AS", "4S AS 6S")] == [
        *("dealing", "dealing", "playing")
    ]
    assert (play(TWO)["turn"], play(TWO)["board"]["code"]) == ("Fox", None)


@pytest.mark.parametrize(
    ("guess", "placed", "elsewhere", "answer"),
    [
        ("2H 3H 5H", 0, 0, "None of those!"),
        ("AH 2H 3H", 0, 1, "One elsewhere."),
        ("AH 6H 4H", 0, 3, "Three elsewhere."),
        ("4H 2H 3H", 1, 0, "One in place."),
        ("4H 6H AH", 1, 2, "One in place, two elsewhere."),
        ("5H AH 6H", 2, 0, "Two in place. So close!"),
    ],
)
def test_a_guess_gets_two_counts_and_the_next_seat_moves(guess, placed, elsewhere, answer):
    state = play(TWO + guess)
    counts = {"cards": guess.split(), "placed": placed, "elsewhere": elsewhere}
    assert (state["said"], state["board"]["guesses"]) == (f"{answer} Your turn, Owl.", [counts])
    assert state["events"][0] == {"id": "guess", "who": "KS", "card": guess[-2:], **counts}


def test_the_turn_is_kept_until_the_guess_is_whole():
    assert [said(TWO + taps) for taps in ("5H", "5H AH")] == ["First, five.", "Then ace."]


@pytest.mark.parametrize(
    ("before", "slips"),
    [(SEATED + "4S ", "4S 7S 2H 2D GO"), (TWO + "2H ", "2H 4S 5S 7H 9S 10H 3C")],
)
def test_a_repeat_or_a_card_that_is_out_changes_nothing(before, slips):
    table = table_after(before)
    for card in slips.split():
        state = play(card, table)
        assert (game_of(state), state["events"][0]["id"]) == (game_of(state_of(table)), "refused")


def test_the_right_guess_opens_it_for_everyone():
    state = play(TWO + WRONG + RIGHT)
    assert state["said"] == "The safe is open! Everyone wins! The code was four, ace, six."
    assert (scores(state), state["winners"]) == ({"Fox": 1, "Owl": 1}, ["Fox", "Owl"])
    assert state["board"]["code"] == ["4S", "AS", "6S"]


def test_after_eight_guesses_it_stays_shut():
    assert said(TWO + WRONG * 5).endswith("Three guesses left. Your turn, Owl.")
    assert said(TWO + WRONG * 7).endswith("Last guess! Your turn, Owl.")
    state = play(TWO + WRONG * 8)
    assert state["said"] == "The safe stays shut this time. The code was four, ace, six."
    assert (state["phase"], state["winners"]) == ("over", [])
    assert play(TWO + WRONG * 7 + RIGHT)["winners"] == ["Fox", "Owl"]


def test_the_big_safe_has_four_of_nine_and_twelve_guesses():
    wrong = "9H AH 2H 8H "
    assert said(BIG + wrong) == "One in place, one elsewhere. Your turn, Owl."
    assert [play(BIG + wrong * count)["phase"] for count in (11, 12)] == ["playing", "over"]
    assert said(BIG + "9H 4H AH 7H").endswith("The code was nine, four, ace, seven.")


def test_go_says_the_last_guess_or_this_one_so_far():
    assert said(TWO + "4H 6H 2H GO") == (
        "You tried four, six, two. One in place, one elsewhere. Your turn, Owl."
    )
    assert said(TWO + WRONG + "5H AH GO") == "So far: five, ace. Your turn, Owl."
    assert said(TWO + WRONG + "FOX") == "Seven guesses left. Your turn, Owl."


@pytest.mark.parametrize(
    ("before", "card", "order"),
    [
        (SEATED + "4S AS ", "6S", "Fox, take the last spade back out."),
        (TWO + WRONG, "5H", "Owl, take back the five."),
        (TWO + "2H 3H ", "AH", "Fox, take back the ace."),
    ],
)
def test_oops_says_what_to_put_back(before, card, order):
    state = play(f"{before}{card} OOPS")
    assert (game_of(state), state["said"][: len(order)]) == (game_of(play(before)), order)


def test_a_mended_guess_gets_its_true_answer():
    mended = after(table_after(TWO + WRONG + "5H"), Mend(3, "4H", remove=True))
    assert game_of(state_of(mended)) == game_of(play(TWO + "4H 2H 3H 5H"))


def test_people_come_and_go_and_all_share_the_win():
    assert play(TWO + WRONG + "BEAR BEAR")["turn"] == "Bear"
    assert play(TWO + "OWL OWL OWL " + WRONG)["turn"] == "Fox"
    state = play(TWO + "BEAR BEAR OWL OWL OWL " + RIGHT)
    assert scores(state) == {"Fox": 1, "Owl": 1, "Bear": 1}


def every_output(taps):
    """All that leaves the table at each tap, and what each mend of the first move would answer."""
    first = table_after("")
    for table in play_taps(first, parse_taps(taps, GAMES)):
        update = public_update(table, ENGLISH)
        yield update.json, update.details, announcement(update.answer, update.names, ENGLISH)
        yield table.match and recent_moves(table.match)
    for card in ("2H", "3H", "4S", "5S", "9H"):
        try:
            yield state_of(after(table, Mend(3, card, remove=True)))
        except TablehandError as error:
            yield str(error)


# These give the same answers for the codes 4, A, 6 and 5, A, 6. The spades are slips.
ALIKE = "2H 3H 2H GO AH 4S 5S 6S FOX 4H 5H OOPS OOPS OOPS 2S GO GO GO GAMES GO OOPS "


def test_two_safes_give_the_same_output_until_an_answer_differs():
    one, other = TWO, SEATED + "5S AS 6S "
    assert list(every_output(one + ALIKE)) == list(every_output(other + ALIKE))
    assert said(one + "4H 2H 3H") != said(other + "4H 2H 3H")


@pytest.mark.parametrize("guesses", ["4H AH 2H", "4H AH 2H 3H"])
def test_the_preview_of_a_mend_is_no_free_guess(guesses):
    one, other = (table_after(f"{SEATED}4S AS {last} {guesses}") for last in ("6S", "5S"))
    assert preview(one, Mend(5, "6H", remove=True)) == preview(other, Mend(5, "6H", remove=True))


def test_two_safes_give_the_same_pages(tmp_path):
    def pages(folder, code):
        with Site(tmp_path / folder) as site:
            site.request("/api/taps", {"game": "safe"})
            for taps in ("FOX OWL GO " + code[:2], code[2:], "2H 3H AH 4S 5H", "GAMES GO"):
                yield site.tap(taps)["said"]
                for path in ("/board", "/moves", "/history/1", "/history/1.taps"):
                    page = site.request(path, control=False, headers=PAGE)
                    yield page.status, re.sub(r"\d\d:\d\d", "", page.text)

    assert list(pages("one", "4S AS 6S")) == list(pages("other", "5S AS 4S"))


def test_it_survives_a_restart_and_a_player_alone_keeps_a_record(site):
    site.request("/api/taps", {"game": "safe"})
    before = site.tap(f"FOX GO 4S AS 6S {WRONG} 4H")
    site.restart()
    assert game_of(site.state()) == game_of(before)
    assert site.tap("AH 6H")["said"] == "Open in two guesses! The code was four, ace, six."
    site.tap("GO 4S AS 6S " + WRONG * 8)
    assert "2 guesses" in words(site, "/history")
    assert "Open in two guesses!" in words(site, "/history/1")
    assert game_of(play(site.request("/history/1.taps").text)) == game_of(
        play(ALONE + WRONG + RIGHT)
    )


def test_a_whole_game_on_the_practice_deck(site):
    site.request("/api/taps", {"game": "safe"})
    site.tap("FOX GO")
    site.form("/play", deal="all")
    while site.state()["phase"] == "playing":
        for slot in (0, 1, 2):
            assert site.form("/play", slot=slot).status == 200
            assert not re.search(r"\b(tap|box)\b", site.request("/board").json["said"])
    board = site.state()["board"]
    assert (board["guesses"][0]["cards"], len(board["code"])) == (WRONG.split(), 3)


def test_the_rules_are_told_once_and_it_speaks_other_languages():
    assert "Elsewhere means" in heard(table_after(TWO + WRONG))
    assert "Elsewhere means" not in heard(table_after(TWO + WRONG * 2))
    assert public_state(table_after(TWO + RIGHT), LANGUAGES["de"]).said == (
        "Der Tresor ist offen! Alle gewinnen! Der Code war vier, Ass, sechs."
    )


class AlwaysBig(CrackTheSafe):
    def start(self, setup):
        return super().start(setup._replace(rules=frozenset(self.house_rules)))


@pytest.mark.parametrize("game", [CrackTheSafe, AlwaysBig])
def test_it_keeps_the_tables_promises(game):
    check_game(game(), games=2)


@pytest.mark.sweep
def test_it_keeps_them_with_any_number_of_players():
    check_game(CrackTheSafe(), seed=1)
