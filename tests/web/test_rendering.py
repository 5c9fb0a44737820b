"""What holds for every board and every page."""

import gettext
import html
import json
import logging
import re
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import UndefinedError

from tablehand.model.cards import ALL_CONTROLS
from tablehand.table.publish import public_update
from tablehand_web.board.live import patch
from tests.rounds import DEAL, ENGLISH, HORSES_WON_BY_OWL, busy_taps
from tests.web.reading import PAGE, TWO, next_event, save_settings, with_reader


def patched(lines, steps):
    runs = ([step] if isinstance(step, str) else lines[slice(*step)] for step in steps)
    return [line for run in runs for line in run]


few_lines = st.lists(st.sampled_from(["", "a", "b", "c", "d"]))


@given(few_lines, few_lines)
def test_a_patch_turns_any_lines_into_any_others(old, new):
    assert patched(old, patch(old, new)) == new


@pytest.mark.slow
def test_the_pages_stream_sends_the_board_once_and_then_only_what_changed(site):
    with site.stream("?board") as stream:
        lines, shares = next_event(stream)["html"].split("\n"), []
        for number, (card, _) in enumerate(busy_taps(3, 150)):
            site.tap(card)
            if number % 7 == 3:
                continue  # a slow phone misses some
            message, whole = next_event(stream), site.request("/board", control=False).json["html"]
            lines = patched(lines, message["patch"])
            assert "\n".join(lines) == whole
            shares.append(len(json.dumps(message)) / len(whole))
    assert median(shares) < 0.2


def test_an_undefined_variable_is_an_error(site):
    with pytest.raises(UndefinedError):
        site.flask.jinja_env.from_string("{{ state.nothing }}").render(state=ENGLISH)


@pytest.mark.parametrize(
    "seed", [0, pytest.param(1, marks=pytest.mark.sweep), pytest.param(2, marks=pytest.mark.sweep)]
)
def test_every_board_of_a_busy_evening_renders(site, caplog, seed):
    """A game's board that raises is only logged, since the plain one stands in."""
    renderer = site.flask.extensions["live"].renderer
    with caplog.at_level(logging.WARNING):
        for number, (_, table) in enumerate(busy_taps(seed, 400)):
            update = public_update(table, ENGLISH)
            board = renderer.render(update, number % 2 == 0, "http://a", number % 5 == 0)
            assert ('class="stage' in board, "None" in board) == (True, False)
    assert caplog.messages == []


class Bracketing(gettext.NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(super().ngettext(singular, plural, count))


def untranslated(page):
    labels = re.findall(r' (?:aria-label|placeholder|title|data-[a-z]+)="([^"]*)"', page)
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return set(re.findall(r"\b[A-Z]?[a-z]{2,}\b|\b[A-Z]{3,}\b", text)) - {
        *ALL_CONTROLS,
        "Tablehand",
    }


def test_every_word_on_every_page_goes_through_gettext(data, line):
    with with_reader(data, line) as site:
        english = site.flask.extensions["services"].viewing.languages["en"]
        for game_id in (None, *(game.id for game in site.games)):
            english.for_game(game_id).translations.add_fallback(Bracketing())
        save_settings(site, rule=["friends-call"])
        reader = set(re.findall("[a-z]+", site.state()["device"]["readers"][0]["spec"]))

        def check(*paths):
            for path in paths:
                for control in (True, False):
                    page = site.request(path, control=control, headers=PAGE)
                    if page.status != 303:
                        assert untranslated(page.text) - reader == set(), path

        for taps in (
            *("7H", "PRAIRIE FOX", "GO 2S", DEAL, "2S", "PRAIRIE GO", "GO GO GO 2S", "HORSES GO"),
            *(HORSES_WON_BY_OWL, f"{TWO} 2H 3H 4H OOPS OOPS JH"),
        ):
            revision = site.tap(taps)["revision"]
            check("/")
        mend = f"/moves/0?revision={revision}"
        check("/moves", mend, f"{mend}&how=remove", "/history", "/history/1", "/missing")
        check("/how/dead-horses", "/how/prairie-rescue", "/people", "/deck", "/join", "/join/tap")
        check("/settings", "/settings/restore")
        site.form("/deck/enrol", what="all")
        check("/")
