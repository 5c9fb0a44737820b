"""Undoes what a phone's keyboard, a word processor or pasting does to text.

They curl quotes, lengthen dashes, widen letters, and add spaces and marks that nobody can see.
"""

import json
import re
import unicodedata

_JOINERS = "\u200c\u200d"  # part of emoji and of Persian spelling
_DOUBLE_QUOTES = "\u201c\u201d\u201e\u201f\u00ab\u00bb"
_SINGLE_QUOTES = "\u2018\u2019\u201a\u201b\u2039\u203a"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_STRAIGHT = str.maketrans(
    dict.fromkeys(_DOUBLE_QUOTES, '"')
    | dict.fromkeys(_SINGLE_QUOTES, "'")
    | dict.fromkeys(_DASHES, "-")
)

TOML_STRING = r"""\"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"""
_QUOTE = f"[\"'{_DOUBLE_QUOTES}{_SINGLE_QUOTES}]"
# A quote ends a text only if what follows can come after a value, so "don’t" stays whole.
_AFTER_A_TEXT = rf"[ \t]*(?:$|[#=\]}}]|,[ \t]*(?:$|[#\]]|{_QUOTE}|\w+[ \t]*=))"
_TOML_PART = re.compile(
    rf"(?P<as_it_is>(?s:{TOML_STRING})|#.*)"
    rf"|{_QUOTE}(?P<text>.*?)(?:(?P<end>{_QUOTE})(?={_AFTER_A_TEXT})|$)"
    r"|(?P<bare>[^\x00-\x7f])",
    re.MULTILINE,
)


def tidy(text: str) -> str:
    """Text to keep and to show, such as a name: without invisible marks and extra spaces."""
    kept = "".join(c for c in text if unicodedata.category(c) != "Cf" or c in _JOINERS)
    return (
        " ".join(unicodedata.normalize("NFC", kept).split()) if kept.strip(_JOINERS + " ") else ""
    )


def plain(text: str) -> str:
    """Text as a plain keyboard types it, for a code, a number or an id."""
    if text.isascii():
        return text
    seen = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", seen).translate(_STRAIGHT)


def folded(text: str) -> str:
    """A key for comparing: two texts have the same one if a person would call them the same."""
    return " ".join(plain(text).casefold().split())


def plain_toml(text: str) -> str:
    """TOML with plain quotes round each text. What stands between them stays as it was typed."""

    def straighten(part: re.Match[str]) -> str:
        if part["end"]:
            return json.dumps(part["text"], ensure_ascii=False)
        return plain(part["bare"]) if part["bare"] else part[0]

    return _TOML_PART.sub(straighten, re.sub(r"\r\n?", "\n", text).replace("\u00a0", " "))
