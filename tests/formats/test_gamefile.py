import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.formats.gamefile import (
    LONGEST,
    MOST_KINDS,
    SIZE_LIMIT,
    checked_game,
    format_game,
    id_for,
    parse_game,
)
from tablehand.games.flip.description import Kind
from tablehand.model.errors import TablehandError
from tests.flipping import ACORNS, game_file

GAIN = {"effect": "gain", "count": 1}
CLEAN = parse_game(ACORNS.encode())


def test_the_manuals_kind_of_file_reads_as_it_says():
    assert (CLEAN.id, CLEAN.title, CLEAN.thing) == ("acorn-hunt", "Acorn Hunt", ("acorn", "acorns"))
    assert CLEAN.kinds == (
        Kind("acorn", ("2H", "3H", "4H", "5H"), "gain", 1, "acorn", "An acorn for {who}!"),
        Kind("crow", ("2S",), "lose-all"),
    )


@pytest.mark.parametrize(
    "saved",
    [
        ACORNS.encode("utf-8-sig"),
        ACORNS.encode("utf-16"),
        ACORNS.replace("\n", "\r\n\r\n").encode(),
        ACORNS.replace("\n", "\r").replace(" = ", "\u00a0= ").encode(),
        ACORNS.replace("lose-all", "Lose All").replace("effect", "Effect").encode(),
        ACORNS.replace("kinds", "Kinds").replace("acorn-hunt", "Acorn-Hunt").encode(),
        ACORNS.replace('["2H", "3H", "4H", "5H"]', '"2h, 3♥ 4H,5H"').encode(),
        ACORNS.replace('"2S"', '"two of spades"').replace("= 1", '= "1"').encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert parse_game(saved) == CLEAN


def test_a_count_is_allotted_cards_that_no_later_kind_names():
    file = game_file(
        {"effect": "gain", "count": 3}, {"effect": "skip", "cards": ["2H"], "count": 2}
    )
    assert [kind.cards for kind in parse_game(file.encode()).kinds] == [
        ("AH", "3H", "4H"),
        ("2H", "5H"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ACORNS.replace('"crow"', "crow"), "not valid TOML: Invalid value (at line 15"),
        (
            ACORNS.replace("lose-all", "loose-all"),
            "kind 2: effect: 'loose-all' is unknown; did you mean lose-all?",
        ),
        (ACORNS.replace("say", "says"), "kind 1: 'says' is unknown; did you mean say?"),
        (ACORNS.replace("title", "titel"), "'titel' is unknown; did you mean title?"),
        (ACORNS.replace('e = "acorn"\nsay', 'e = "akorn"\nsay'), "picture: 'akorn' is unknown"),
        (ACORNS.replace("2S", "3H"), "kind 2: cards: 3H is used twice"),
        (ACORNS.replace("2S", "KS"), "kind 2: cards: KS is an animal or a control card"),
        (ACORNS.replace("2S", "GO"), "kind 2: cards: GO is an animal or a control card"),
        (ACORNS.replace("2S", "11S"), "kind 2: cards: unknown card '11S'"),
        (ACORNS.replace('"2S"', "2"), "kind 2: cards: list them in quotes"),
        (ACORNS.replace('"2S"', ""), "kind 2: give its cards, or their count"),
        (ACORNS.replace("crow", "Acorn"), "kind 2: name: another kind is called 'Acorn' too"),
        (ACORNS + "amount = 2", "kind 2: amount: only gain, lose and steal have one"),
        (ACORNS + "Name = 'x'", "kind 2: Name: it is given twice"),
        (ACORNS.replace("amount = 1", "count = 3"), "kind 1: count: it is less than"),
        *(
            (ACORNS.replace("= 1", f"= {number}"), "kind 1: amount: it must be a whole number")
            for number in ("0", "-1", "100", "1.5", "true", "9" * 5000, "1979-05-27")
            if len(number) < 100
        ),
        (ACORNS.replace("= 1", "= " + "9" * 5000), "not valid TOML"),
        (game_file(), "a game needs a kind of card"),
        (game_file(kinds=[1]), "a game needs a kind of card"),
        (game_file({"count": 1}), "kind 1: effect: it is missing"),
        (game_file(GAIN, title=" "), "title: it is missing"),
        (game_file(GAIN, title=7), "title: it must be text in quotes"),
        (game_file(GAIN, title="a\x1b[2J"), "title: it cannot hold control characters"),
        (game_file(GAIN, id="../x"), "id: use a to z"),
        (game_file(GAIN, thing=["a", "b", "c"]), "thing: give a word for one"),
        (game_file(GAIN | {"count": 40}, {"effect": "skip", "count": 7}), "that makes 47 cards"),
        (game_file(*[GAIN] * 21), "at most 20 kinds"),
        (game_file(GAIN, title="x" * 41), "title: it may have at most 40 characters"),
        (game_file(GAIN, story="x" * 601), "story: it may have at most 600 characters"),
        (game_file(GAIN | {"say": "x" * 161}), "kind 1: say: it may have at most 160 characters"),
        (ACORNS + "#" * SIZE_LIMIT, "a game file may have at most 32 kB"),
        ("a." * 300 + "b = 1", "line 1 has more than 200 dots"),
        ("a = " + "[" * 9000, "not valid TOML"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(TablehandError, match=re.escape(message)):
        parse_game(text.encode())


@pytest.mark.parametrize("letter", ["🐿", '"', "\\", "a."])
def test_the_largest_game_can_be_read_from_its_own_export(letter):
    def longest(key, first=""):
        return (first + letter * 600)[: min(LONGEST[key], 400 if "." in letter else 600)]

    kinds = [
        {**GAIN, "name": longest("name", str(number)), "say": longest("say"), "count": 2}
        for number in range(MOST_KINDS)
    ]
    texts = {key: longest(key) for key in ("title", "story", "thing")}
    game = checked_game({"id": "x" * 40, "kinds": kinds, **texts})
    assert parse_game(format_game(game).encode()) == game


@given(st.text(max_size=40))
def test_any_title_is_refused_clearly_or_gives_an_id_and_survives_an_export(title):
    try:
        game = checked_game({"id": id_for(title), "title": title, "kinds": [GAIN | {"name": "x"}]})
    except TablehandError as error:
        assert str(error).startswith("title: ")
    else:
        assert parse_game(format_game(game).encode()) == game


def test_an_id_is_made_of_the_titles_letters():
    titles = ("Zoë's Acorn Hunt!", "3 Bears", "どんぐり")
    assert [*map(id_for, titles)] == ["zoes-acorn-hunt", "game-3-bears", "game-82ab4c48"]
