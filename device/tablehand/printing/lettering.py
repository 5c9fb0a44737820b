"""Text that shrinks until it fits, since a translation may be longer than the English."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from tablehand.model.events import OwnText
from tablehand.printing.art import INK

ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"
_SMALLEST = 4
_BOLD_PART = re.compile("&lt;b&gt;(.*?)&lt;/b&gt;")


def draw_line(
    canvas: Canvas, text: str, x: float, y: float, width: float, font: str, size: float
) -> None:
    """One line, centred on x."""
    canvas.setFillColor(INK)
    canvas.setFont(font, size * width / max(width, canvas.stringWidth(text, font, size)))
    canvas.drawCentredString(x, y, text)


def marked_up(text: str) -> Markup:
    """The text with its <b> tags in force, and no others. In a family's own text, none are."""
    if isinstance(text, OwnText | Markup):
        return escape(text)  # which leaves `Markup` as it is
    return Markup(_BOLD_PART.sub(r"<b>\1</b>", str(escape(text))))


def fitted(
    texts: Sequence[tuple[str, str]],
    width: float,
    height: float,
    size: float,
    centred: bool = False,
) -> list[Paragraph]:
    """Each text in its font, all in the largest size up to `size` at which they fit the box."""
    marked = [(str(marked_up(text)), font) for text, font in texts]
    while True:
        paragraphs = [Paragraph(text, _style(font, size, centred)) for text, font in marked]
        if sum(one.wrap(width, height)[1] for one in paragraphs) <= height or size <= _SMALLEST:
            return paragraphs
        size -= 0.5


def _style(font: str, size: float, centred: bool) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size,
        leading=size * 1.14,
        textColor=HexColor(INK),
        alignment=TA_CENTER if centred else TA_LEFT,
    )
