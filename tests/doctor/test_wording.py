"""Each sentence of doctor's is a catalogue's line. tests/language holds the catalogues whole."""

import ast
import re
from pathlib import Path

import pytest

from tablehand import doctor

SOURCES = sorted(Path(doctor.__file__).parent.glob("*.py"))
NO_SENTENCES = {"Raspberry Pi", "sudo nmcli connection up tablehand-hotspot"}


def unmarked_sentences(source):
    """Texts of two words or more, but for docstrings and what is said only at a terminal."""
    tree, excused = ast.parse(source), set()
    for node in ast.walk(tree):
        called = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
        if called == "worded":
            excused.add(node.args[0])  # the parts of an f-string lie deeper, and so still count
        elif called == "instruct":
            excused.update(ast.walk(node))
        elif isinstance(node, ast.Expr):
            excused.add(node.value)
    texts = [
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in excused
    ]
    return [t for t in texts if re.search(r"[a-zA-Z] [a-zA-Z]", t) and t not in NO_SENTENCES]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_every_sentence_can_be_translated(path):
    """mypy adds that a finding takes no plain `str`, even of one word."""
    assert unmarked_sentences(path.read_text()) == []


@pytest.mark.parametrize(
    "slip", ['passed_on("it is hot")', 'worded(f"it is {heat}")', 'worded("{x}", x="too hot")']
)
def test_a_new_english_sentence_would_be_noticed(slip):
    assert unmarked_sentences(slip)
