"""The rules as they are taught. The page, the printed crib and the voice share these words."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tablehand.model.cards import ANIMALS, CONTROLS, Card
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
    _("The jokers are GO and OOPS. Write PRAIRIE, HORSES, GAMES and GOODNIGHT on spare cards."),
)
THE_SHELF = Rule(
    "games",
    "GAMES",
    _("Tap it, or hold the GO button for a second, for the next game on the shelf."),
)
_TAPPING = Rule(
    "reader",
    _("Tap a card"),
    _("Lay it on the reader until the table answers, then take it off."),
)
_BEGIN = Rule(
    "fox",
    _("Begin"),
    _("Tap a game's card. Each player taps an animal, oldest first, then clockwise. Tap GO."),
)
_GO = Rule(
    "go",
    "GO",
    _("Means yes. In play, tap it once to hear that again, twice for scores, thrice for help."),
)
_OOPS = Rule(
    "oops", "OOPS", _("Means no, or takes back the last step. Tap it as often as you need.")
)
_SCORE = Rule("owl", _("Your score"), _("Tap your animal to hear it."))
_STOPPING = Rule(
    "trophy", _("Stopping early"), _("Tap the game's card, then GO. The scores stand.")
)
_GOODNIGHT = Rule(
    "goodnight", "GOODNIGHT", _("Tap it, then GO, to switch the table off. Your game waits.")
)
AT_THE_TABLE = (_TAPPING, _BEGIN, _GO, _OOPS, _SCORE, COMING_AND_GOING, _STOPPING, _GOODNIGHT)


def at_the_table(
    start_card: Card | None, cards: Collection[Card], takes_go: bool, drop_in: bool
) -> list[Rule]:
    """The table's own rules, as they hold for a game with these attributes."""
    rules = [_TAPPING, THE_SHELF, *AT_THE_TABLE[1:]]
    instead: dict[Rule, str] = {}
    if start_card is None:
        instead[_BEGIN] = _(
            "Tap GAMES until you hear this game. Each player taps an animal, oldest first, "
            "then clockwise. Tap GO."
        )
    if start_card not in CONTROLS:
        instead[_STOPPING] = _("Tap GAMES, then GO. The scores stand.")
    if takes_go:
        instead[_GO] = _("Means yes. In this game it is also a move, as the rules say.")
    if any(token in cards for token in ANIMALS):
        instead[_SCORE] = _("It is on the page. In this game the animals are playing cards.")
        instead[COMING_AND_GOING] = _("Press “Join or leave” on the page.")
    return [
        rule._replace(text=instead.get(rule, rule.text))
        for rule in rules
        if drop_in or rule is not COMING_AND_GOING
    ]
