"""Little words that change with the name after them, such as Spanish "y" before "Inés"."""

import re
import unicodedata
from collections.abc import Callable

# French drops the e before a vowel, and before the silent h of some names.
_FRENCH_VOWEL = r"(?!onze)[aeiouœæ]|y[^aeiou]|h(el|enri|ector|ermi|ippo|onor|ortens|ubert|ug)"
# By language and word: how the name must begin, and what the word and its space then become.
_CHANGES = {
    "es": {"y": (r"i(?![aeou])|ian\b|(hi|y)[^aeiou]", "e "), "o": (r"h?o", "u ")},
    "fr": {"de": (_FRENCH_VOWEL, "d’"), "que": (_FRENCH_VOWEL, "qu’")},
}
# A word and its space, if a field follows: `{who}`, `{card:the}` or `<b>%(name)s</b>`.
_BEFORE_A_FIELD = re.compile(r"\b(\w+) (?=(?:<\w+>)?(?:\{|%\()(\w+)(?::(\w+))?)")


def fitted(code: str, template: str, text_of: Callable[[str, str], object]) -> str:
    """Adjusts the word before each field. `text_of(name, style)` gives the field's text."""
    changes = _CHANGES.get(code.partition("_")[0])
    if not changes:
        return template

    def fit(found: re.Match[str]) -> str:
        word, field, style = found.groups("")
        beginning, changed = changes.get(word.lower(), ("", ""))
        if not changed or not re.match(beginning, _bare_letters(str(text_of(field, style)))):
            return found[0]
        return changed.capitalize() if word.istitle() else changed

    return _BEFORE_A_FIELD.sub(fit, template)


def _bare_letters(text: str) -> str:
    """In lower case, and without accents or HTML tags."""
    return re.sub(r"<[^>]*>|[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
