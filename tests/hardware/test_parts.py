"""The shopping list says what a buyer gets."""

import re

from tablehand.model.cards import CARDS
from tests.installed import REPOSITORY

PARTS = (REPOSITORY / "hardware/parts.md").read_text()


def test_it_counts_a_sticker_for_each_card():
    [row] = re.findall(r"^\| How many \|.*", PARTS, re.MULTILINE)
    assert set(re.findall(r"\d+", row)) == {str(len(CARDS))}


def test_each_build_without_a_speaker_says_that_it_has_no_voice():
    builds = [part for part in PARTS.split("\n## ") if part.startswith("Build")]
    silent = ["| USB speaker |" not in build for build in builds]
    assert ["has no voice" in build for build in builds] == silent == [True, False, False, True]
