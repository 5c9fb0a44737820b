"""Whole games of Pairs and Round-up: stored, mended, translated and on the practice deck."""

import random
import re

import pytest

from tablehand.language.speech import phrases_of
from tablehand.table.commands import ChooseGame, Mend, Tap
from tablehand.table.publish import public_update
from tests.games.test_round_up import ALL_BUT_TENS
from tests.language.english import OTHERS, english_words_in
from tests.rounds import LANGUAGES, after, game_of, scores, state_of, table_after
from tests.storing import history_of, opened, reopened, send, tap, winners
from tests.web.reading import press
from tests.web.test_practice import spoken

both_games = pytest.mark.parametrize("game", ["pairs", "round-up"])
LONGEST_LINE = 14
ABOUT_REAL_CARDS = re.compile(r"\b([Tt]ap|GO|discards?|shuffle|face.down|turn both)\b")


def sensible_card(match, chance):
    legal = match.game.legal(match.now.state)
    if "GO" in legal and chance.random() < 0.25:
        return "GO"
    flipped = match.view.board.get("flipped", [])
    twins = [card for card in legal if [card[:-1]] == [one[:-1] for one in flipped]]
    return chance.choice(twins if twins and chance.random() < 0.5 else legal)


def tables_of(game, players, seed):
    """The table after each tap of a whole game, and after an OOPS in place of each next tap."""
    chance, table = random.Random(seed), table_after(f"game:{game} {players} GO")
    tables = [table]
    while table.phase != "over":
        table = after(table, Tap(sensible_card(table.match, chance)))
        tables += [table, after(table, Tap("OOPS"))]
    return tables


@both_games
def test_every_line_is_short_and_has_no_english_left_in_another_language(game):
    tables = [*tables_of(game, "FOX", 1), *tables_of(game, "FOX OWL BEAR", 2)]
    lines = {state_of(table)["said"] for table in tables if table.phase != "over"}
    assert [line for line in lines if len(line.split()) > LONGEST_LINE] == []
    for code in OTHERS:
        updates = [public_update(table, LANGUAGES[code]) for table in tables]
        talk = phrases_of([one.answer for one in updates], updates[0].spoken_names, LANGUAGES[code])
        assert english_words_in(" ".join(talk), code) == set()


@both_games
def test_a_game_alone_outlasts_a_restart_and_can_be_replayed(game, tmp_path):
    ended = tables_of(game, "FOX", 3)[-2]
    steps = ended.match.steps()
    saved = tap(send(opened(tmp_path), ChooseGame(game)), " ".join(["FOX", "GO", *steps[:7]]))
    saved = tap(reopened(saved), " ".join(steps[7:]))
    history = history_of(saved)
    assert game_of(state_of(saved.table)) == game_of(state_of(ended))
    assert history.frame(1, None).match.view == ended.match.view
    assert history.frame(1, 2).match.steps() == steps[:2]
    records = [record for one in history.hall_of_fame()[None] for record in one.alone]
    assert records == ([(game, (), ended.match.view.board["tries"])] if game == "pairs" else [])
    assert winners(saved) == [[]]  # a game alone is never a win
    saved.close()


def test_a_wrong_card_in_pairs_can_be_mended():
    mended = after(table_after("game:pairs FOX OWL GO AH 2D 3H 3D"), Mend(1, "AD", remove=True))
    assert scores(state_of(mended)) == {"Fox": 2, "Owl": 0}


def test_a_forgotten_go_in_round_up_can_be_mended():
    mended = after(table_after("game:round-up FOX OWL GO 5S 7H GO"), Mend(1, "GO"))
    assert scores(state_of(mended)) == {"Fox": 5, "Owl": 7}


def start_on(site, game):
    assert site.request("/api/taps", {"game": game}).status == 200
    return site.tap("FOX GO")


def test_pairs_is_won_on_the_practice_deck_by_remembering(site):
    start_on(site, "pairs")
    slots_of = {}
    for slot in range(20):
        assert site.form("/play", slot=slot).status == 200
        assert not ABOUT_REAL_CARDS.search(spoken(site))
        slots_of.setdefault(site.state()["board"]["flipped"][-1][:-1], []).append(slot)
    for slots in slots_of.values():
        for slot in slots:
            site.form("/play", slot=slot)  # a pair that was found by luck is refused
    assert (site.state()["phase"], scores(site.state())) == ("over", {"Fox": 10})


def test_round_up_is_played_through_a_shuffle_on_the_practice_deck(site):
    start_on(site, "round-up")
    site.tap(ALL_BUT_TENS)
    state, heard = site.state(), []
    while state["phase"] != "over":
        pens = state["board"]["total"] > 10 and not state["board"]["rivals_turn"]
        state = press(site, "Pen them" if pens else "Flip a card")
        heard.append(spoken(site))
    assert "I have shuffled a new pile." in " ".join(heard)
    assert not ABOUT_REAL_CARDS.search(" ".join(heard))
    assert max(state["board"]["rival"], scores(state)["Fox"]) >= 60
