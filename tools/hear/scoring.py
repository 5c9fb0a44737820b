"""Compares what was heard with what was said. Words count as the same if they sound the same."""

import re
import subprocess
from collections import Counter
from functools import cache
from typing import NamedTuple

import jiwer


class Score(NamedTuple):
    words: int
    word_errors: int
    names: int
    names_right: int

    @property
    def error_rate(self):
        return self.word_errors / self.words

    @property
    def name_rate(self):
        return self.names_right / self.names


def score(lines, transcripts, accent):
    words = errors = names = right = 0
    for line, transcript in zip(lines, transcripts, strict=True):
        said, heard = sounds(line.text, accent), sounds(transcript, accent)
        edits = jiwer.process_words(" ".join(said), " ".join(heard))
        words += len(said)
        errors += edits.substitutions + edits.deletions + edits.insertions
        wanted = Counter(sound for name in line.names for sound in sounds(name, accent))
        names += wanted.total()
        right += (wanted & Counter(heard)).total()
    return Score(words, errors, names, right)


def sounds(text, accent):
    words = re.findall(r"\w+(?:'\w+)*", text.lower().replace("’", "'"))
    return [_phonemes(word, accent) for word in words]


@cache
def _phonemes(word, accent):
    """How espeak-ng pronounces a word, without the marks for stress and length."""
    command = ["espeak-ng", "-q", "--ipa", "-v", accent, "--stdin"]
    spoken = subprocess.run(command, input=word, capture_output=True, text=True, check=True)
    return re.sub(r"[\s\u02c8\u02cc\u02d0-]", "", spoken.stdout) or word
