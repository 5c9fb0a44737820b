"""What the table speaks, and what each screen shows."""

import html
import re

import pytest
from flask import render_template_string
from playwright.sync_api import expect

from tablehand.printing import deck_pdf
from tablehand.table.commands import Choose
from tests.browser import PHONE, open_page, violations
from tests.language.english import OTHERS, english_words_in, one_language_and_sweep
from tests.rounds import HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, busy_taps, names
from tests.running import wait_for
from tests.serving import Site
from tests.web.browsing.pages import other_pages
from tests.web.reading import (
    PAGE,
    TWO,
    banner,
    form_on,
    next_event,
    rename,
    texts,
    with_reader,
    words,
)

languages = pytest.mark.parametrize("code", OTHERS)


def all_words(page):
    """What is shown, and what a screen reader or a script would say."""
    page = re.sub(
        r'<div class="sprite".*?</div>|<(\w+)[^>]* lang="en".*?</\1>', "", page, flags=re.S
    )
    labels = re.findall(
        r' (?:aria-label|title|placeholder|data-(?:stale|late|refusal))="(.*?)"', page
    )
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))
    return re.sub(r"\S*/\S*|\w+ none|.none.", "", text)  # paths, and a reader's spec


@pytest.mark.slow
@one_language_and_sweep
@pytest.mark.parametrize("cards", ["real", pytest.param("practice", marks=pytest.mark.sweep)])
def test_no_board_of_an_evening_has_english_left(data, line, code, cards):
    with with_reader(data, line) if cards == "real" else Site(data) as site:
        site.form("/language", language=code)
        shown = set()
        for card, _ in busy_taps(seed=2, count=260, slips=0.05):
            site.tap(card)
            shown |= set(all_words(site.request("/board").json["html"]).split())
        assert len(shown) > 200 and english_words_in(" ".join(shown), code) == set()


@one_language_and_sweep
def test_no_other_page_has_english_left_on_a_screen_of_its_own(data, line, code):
    with with_reader(data, line) as site:
        site.tap(f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} {TWO} 2H")
        headers = {**PAGE, "Cookie": f"tablehand-language={code}"}
        for path in ("/", "/nowhere", "/history/9", *other_pages(site)):
            page = site.request(html.unescape(path), headers=headers).text
            assert f'<html lang="{code}">' in page
            assert english_words_in(all_words(page), code) == set(), path
        assert site.state()["said"] == "Your turn, Owl."


def test_the_language_changes_in_mid_game_keeps_a_question_open_and_outlasts_a_restart(site):
    rename(site, "KS", name="Ada")
    before = site.tap(f"{TWO} 2H HORSES")
    form_on(site, "/language").send(language="de")
    state = site.state()
    assert (state["language"], names(state), state["turn"]) == ("de", ["Ada", "Eule"], "Eule")
    assert (state["question"], state["board"]) == ("finish", before["board"])
    assert site.tap("OOPS")["said"] == "In Ordnung. Du bist dran, Eule."
    site.restart()
    assert site.tap("3H")["said"].endswith("Du bist dran, Ada.")


def test_the_queen_has_the_letter_of_the_decks_that_are_sold_there(site):
    shown = [words(site, f"/how/dead-horses?lang={code}") for code in ("en", "fr")]
    assert "Owl Q♠" in shown[0] and "Hibou D♠" in shown[1]


def test_only_a_paired_phone_changes_what_the_table_speaks(site):
    assert site.form("/language", False, language="es").status == 401
    assert site.form("/language", language="xx").status == 400
    assert site.state()["language"] == "en"
    assert "The table speaks" not in words(site, "/language", control=False)


def test_a_flag_beats_the_file_and_an_old_choice_but_not_a_new_one(data):
    with Site(data, '[table]\nlanguage = "FR"') as site:
        assert site.state()["language"] == "fr"
        site.form("/language", language="de")
    with Site(data, flags={"table.language": "es"}) as site:
        assert site.state()["language"] == "es"
        site.form("/language", language="fr")
        assert site.state()["language"] == "fr"


def test_a_stored_language_that_has_gone_is_english(site):
    site.flask.extensions["services"].controls.send(Choose({"table.language": "tlh"}))
    site.restart()
    assert site.tap("HORSES FOX")["said"].startswith("Hello, Fox!")


def test_history_follows_the_screen_and_files_stay_the_same(site):
    site.form("/language", language="es")
    site.tap(HORSES_WON_BY_OWL)
    assert "¡Gana Búho con 9!" in words(site, "/history")
    assert "Eule hat 9 und gewinnt!" in words(site, "/history?lang=de")
    assert "Owl" in banner(site, "/history/1?lang=en")[0]
    assert ",Dead Horses," in site.request("/history.csv").text
    assert ",Owl," in site.request("/history.csv").text


def test_the_hall_tells_a_child_called_rana_from_the_guest_frog(site):
    rename(site, "KS", name="Rana")
    site.tap("HORSES FOX FROG GO 2H HORSES GO")
    hall = texts(site.request("/history?lang=es").text, r'<th scope="row">(.*?)</th>')
    assert hall == ["Rana", "Rana (visita)"]


def test_a_phones_label_follows_the_screen_whatever_it_was_paired_in(site):
    site.form("/join?lang=es", False, {"User-Agent": "iPhone"}, code=site.code)
    site.app.pairing.add_phone("Navigateur à 192.168.1.7")
    shown = words(site, "/settings?lang=de")
    assert "iPhone unter 127.0.0.1" in shown and "Browser unter 192.168.1.7" in shown


def test_the_page_fits_a_little_word_to_the_name_after_it(site):
    rename(site, "QS", name="Inés")
    site.tap(TWO + "2H 3H HORSES GO")
    assert banner(site, "/?lang=es")[0].endswith("Zorro e Inés")
    with site.flask.test_request_context("/?lang=fr"):
        site.flask.preprocess_request()
        line = "{{ _('le tour de <b>%(name)s</b>', name='Émile'|bdi) }}"
        assert "d’<b><bdi>Émile" in render_template_string(line)


def test_a_replay_steps_on_and_a_tie_shares_the_win_in_other_languages(site):
    site.tap(HORSES_WON_BY_OWL)
    assert "Siguiente" in words(site, "/history/1?lang=es")
    assert "on partage la victoire" in words(site, "/how/dead-horses?lang=fr")
    assert "teilen sich den Sieg" in words(site, "/how/dead-horses?lang=de")


def test_mistakes_and_faults_are_shown_in_the_language_and_kept_english_in_the_state(data):
    flags = {"table.language": "es", "table.readers": [f"serial:{data}/unplugged"]}
    with Site(data, flags=flags) as site:
        problem = wait_for(lambda: site.state()["device"]["readers"][0].get("problem"))
        assert problem.startswith("there is no reader at") and "no hay lector en" in words(site)
        wrong_code = site.form("/join", False, PAGE, code="1").text
        assert "ese no es el código de control" in wrong_code
        twice = form_on(site, "/people").send(several="Ana\nana").text
        assert "ya hay alguien que se llama" in twice


def test_two_streams_get_the_same_tap_in_their_own_languages(site):
    site.tap(TWO)
    with site.stream("?board") as following, site.stream("?board&lang=fr") as french:
        assert [next_event(one)["language"] for one in (following, french)] == ["en", "fr"]
        site.tap("2H")
        said = [next_event(one)["said"] for one in (following, french)]
        assert said == ["One for Fox! Your turn, Owl.", "Un pour Renard\xa0! À toi, Hibou."]
    boards = [words(site, f"/?lang={code}") for code in ("en", "fr")]
    assert "15 in the forest" in boards[0] and "15 en forêt" in boards[1]


@pytest.mark.slow
def test_the_printed_deck_is_in_the_language_of_the_screen(site):
    assert site.request("/deck.pdf?lang=de").body == deck_pdf("a4", "de") != deck_pdf("a4")


def test_the_speed_is_saved_from_the_settings_page_within_its_limits(site):
    form_on(site, "/settings").send(speed="80")
    assert form_on(site, "/settings").fields["speed"] == ["80"]
    assert form_on(site, "/settings").send(speed="5").status == 400


def test_a_tv_follows_the_table_while_a_phone_keeps_its_own_language(browser, table):
    table.tap(TWO)
    tv, phone = (open_page(browser, table, PHONE, paired=False) for _ in range(2))
    phone.get_by_role("link", name="Language").click()
    phone.get_by_role("link", name="Français").click()
    expect(phone.locator("h1")).to_have_text("Langue")
    assert violations(phone) == []
    phone.get_by_role("link", name="Table", exact=True).click()
    table.form("/language", language="es")
    table.tap("2H")
    expect(tv.locator("#turn")).to_have_text("Te toca Búho")
    expect(tv.get_by_role("link", name="Ajustes")).to_be_visible()
    expect(phone.locator("#turn")).to_have_text("À toi Hibou")
    phone.get_by_role("link", name="Langue").click()
    phone.get_by_role("link", name="La langue de la table").click()
    expect(phone.locator("h1")).to_have_text("Idioma")
    assert tv.errors + phone.errors == []
