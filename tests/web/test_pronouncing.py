"""Names that the voice cannot say."""

import subprocess

import pytest

from tablehand.model.people import spoken_name
from tests.serving import Site
from tests.web.reading import rename, words

SAYABLE = "Zoë Łukasz Ștefan 민준 प्रिया অমিত தமிழ் Արամ ნინო ગીતા ਗੁਰ ರಾಮ രാമ සිරි"


def spoken(site):
    names = site.flask.extensions["services"].viewing.now().spoken_names
    return names["KS"], names["QS"]


def test_saving_asks_how_to_say_it_and_meanwhile_the_animal_is_used(site):
    rename(site, "FOX", name="美咲")
    page = rename(site, "OWL", name="太郎").headers["Location"]
    assert "How do you say 美咲?" in words(site, page)
    assert "Until then it says Owl." in words(site, page)
    assert spoken(site) == ("Fox", "Owl")
    assert "美咲" in site.tap("HORSES FOX")["said"]
    rename(site, "FOX", name="美咲", say_as="Misaki")
    rename(site, "OWL", name="太郎", say_as="たろう")
    assert spoken(site) == ("Misaki", "Owl")
    assert words(site, page).count("How do you say") == 1


def test_a_spelling_in_the_settings_answers_the_question(data):
    with Site(data, '[voice]\nsay_as = { "анна" = "Anna" }') as site:
        rename(site, "FOX", name="Анна")
        assert spoken(site)[0] == "Anna"
        assert "How do you say" not in words(site, "/people")


@pytest.mark.parametrize("name", ["さくら", "Анна", "Νίκος", "محمد", "דוד", "Nguyễn", "Anna 美咲"])
def test_a_name_that_would_be_spelt_out_is_not_said(name):
    assert spoken_name(name, "", {}) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", SAYABLE.split())
def test_a_name_that_espeak_reads_as_one_word_is_said(name):
    command = ["espeak-ng", "-v", "en-us", "-q", "-x", name]
    phonemes = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert (len(phonemes.split()), spoken_name(name, "", {})) == (1, name)
