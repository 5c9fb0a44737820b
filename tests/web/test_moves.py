import html
import re

import pytest

from tests.rounds import DEAL, game_of, play, scores
from tests.serving import Site
from tests.web.reading import PAGE, TWO, Form, form_on, texts, words


def choice_for(site, number):
    page = site.request("/moves").text
    link = re.search(rf'href="([^"]+)" aria-label="Mend (move )?{number}"', page)[1]
    return form_on(site, html.unescape(link))


def question_about(site, number, **change):
    page = choice_for(site, number).send(**change).text
    return page, Form(site, page, re.search(r'action="(/moves/\d+)"', page)[1])


def test_anyone_sees_the_moves_and_only_a_paired_phone_mends(site):
    site.tap(TWO + "2H 2S")
    shown = words(site, "/moves", control=False)
    assert "2 Owl two of spades (death) 1 Fox two of hearts (horse)" in shown
    assert "Mend" not in shown
    assert site.request("/moves/0", None, False, PAGE).headers["Location"] == "/join"


@pytest.mark.parametrize(
    ("how", "card", "right"),
    [("insert", "9D", "2H 9D 3H 2S"), ("replace", "JS", "2H JS 2S"), ("remove", "", "2H 2S")],
)
def test_a_mend_shows_its_scores_first_and_one_oops_takes_it_back(site, how, card, right):
    before, wanted = site.tap(TWO + "2H 3H 2S"), play(TWO + right)
    page, question = question_about(site, 2, how=how, card=card)
    rows = [f"{name} {scores(before)[name]} {score}" for name, score in scores(wanted).items()]
    assert texts(page, r'<th scope="row">(.*?)</tr>') == rows
    assert site.state() == before
    assert [question.send().status for _ in range(2)] == [303, 303]
    assert game_of(site.state()) == game_of(wanted)
    assert game_of(site.tap("OOPS")) == game_of(before)


def test_a_forgotten_step_on_the_prairie_is_put_in(site):
    start = f"PRAIRIE FOX OWL GO {DEAL}"
    site.tap(f"{start} 2S 6S AS 7S 8S GO")
    question_about(site, 5, how="insert", card="AH")[1].send()
    assert (site.state()["board"]["grid"], scores(site.state())) == (
        play(f"{start} 2S 6S AS 7S AH 8S")["board"]["grid"],
        {"Fox": 2, "Owl": 0},
    )


def test_a_mend_that_cannot_work_says_why_and_keeps_the_choice(site):
    site.tap(TWO + "2H 3H")
    answer = choice_for(site, 1).send(how="replace", card="3H")
    assert (answer.status, "three of hearts was played as move 2" in answer.text) == (400, True)
    kept = Form(site, answer.text, "/moves/0").fields
    assert (kept["how"], kept["card"]) == (["replace"], ["3H"])


def test_a_tap_meanwhile_stops_the_mend(site):
    site.tap(TWO + "2H 3H")
    choice, (_, question) = choice_for(site, 1), question_about(site, 1, how="remove")
    before = site.tap("4H")
    assert (choice.send(how="remove").status, question.send().status) == (303, 409)
    assert site.state() == before


def test_no_mend_shows_where_a_face_down_card_lies(tmp_path):
    cards, pages = DEAL.split(), []
    for number, deal in enumerate((cards, [*cards[:2], *cards[:1:-1]])):
        with Site(tmp_path / str(number)) as site:
            site.tap(f"PRAIRIE FOX OWL GO {' '.join(deal)} 2S AS")
            choice = choice_for(site, 2)
            asked = [(how, card) for how in ("insert", "replace") for card in cards]
            pages.append([words(site, "/moves")])
            pages[-1] += [texts(choice.send(how=how, card=card).text) for how, card in asked]
    assert "clubs" not in pages[0][0]
    assert pages[0] == pages[1]


def test_a_tap_that_moves_nobody_spoils_neither_a_mend_nor_a_card_from_the_page(site):
    site.tap(TWO + "2H 3H")
    _, question = question_about(site, 1, how="remove")
    site.tap("FOX GO")
    assert question.send().status == 303
    cards = form_on(site, "/deck", "/deck/play")
    site.tap("FOX")
    assert cards.send(card="4H").status == 303
    assert scores(site.state()) == {"Fox": 1, "Owl": 1}


def test_a_card_from_an_old_page_is_asked_for_again(site):
    site.tap(TWO)
    cards = form_on(site, "/deck", "/deck/play")
    site.tap("2H")
    again = cards.send(card="3H").text
    assert "Check whose turn it is Now playing: Owl" in texts(again)[0].replace(".", "")
    Form(site, again, "/deck/play").send()
    assert scores(site.state()) == {"Fox": 1, "Owl": 1}


def test_a_flip_goes_in_before_a_leave(site):
    site.tap("HORSES FOX OWL BEAR GO 2H 3H BEAR BEAR BEAR 5H 2S 6H")
    assert "Bear goes away" in words(site, "/moves")
    question_about(site, "the change of seats after move 2", card="4H")[1].send()
    assert scores(site.state()) == {"Fox": 3, "Owl": 0, "Bear": 1}


def test_the_preview_says_that_a_latecomer_must_change_chairs(site):
    site.tap("HORSES FOX OWL BEAR GO 2H FROG FROG 4H")
    page, _ = question_about(site, 1, card="3H")
    assert "Frog then joins at another turn, and must change chairs" in texts(page)[0]


def test_a_leaver_whom_nobody_tapped_can_be_put_in(site):
    site.tap("HORSES FOX OWL BEAR GO 2H 3H 4H 5H")
    page, question = question_about(site, 3, how="seats", animal="KC")
    assert "Bear</bdi> goes away" in page
    question.send()
    assert [one["score"] for one in site.state()["players"]] == [2, 2, 0]
