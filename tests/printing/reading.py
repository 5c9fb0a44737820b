"""Reads a printed deck back from its PDF."""

from collections import defaultdict
from functools import cache
from io import BytesIO
from typing import NamedTuple

from pypdf import PdfReader
from pypdf.generic import ContentStream, NameObject

from tablehand.model.cards import ALL_CARDS, card_title
from tablehand.printing import deck_pdf

MM = 72 / 25.4
WIDTH, HEIGHT = 63.5, 88.9
_BY_TITLE = {card_title(card): card for card in ALL_CARDS}


class Text(NamedTuple):
    words: str
    font: str
    size: float
    x: float
    y: float


class Picture(NamedTuple):
    form: str
    x: float  # its centre
    y: float


class Page:
    """Lengths are in mm, from the lower left corner."""

    def __init__(self, page):
        self.size = (page.mediabox.width / MM, page.mediabox.height / MM)
        self.kinds = {one["/Subtype"] for one in page["/Resources"]["/XObject"].values()}
        self.texts, self.pictures, self.paths = [], [], defaultdict(list)
        self._points = []
        # pypdf would search each picture for text, each time that it is shown.
        contents = ContentStream(page["/Contents"], page.pdf, "bytes")
        contents.operations = [
            (operands, b"picture" if name == b"Do" else name)
            for operands, name in contents.operations
        ]
        page[NameObject("/Contents")] = contents
        text = page.extract_text(visitor_text=self._text, visitor_operand_before=self._operation)
        self.text = " ".join(text.split())

    def _text(self, words, origin, line, font, size):
        if words.strip():
            place = _placed(origin, *line[4:])
            self.texts.append(Text(words.strip(), font["/BaseFont"][1:], size, *place))

    def _operation(self, name, operands, origin, _):
        if name == b"picture":
            self.pictures.append(Picture(operands[0], *_placed(origin, 50, 50)))
        elif name in (b"m", b"l", b"c"):
            self._points.append(_placed(origin, *map(float, operands[-2:])))
        elif name in (b"S", b"B", b"B*", b"f", b"f*", b"n"):
            self.paths[name].append(self._points)
            self._points = []


class Card(NamedTuple):
    """Lengths are from the card's own corner."""

    texts: list
    pictures: list

    @property
    def text(self):
        return " ".join(" ".join(text.words for text in self.texts).split())

    @property
    def title(self):
        return self.texts[0].words

    @property
    def name(self):
        """What its sticker's place says that it is."""
        lines = " ".join(text.words for text in self.texts if text.y < 19 and text.size < 8)
        return _BY_TITLE.get(" ".join(lines.split()))

    @property
    def picture(self):
        return next(one.form for one in self.pictures if round(one.x) == 32)

    @property
    def marks(self):
        return {one.form for one in self.pictures if one.x > 54 and one.y > 45}


def _placed(matrix, x, y):
    a, b, c, d, e, f = matrix
    return round((a * x + c * y + e) / MM, 2), round((b * x + d * y + f) / MM, 2)


def read(pdf):
    return [Page(page) for page in PdfReader(BytesIO(pdf), strict=True).pages]


@cache
def pages(paper):
    return read(deck_pdf(paper))


def cards(pages):
    found = []
    for page in (page for page in pages if "actual size" in page.text):
        left, bottom = (page.size[0] - 4 * WIDTH) / 2, (page.size[1] - 2 * HEIGHT) / 2
        for row, column in (divmod(place, 4) for place in range(8)):
            x, y = left + column * WIDTH, bottom + (1 - row) * HEIGHT
            found.append(Card(_within(page.texts, x, y), _within(page.pictures, x, y)))
    return [card for card in found if "sticker here" in card.text]


def _within(things, x, y):
    moved = (thing._replace(x=thing.x - x, y=thing.y - y) for thing in things)
    return [thing for thing in moved if 0 < thing.x < WIDTH and 0 < thing.y < HEIGHT]
