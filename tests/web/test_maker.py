"""The maker's form, as a browser without scripts sends it."""

import re
import shutil
from urllib.parse import urlencode

import pytest

from tablehand.formats.gamefile import parse_game
from tablehand.games.flip.description import EFFECTS
from tablehand.games.flip.pictures import SYMBOLS
from tablehand.model.cards import CARDS
from tablehand_web.board.art import Sprite
from tests.flipping import ACORNS
from tests.rounds import DECK
from tests.serving import Site
from tests.web.reading import PAGE, Form, form_on, texts, words

EGGS = {"title": "Egg Hunt", "name-1": "egg", "one": "egg", "several": "eggs"}


def saved(site, game_id):
    return parse_game(site.request(f"/api/games/{game_id}").body)


def outline(site, *kinds):
    fields = {}
    for number, (effect, count) in enumerate(kinds, start=1):
        fields |= {f"effect-{number}": effect, f"count-{number}": count, f"amount-{number}": 1}
    return texts(site.form("/maker/outline", **fields).text, "(.+)")[0]


def test_the_form_offers_every_effect_and_at_least_24_pictures(site):
    page = site.request("/maker/edit").text
    assert all(f'<option value="{effect}"' in page for effect in EFFECTS)
    assert len(SYMBOLS) >= 24 and all(map(Sprite([]).has, SYMBOLS.values()))
    assert all(f'name="picture-1" value="{name}"' in page for name in SYMBOLS)


def test_kinds_are_added_and_removed_and_nothing_is_stored_before_save(site):
    two = Form(site, form_on(site, "/maker/edit").send(**EGGS, add="kind").text, "/maker/edit")
    three = two.send(**{"name-2": "fox", "effect-2": "lose-all", "amount-2": "7"}, add="kind")
    three = Form(site, three.text, "/maker/edit")
    left = Form(site, three.send(**{"name-3": "rain"}, remove="1").text, "/maker/edit")
    assert [left.fields.get(f"name-{at}") for at in "123"] == [["fox"], ["rain"], None]
    assert "Egg Hunt" not in words(site, "/maker")
    assert left.send(save="now").headers["Location"] == "/maker?saved=egg-hunt"
    game = saved(site, "egg-hunt")
    assert [(kind.name, kind.effect, kind.amount) for kind in game.kinds] == [
        ("fox", "lose-all", 1),
        ("rain", "gain", 1),
    ]


def test_a_mistake_keeps_what_was_typed_and_a_double_press_saves_once(site):
    form = form_on(site, "/maker/edit")
    refused = form.send(**EGGS, **{"count-1": "47"}, story="Once upon a time", save="now")
    beside = (
        r'name="count-1" aria-invalid[^>]*></label>\s*</div>\s*<p id="fault"[^>]*>Cards: it must'
    )
    assert refused.status == 400 and re.search(beside, refused.text)
    assert ">Once upon a time</textarea>" in refused.text and 'value="Egg Hunt"' in refused.text
    twice = {form.send(**EGGS, save="now").headers["Location"] for _ in range(2)}
    assert twice == {"/maker?saved=egg-hunt"}
    again = form_on(site, "/maker/edit").send(**EGGS, save="now")
    assert again.headers["Location"] == "/maker?saved=egg-hunt-2"


def test_a_change_keeps_the_id_and_the_cards_that_each_kind_had(site):
    site.request("/api/games", ACORNS)
    form = form_on(site, "/maker/edit?game=acorn-hunt")
    form.send(title="Nuts", **{"count-1": "3", "count-2": "2"}, save="now")
    game = saved(site, "acorn-hunt")
    assert [game.title, *(kind.cards for kind in game.kinds)] == [
        "Nuts",
        ("2H", "3H", "4H"),
        ("2S", "AH"),
    ]


def test_a_copy_of_a_built_in_game_is_in_the_screens_language(site):
    form_on(site, "/maker/edit?copy=lost-ponies&lang=de").send(title="Pairs", save="now")
    game = saved(site, "pairs-2")
    assert (game.thing, game.kinds[1].name, len(game.cards)) == (("Pony", "Ponys"), "Donner", 28)


def test_the_outline_names_the_cards_and_the_length_and_warns(site):
    assert outline(site, ("gain", 2), ("skip", 1)).endswith("about 1 minute #1 A♥︎ 2♥︎ #2 3♥︎")
    assert "28 cards · about 5 minutes" in outline(site, ("gain", 28))
    assert "Nobody can win" in outline(site, ("steal", 5), ("hold", 2))
    assert "Most games will end with no winner" in outline(site, ("gain", 1), ("lose-all", 30))
    assert "win" not in outline(site, ("gain", 16), ("lose-all", 6))
    assert "that makes 50 cards" in outline(site, ("gain", 25), ("skip", 25))
    site.request("/api/deck", f"uid,card\n{list(DECK)[CARDS.index('AH')]},AH")
    assert "no sticker yet: 2♥︎." in outline(site, ("gain", 2))


@pytest.mark.slow
def test_a_sentence_is_heard_in_the_tables_voice_before_it_is_saved(data):
    assert shutil.which("espeak-ng")
    with Site(data, flags={"voice.engine": "espeak"}) as site:

        def hear(say, effect="gain"):
            query = {"effect-3": effect, "count-3": 2, "amount-3": 1, "say-3": say}
            return site.request(f"/maker/hear?{urlencode(query)}", headers=PAGE)

        short, long = hear("Yes!"), hear("An acorn for {who}, and a very fine one too!")
        assert short.body[:4] == b"RIFF" and len(long.body) > len(short.body) + 40_000
        assert {hear("", effect).status for effect in EFFECTS} == {200}
        assert hear("x" * 161).status == 400
        assert site.state()["revision"] == 0


def test_titles_in_another_script_get_ids_of_their_own_and_a_warning_about_the_printout(site):
    pages = [
        form_on(site, "/maker/edit").send(**EGGS | {"title": title}, save="now").headers["Location"]
        for title in ("Грибы", "Egg Hunt")
    ]
    assert pages[0] != "/maker?saved=game"
    assert "shows a box for each of these: Г б и р ы" in words(site, pages[0])  # noqa: RUF001
    assert "PDF for A4" in words(site, pages[1]) and "a box" not in words(site, pages[1])
