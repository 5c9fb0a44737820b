"""What gets printed: the table's own cards and help, together with those of each game."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

from reportlab.lib.colors import toColor

from tablehand.games import CribColumn, Face, Game, Printed
from tablehand.games import translatable as _
from tablehand.games.flip.described import DescribedGame
from tablehand.games.registry import Games
from tablehand.language.text import Language
from tablehand.model.cards import (
    ALL_CONTROLS,
    ANIMALS,
    CARDS,
    CONTROLS,
    GAMES,
    GO,
    GOODNIGHT,
    OOPS,
    Card,
)
from tablehand.model.teaching import AT_THE_TABLE, ORDINARY_DECK, THE_SHELF
from tablehand.printing.art import PLAIN_PICTURE, Art

_ORDER = tuple(dict.fromkeys((*ALL_CONTROLS, *ANIMALS, *CARDS)))

log = logging.getLogger(__name__)
PLAIN_TINT = "#fcebb6"
_TOKEN = _("Tap to take a seat, or to hear your score.")
_FACES = (
    Face(GO, GO, "go", _("Yes! Start the game, or hear that again."), "#e3efc8"),
    Face(OOPS, OOPS, "oops", _("No! Or take back the last step."), "#fadfd6"),
    Face(GOODNIGHT, GOODNIGHT, "goodnight", _("Tap this, then GO, to switch off."), "#e2def0"),
    Face(
        GAMES, GAMES, "games", _("Tap again and again to hear the games on the shelf."), PLAIN_TINT
    ),
    *(Face(token, name, name.lower(), _TOKEN, "#fde3c4") for token, name in ANIMALS.items()),
)
_CRIB = CribColumn(
    _("At the table"),
    _("Flip a card, tap it, listen."),
    PLAIN_TINT,
    (*AT_THE_TABLE, THE_SHELF, ORDINARY_DECK),
)
_LESSON = CribColumn(
    _("For the teacher"),
    _("The table referees. Nobody needs to read."),
    PLAIN_TINT,
    {
        "card": _(
            "<b>Once.</b> Cut the cards out, and put a sticker on each circle. A new table asks "
            "for each card in turn. Sleeves with opaque backs keep the pictures secret."
        ),
        "reader": _(
            "<b>Before a game,</b> let the children find its cards by the mark in the corner. "
            "Some cards have several marks. The table explains the rest aloud."
        ),
        "fox": _(
            "<b>A whole class.</b> Enter everyone's name on the table's page. Each child of a "
            "group picks an animal there, and keeps their own record."
        ),
        "oops": _(
            "<b>Mistakes cost nothing.</b> OOPS takes a step back, and says what to put back. "
            "GO repeats the last instruction."
        ),
        "owl": _(
            "<b>Everyone can play.</b> Each animal has its own call, and lights and the page "
            "show whose turn it is. The voice can be muted on the page."
        ),
        "goodnight": _("<b>When the bell rings,</b> tap GOODNIGHT, then GO. The game is kept."),
    },
)
TABLE = Printed(_FACES, _CRIB, lesson=_LESSON)


class Source(NamedTuple):
    """The table or a game, with the pictures that it can use."""

    printed: Printed
    art: Art
    title: str = ""
    cards: frozenset[Card] = frozenset()  # those that carry its mark
    game_id: str | None = None


class Design(NamedTuple):
    source: Source
    face: Face


class PrintedCard(NamedTuple):
    shown: Design
    also: tuple[Design, ...]  # of games that give only their advice and scenery
    marks: tuple[Source, ...]


def sources_of(games: Games, language: Language) -> list[Source]:
    """The table comes first. Of two games that want one card's face, the earlier gets it.

    A described game shows its own faces and mark only when it is printed alone.
    """
    sources = [Source(TABLE, Art())]
    for game in games:
        source = source_of(game, language)
        if isinstance(game, DescribedGame):
            source = source._replace(printed=source.printed._replace(faces=()), cards=frozenset())
        sources.append(source)
    return sources


def cards_of(sources: list[Source], wanted: Sequence[Card] = _ORDER) -> list[PrintedCard]:
    """The cards to print. If two games need their own face on one card, it is printed twice."""
    deck, extras = [], []
    for card in wanted:
        designs = [Design(one, face) for one in sources for face in one.printed.faces]
        designs = [design for design in designs if design.face.card == card]
        needed = [design for design in designs if not design.face.decorative]
        shown = (needed or designs or [Design(sources[0], _plain_face(card))])[0]
        also = tuple(one for one in designs if one.face.decorative and one is not shown)
        copies = [PrintedCard(design, (), (design.source,)) for design in needed[1:]]
        copied = [copy.shown.source for copy in copies]
        marks = tuple(one for one in sources if card in one.cards and one not in copied)
        deck.append(PrintedCard(shown, also, marks))
        extras += copies
    return deck + extras


def _plain_face(card: Card) -> Face:
    return Face(card, card if card in ALL_CONTROLS else "", PLAIN_PICTURE, "", PLAIN_TINT)


def source_of(game: Game[Any], language: Language) -> Source:
    try:
        printed = _checked(game.printed())
    except Exception as error:
        log.warning("%s is printed without its own faces: %r", game.title, error)
        printed = Printed()
    printed = printed._replace(crib=printed.crib or _plain_crib(game, language))
    uses_them_all = len(game.cards) == len(CARDS) - len(CONTROLS)  # so no card needs a mark
    marked = frozenset(() if uses_them_all else game.cards)
    return Source(printed, Art(game.folder), game.title, marked, game.id)


def _checked(printed: Printed) -> Printed:
    for face in printed.faces:
        if face.card not in CARDS:
            raise ValueError(f"{face.card} is no card")
    for part in filter(None, (*printed.faces, printed.crib, printed.lesson)):
        toColor(part.tint)
    toColor(printed.mark_tint)
    return printed


def _plain_crib(game: Game[Any], language: Language) -> CribColumn:
    """A summary of how to play, for a game that does not supply one."""
    say = language.translate
    rows = {
        "reader": say(_("<b>To choose this game,</b> tap {card}.")).format(
            card=language.card(game.start_card or GAMES, article=True)
        ),
        PLAIN_PICTURE: say(_("<b>Take the cards with this game's mark</b> in the corner.")),
        "owl": game.opening,
        "go": game.turn_story or _("Tap your animals, then GO, and do what the table says."),
    }
    fewest, most = game.players[0], game.players[-1]
    players = _("Players: {fewest} to {most}.") if fewest < most else _("Players: {most}.")
    byline = say(players).format(fewest=fewest, most=most)
    return CribColumn(game.title, byline, "#fadfd6", {k: text for k, text in rows.items() if text})
