"""What a phone's keyboard, a word processor or a spreadsheet does to text changes no meaning."""

import subprocess

import pytest

import tablehand
from tablehand.formats.deckfile import parse_deck
from tablehand.formats.gamefile import parse_game
from tablehand.model.people import spoken_name
from tablehand.settings import parse_settings, without_password
from tests.flipping import ACORNS
from tests.web.reading import form_on, rename
from tests.web.test_people import listed

LEFT, RIGHT, DASH, APOSTROPHE = "\u201c", "\u201d", "\u2013", "\u2019"


def curled(text, opening, closing):
    parts = text.split('"')
    return "".join(
        part + (closing if at % 2 else opening) for at, part in enumerate(parts)
    ).removesuffix(opening)


@pytest.mark.parametrize(
    "quotes",
    [LEFT + RIGHT, "\u201e" + LEFT, ("\u00ab\u00a0", "\u202f\u00bb"), "\u2018\u2019", (LEFT, '"')],
)
def test_a_game_file_with_curly_quotes_reads_like_a_clean_one(quotes):
    clean = ACORNS.replace("Winter is", f"Don{APOSTROPHE}t wait, winter is")
    typed = curled(clean, *quotes).replace("lose-all", f"Lose{DASH}all")
    assert parse_game(typed.encode()) == parse_game(clean.encode())


def test_quotes_inside_a_text_stay_as_they_were_typed():
    story = f"She said {LEFT}run{RIGHT}, and ran."
    for line in (f'story = "{story}"', f"story = {LEFT}{story}{RIGHT}"):
        typed = "\n".join(line if one.startswith("story") else one for one in ACORNS.split("\n"))
        assert parse_game(typed.encode()).story == story


def test_a_password_in_curly_quotes_is_read_and_stays_out_of_a_backup():
    text = curled('[mqtt]\nuser = "me"\npassword = "hay#stack"\n', LEFT, RIGHT)
    assert parse_settings(text).mqtt.password == "hay#stack"
    assert "hay" not in without_password(text) and "stack" not in without_password(text)


def test_tap_lists_and_deck_files_take_curly_quotes_and_long_dashes():
    *_, state = tablehand.replay(f"rule:horse{DASH}again {LEFT}HORSES{RIGHT} FOX OWL GO")
    assert state["rules"] == ["horse-again"]
    row = f"{LEFT}7H{RIGHT},{LEFT}04{DASH}A1{DASH}B2{DASH}C3{RIGHT}"
    assert parse_deck(row.encode()).cards == {"04:A1:B2:C3": "7H"}


def test_a_name_is_the_same_with_either_apostrophe(site):
    rename(site, "KS", f"D{APOSTROPHE}Arcy")
    assert rename(site, "QS", "d'arcy").status == 400
    assert site.request("/api/erase", {"person": "D'Arcy"}).status == 200


@pytest.mark.parametrize(
    "pasted",
    [
        "Last name\tFirst name\r\nRodriguez\tChristopher\r\nLee\tAnn\r\n",
        "Class 3b\n\nNr.;Nachname;Vorname;Geboren\n1;Rodriguez;Christopher;3.4.\n2;Lee;Ann;\n;;;",
        'Name,Grade\n"Christopher Rodriguez",2\nAnn Lee,2',
        "1\tChristopher\tRodriguez\n2\tAnn\tLee",
        "1. Christopher\u00a0Rodriguez\n\u2022 Ann Lee",
    ],
)
def test_a_class_list_is_read_as_people_paste_it(site, pasted):
    assert form_on(site, "/people").send(several=pasted).status == 303
    assert [row[0] for row in listed(site)] == ["Ann Lee", "Christopher Rodriguez"]


def test_a_name_that_is_too_long_is_named(site):
    answer = form_on(site, "/people").send(several="Ann\nMaria Fernanda Gonzalez Rodriguez")
    assert "Maria Fernanda Gonzalez Rodriguez&#39; is too long" in answer.text


@pytest.mark.slow
@pytest.mark.parametrize(
    "spelling", ["kee-AH-nah", "/kee.ah.nah/", "Kee AH nah", f"({LEFT}kee{DASH}AH\u00b7nah{RIGHT})"]
)
def test_a_pronunciation_is_spoken_as_one_word(spelling):
    def phonemes(text):
        command = ["espeak-ng", "-v", "en-us", "-q", "-x", text]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert phonemes(spoken_name("Kiana", spelling, {})) == phonemes("Kee-ahnah")
    assert len(phonemes("Kee-ahnah").split()) == 1
