"""Draws one card, or a card's worth of pawns, with the origin at its lower left corner."""

from collections.abc import Sequence

from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from tablehand.games import translatable as _
from tablehand.language.text import Language
from tablehand.model.cards import ALL_CONTROLS, Card
from tablehand.printing.art import INK
from tablehand.printing.deck import Design, PrintedCard, Source
from tablehand.printing.lettering import BOLD, ITALIC, ROMAN, draw_line, fitted

WIDTH, HEIGHT = 2.5 * inch, 3.5 * inch
PAWNS_IN_A_CARD = 2
MARK = 9 * mm
_ROOM_FOR_MARKS = 40 * mm
_MIDDLE = WIDTH / 2
_STICKER = 25 * mm
_BORDER = 3 * mm
_FRAME = (_BORDER, _BORDER, WIDTH - 2 * _BORDER, HEIGHT - 2 * _BORDER, 3 * mm)
_PAPER, _RED = "#fffaf0", "#b5301f"
_SUITS = {"S": ("♠", INK), "H": ("♥", _RED), "D": ("♦", _RED), "C": ("♣", INK)}
# Each hill's colour, and in mm its height at the left edge, its two bends and the right edge.
_HILLS = (("#cfe3a4", (54, 62, 46, 57)), ("#b3d486", (50, 45, 55, 48)))


def draw_card(canvas: Canvas, card: PrintedCard, language: Language) -> None:
    source, face = card.shown
    language = language.for_game(source.game_id)
    _draw_landscape(canvas, card.shown)
    source.art.draw(canvas, face.art, _MIDDLE, 61 * mm, 33 * mm, face.repaint)
    scenery = (*card.also, card.shown)[0]
    for side in (-1, 1):
        x = _MIDDLE + side * 20.5 * mm
        scenery.source.art.draw(canvas, scenery.face.scenery, x, 14 * mm, 14 * mm)
    title = face.title and language.translate(face.title)
    draw_line(canvas, title, _MIDDLE, 79 * mm, 33 * mm, BOLD, 17)
    _draw_advice(canvas, card, language)
    _draw_sticker_mark(canvas, face.card, language)
    _draw_marks(canvas, card.marks, language)
    if face.card not in ALL_CONTROLS:
        _draw_index(canvas, face.card, language)


def draw_mark(
    canvas: Canvas, game: Source, x: float, y: float, language: Language, size: float = MARK
) -> None:
    """Draws a game's round mark, by which a child finds that game's cards."""
    canvas.setStrokeColor(INK)
    canvas.setFillColor(game.printed.mark_tint)
    canvas.setLineWidth(size / 40)
    canvas.circle(x, y, size / 2, fill=1)
    if game.printed.mark:
        game.art.draw(canvas, game.printed.mark, x, y, size * 0.8)
    else:
        initial = language.translate(game.title)[0]
        draw_line(canvas, initial, x, y - size / 4, size, BOLD, size * 0.75)


def draw_pawns(canvas: Canvas, tokens: Sequence[Design], language: Language) -> None:
    """Draws strips that fold into standing pawns, with the animal on both sides."""
    width = WIDTH / PAWNS_IN_A_CARD
    for place, (source, face) in enumerate(tokens):
        canvas.saveState()
        canvas.translate((place + 0.5) * width, HEIGHT / 2)
        canvas.setStrokeColor(INK)
        canvas.setFillColor(face.tint)
        canvas.setLineWidth(0.8)
        canvas.roundRect(-13 * mm, -36 * mm, 26 * mm, 72 * mm, 2 * mm, fill=1)
        canvas.setDash(2, 2)
        canvas.line(-13 * mm, 0, 13 * mm, 0)
        canvas.setDash()
        hint = language.translate(_("A pawn: fold here"))
        draw_line(canvas, hint, 0, -3 * mm, 24 * mm, "Helvetica", 6)
        for _side in range(2):
            source.art.draw(canvas, face.art, 0, -16 * mm, 22 * mm)
            draw_line(canvas, language.translate(face.title), 0, -33 * mm, 24 * mm, BOLD, 13)
            canvas.rotate(180)
        canvas.restoreState()


def _draw_marks(canvas: Canvas, games: Sequence[Source], language: Language) -> None:
    """Draws the marks down the right edge. Games that bring no pictures get small ones."""
    sizes = [MARK if game.printed.faces else MARK * 0.55 for game in games]
    squeeze = min(1, _ROOM_FOR_MARKS / max(sum(sizes) * 1.1, 1))
    top = HEIGHT - 4.2 * mm
    for game, size in zip(games, sizes, strict=True):
        size *= squeeze
        draw_mark(canvas, game, WIDTH - 8.7 * mm, top - size / 2, language, size)
        top -= size * 1.1


def _draw_landscape(canvas: Canvas, design: Design) -> None:
    canvas.saveState()
    frame = canvas.beginPath()
    frame.roundRect(*_FRAME)
    canvas.setFillColor(design.face.tint)
    canvas.clipPath(frame, stroke=0, fill=1)
    for x, y, size in ((10, 65, 15), (52, 61, 12)):
        design.source.art.draw(canvas, "cloud", x * mm, y * mm, size * mm)
    for colour, heights in _HILLS:
        left, first, second, right = (height * mm for height in heights)
        hill = canvas.beginPath()
        hill.moveTo(0, 0)
        hill.lineTo(0, left)
        hill.curveTo(WIDTH / 3, first, WIDTH * 2 / 3, second, WIDTH, right)
        hill.lineTo(WIDTH, 0)
        canvas.setFillColor(colour)
        canvas.drawPath(hill, stroke=0, fill=1)
    canvas.restoreState()
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(1.2)
    canvas.roundRect(*_FRAME)


def _draw_advice(canvas: Canvas, card: PrintedCard, language: Language) -> None:
    """Draws the card's text. If several games use the card, each one's mark is beside its text."""
    rows: list[tuple[str, str, Source | None]] = [(card.shown.face.about, ITALIC, None)]
    rows += [(face.advice, ROMAN, source) for source, face in (card.shown, *card.also)]
    rows = [row for row in rows if row[0]]
    if not rows:
        return
    left, bottom, width, height = 5 * mm, 30.2 * mm, WIDTH - 10 * mm, 14 * mm
    canvas.setFillColor(_PAPER)
    canvas.roundRect(left, bottom, width, height, 2 * mm, stroke=0, fill=1)
    indent = 6 * mm if card.also else 1.5 * mm
    texts = [(language.message(text), font) for text, font, _source in rows]
    paragraphs = fitted(texts, width - indent - 1.5 * mm, height - mm, 10.5, not card.also)
    y = bottom + (height + sum(one.height for one in paragraphs)) / 2 + 0.4 * mm
    for paragraph, (_text, _font, source) in zip(paragraphs, rows, strict=True):
        y -= paragraph.height
        paragraph.drawOn(canvas, left + indent, y)
        if card.also and source:
            middle = y + paragraph.height / 2 - 0.4 * mm
            draw_mark(canvas, source, left + 3.2 * mm, middle, language, 3.8 * mm)


def _draw_index(canvas: Canvas, card: Card, language: Language) -> None:
    sign, colour = _SUITS[card[-1]]
    canvas.setFillColor(colour)
    canvas.setFont("Helvetica-Bold", 14)
    canvas.drawCentredString(8 * mm, 79 * mm, language.rank(card))
    canvas.setFont("ZapfDingbats", 13)
    canvas.drawCentredString(8 * mm, 74.3 * mm, sign)


def _draw_sticker_mark(canvas: Canvas, card: Card, language: Language) -> None:
    """Draws the circle for the sticker, with the name by which the table asks for the card."""
    y, width = 16.6 * mm, _STICKER - 5 * mm
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.5)
    canvas.setDash(2, 2)
    canvas.setFillColor("white")
    canvas.circle(_MIDDLE, y, _STICKER / 2, fill=1)
    canvas.setDash()
    hint = language.translate(_("sticker here"))
    draw_line(canvas, hint, _MIDDLE, y + 3 * mm, width, "Helvetica", 7)
    (name,) = fitted([(language.card(card), "Helvetica-Bold")], width, 9 * mm, 7, centred=True)
    name.drawOn(canvas, _MIDDLE - width / 2, y + 1.5 * mm - name.height)
