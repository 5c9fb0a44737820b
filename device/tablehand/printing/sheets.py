"""Lays out the pages: sheets of cards with cut marks, then the rules and the teacher's sheet."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from io import BytesIO
from typing import Any

from markupsafe import Markup
from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from tablehand.games import CribColumn, Game
from tablehand.games import translatable as _
from tablehand.games.registry import Games
from tablehand.language.text import Language
from tablehand.model.cards import ANIMALS
from tablehand.printing.art import INK
from tablehand.printing.cards import (
    HEIGHT,
    MARK,
    PAWNS_IN_A_CARD,
    WIDTH,
    draw_card,
    draw_mark,
    draw_pawns,
)
from tablehand.printing.deck import Design, Source, cards_of, source_of, sources_of
from tablehand.printing.lettering import BOLD, ITALIC, ROMAN, draw_line, fitted, marked_up

_PAGE_SIZES = {"a4": A4, "letter": LETTER}
# Three by three would run into the edge of Letter paper that printers cannot reach.
_COLUMNS, _ROWS = 4, 2
_HINT = _("Print at actual size (100%), one-sided, on thick card. A card is 63.5 × 88.9 mm.")
_ON_A_PAGE = 3
_MARGIN, _GAP, _ICON, _HEADING = 11 * mm, 4 * mm, 10 * mm, 21 * mm
_BYLINE = 4.5 * mm  # the height of one line of it
_NARROWEST = 400  # the pictures and margins of a column, counted as letters


def render(paper: str, games: Games, language_code: str, only: Game[Any] | None = None) -> bytes:
    language, pdf = Language(games, language_code), BytesIO()
    page = width, height = landscape(_PAGE_SIZES[paper])
    canvas = Canvas(pdf, pagesize=page, invariant=True, lang=language.code)
    canvas.setTitle(language.translate(_("Tablehand: the printable deck")))
    canvas.setAuthor("Tablehand")
    canvas.setViewerPreference("PrintScaling", "None")
    sources = [source_of(only, language)] if only else sources_of(games, language)
    cards = cards_of(sources, only.cards) if only else cards_of(sources)
    pieces: list[Callable[[], None]] = [partial(draw_card, canvas, one, language) for one in cards]
    pieces += [] if only else _pawns(canvas, sources[0], language)
    per_sheet = _COLUMNS * _ROWS
    for first in range(0, len(pieces), per_sheet):
        canvas.translate((width - _COLUMNS * WIDTH) / 2, (height - _ROWS * HEIGHT) / 2)
        _draw_cut_marks(canvas, language)
        for place, draw in enumerate(pieces[first : first + per_sheet]):
            row, column = divmod(place, _COLUMNS)
            canvas.saveState()
            canvas.translate(column * WIDTH, (_ROWS - 1 - row) * HEIGHT)
            draw()
            canvas.restoreState()
        canvas.showPage()
    cribs = [(one, one.printed.crib) for one in sources if one.printed.crib]
    lessons = [(one, one.printed.lesson) for one in sources if one.printed.lesson]
    for columns in (cribs, lessons):
        draw_columns(canvas, columns, page, language)
    canvas.save()
    return pdf.getvalue()


def _pawns(canvas: Canvas, table: Source, language: Language) -> list[Callable[[], None]]:
    """What draws each card-sized piece that holds pawns."""
    tokens = [Design(table, face) for face in table.printed.faces if face.card in ANIMALS]
    return [
        partial(draw_pawns, canvas, tokens[first : first + PAWNS_IN_A_CARD], language)
        for first in range(0, len(tokens), PAWNS_IN_A_CARD)
    ]


def _draw_cut_marks(canvas: Canvas, language: Language) -> None:
    canvas.setLineWidth(0.3)
    arm = 2 * mm
    for row in range(_ROWS + 1):
        for column in range(_COLUMNS + 1):
            x, y = column * WIDTH, row * HEIGHT
            left, right = (3 * arm if column == edge else arm for edge in (0, _COLUMNS))
            down, up = (3 * arm if row == edge else arm for edge in (0, _ROWS))
            canvas.line(x - left, y, x + right, y)
            canvas.line(x, y - down, x, y + up)
    hint, across = language.translate(_HINT), _COLUMNS * WIDTH
    draw_line(canvas, hint, across / 2, _ROWS * HEIGHT + 7 * mm, across, "Helvetica", 8)


def draw_columns(
    canvas: Canvas,
    columns: Sequence[tuple[Source, CribColumn]],
    page: tuple[float, float],
    language: Language,
) -> None:
    """Draws pages of text, with one column for the table and one for each game."""
    for first in range(0, len(columns), _ON_A_PAGE):
        on_page = columns[first : first + _ON_A_PAGE]
        # A column with more to say is wider, so that all have type of about one size.
        needs = [
            _NARROWEST + sum(len(text) for _, text in _worded_rows(one, language))
            for _, one in on_page
        ]
        room = (page[0] - 2 * _MARGIN + _GAP) * len(on_page) / _ON_A_PAGE
        canvas.translate(_MARGIN, _MARGIN)
        for (source, column), need in zip(on_page, needs, strict=True):
            width = room * need / sum(needs) - _GAP
            own = language.for_game(source.game_id)
            _draw_column(canvas, source, column, width, page[1] - 2 * _MARGIN, own)
            canvas.translate(width + _GAP, 0)
        canvas.showPage()


def _worded_rows(column: CribColumn, language: Language) -> list[tuple[str, Markup]]:
    def worded(text: str) -> Markup:
        return marked_up(language.message(text))

    if isinstance(column.rows, Mapping):
        return [(picture, worded(text)) for picture, text in column.rows.items()]
    rows = []
    for rule in column.rows:
        cards = rule.cards and Markup(" ({})").format(worded(rule.cards))
        line = Markup("<b>{}</b>{}. {}").format(worded(rule.title), cards, worded(rule.text))
        rows.append((rule.picture, line))
    return rows


def _draw_column(
    canvas: Canvas,
    source: Source,
    column: CribColumn,
    width: float,
    height: float,
    language: Language,
) -> None:
    title, byline = (text and language.translate(text) for text in (column.title, column.byline))
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(1)
    canvas.setFillColor(column.tint)
    canvas.roundRect(0, 0, width, height, 3 * mm, fill=1)
    draw_line(canvas, title, width / 2, height - 11 * mm, width - 2 * MARK - 8 * mm, BOLD, 22)
    heading = _HEADING - _BYLINE
    for line in simpleSplit(byline, ITALIC, 11, width - 6 * mm) or [""]:
        heading += _BYLINE
        draw_line(canvas, line, width / 2, height - heading + 3 * mm, width - 6 * mm, ITALIC, 11)
    if source.cards:
        draw_mark(canvas, source, width - 7.5 * mm, height - 8 * mm, language)

    rows = _worded_rows(column, language)
    room, count = height - heading - 2 * mm, max(len(rows), 1)
    texts = [(text, ROMAN) for _, text in rows]
    paragraphs = fitted(texts, width - _ICON - 7 * mm, room - count * _GAP / 2, 11.6)
    gap = min((room - sum(one.height for one in paragraphs)) / count, 3 * _GAP)
    y = height - heading - gap / 2
    for (picture, _text), paragraph in zip(rows, paragraphs, strict=True):
        icon = min(_ICON, paragraph.height + gap)
        source.art.draw(canvas, picture, 3 * mm + _ICON / 2, y - paragraph.height / 2, icon)
        paragraph.drawOn(canvas, _ICON + 5 * mm, y - paragraph.height)
        y -= paragraph.height + gap
