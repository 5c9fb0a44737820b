"""The rules as they are taught. The page, the printed crib and the voice share these words."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tablehand.model.events import translatable as _


class Rule(NamedTuple):
    picture: str
    title: str
    text: str  # whole sentences that can be spoken
    cards: str = ""  # the cards that it is about, in words
    needs: frozenset[str] = frozenset()  # it holds only under all of these house rules
    unless: frozenset[str] = frozenset()  # and under none of these


def in_force(rules: Iterable[Rule], house_rules: Collection[str] = ()) -> tuple[Rule, ...]:
    return tuple(
        rule
        for rule in rules
        if rule.needs.issubset(house_rules) and rule.unless.isdisjoint(house_rules)
    )


COMING_AND_GOING = Rule(
    "frog",
    _("Coming and going"),
    _(
        "To join, tap an animal twice when the turn reaches your chair. Three taps take a "
        "break, and two bring you back."
    ),
)
ORDINARY_DECK = Rule(
    "card",
    _("With an ordinary deck"),
    _("The jokers are GO and OOPS. Write PRAIRIE, HORSES and GOODNIGHT on three spare cards."),
)
AT_THE_TABLE = (
    Rule(
        "reader",
        _("Tap a card"),
        _("Lay it on the reader until the table answers, then take it off."),
    ),
    Rule(
        "fox",
        _("Begin"),
        _("Tap a game's card. Each player taps an animal, oldest first, then clockwise. Tap GO."),
    ),
    Rule(
        "go",
        "GO",
        _("Means yes. In play, tap it once to hear that again, twice for scores, thrice for help."),
    ),
    Rule("oops", "OOPS", _("Means no, or takes back the last step. Tap it as often as you need.")),
    Rule("owl", _("Your score"), _("Tap your animal to hear it.")),
    COMING_AND_GOING,
    Rule("trophy", _("Stopping early"), _("Tap the game's card, then GO. The scores stand.")),
    Rule("goodnight", "GOODNIGHT", _("Tap it, then GO, to switch the table off. Your game waits.")),
)
