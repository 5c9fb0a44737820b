"""Draws SVG symbols into a PDF, as vectors. Knows plain shapes, groups and flat colours."""

import logging
import re
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import Color, toColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from tablehand.games.flip import pictures

INK = "#4a2c1a"
PLAIN_PICTURE = "card"
_TABLE_FILES = (
    Path(str(files("tablehand_web") / "static/art.svg")),
    Path(__file__).with_name("print.svg"),
    pictures.ART,
)
_DEFAULT_STYLE = {"fill": "#000000", "stroke": "none", "stroke-width": "1"}
_ROUND = 1
_NON_ZERO_WINDING = 1
_parsed_path = cache(SvgPath)

log = logging.getLogger(__name__)


class Art:
    """The table's pictures, and those in a game's folder."""

    def __init__(self, folder: Path | None = None) -> None:
        own = (folder / "art.svg", folder / "print.svg") if folder else ()
        self._symbols = _table_symbols() | _by_id(own)
        self._printable = cache(self._printable_symbol)

    def draw(
        self,
        canvas: Canvas,
        name: str,
        x: float,
        y: float,
        size: float,
        repaint: Mapping[str, str] | None = None,
    ) -> None:
        """Centres the picture on (x, y). `repaint` swaps fill colours."""
        symbol = self._printable(name)
        left, top, width, height = _view_box(symbol)
        # The file holds each picture once, however many cards show it.
        form = sha256(_source(symbol) + repr(repaint).encode()).hexdigest()[:16]
        if not canvas.hasForm(form):
            corners = left - width, top - height, left + 2 * width, top + 2 * height
            canvas.beginForm(form, *map(round, corners))
            _draw_symbol(canvas, symbol, repaint or {})
            canvas.endForm()
        scale = size / max(width, height)
        canvas.saveState()
        canvas.translate(x - (left + width / 2) * scale, y + (top + height / 2) * scale)
        canvas.scale(scale, -scale)
        canvas.doForm(form)
        canvas.restoreState()

    def _printable_symbol(self, name: str) -> Element:
        """The named picture, or a plain card if a game's own fails to draw on a trial canvas."""
        try:
            symbol = self._symbols[name]
            _view_box(symbol)
            if symbol is not _table_symbols().get(name):
                _draw_symbol(Canvas(BytesIO()), symbol, {})
        except Exception as error:
            log.warning("The picture %s is printed as a plain card: %r", name, error)
            return self._symbols[PLAIN_PICTURE]
        return symbol


@cache
def _table_symbols() -> dict[str | None, Element]:
    return _by_id(_TABLE_FILES)


def _by_id(sheets: Iterable[Path]) -> dict[str | None, Element]:
    return {symbol.get("id"): symbol for file in sheets for symbol in _symbols(file)}


def _symbols(file: Path) -> list[Element]:
    try:
        root = fromstring(file.read_bytes())
    except FileNotFoundError:
        return []
    except (OSError, ParseError) as error:
        log.warning("%s is left out of the printed deck: %s", file, error)
        return []
    return [element for element in root.iter() if _tag(element) == "symbol"]


@cache
def _source(symbol: Element) -> bytes:
    return tostring(symbol)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.replace(",", " ").split()]


def _view_box(symbol: Element) -> tuple[float, float, float, float]:
    left, top, width, height = _numbers(symbol.attrib["viewBox"])
    if min(width, height) <= 0:
        raise ValueError("its viewBox is empty")
    return left, top, width, height


@cache
def _colour(text: str) -> Color:
    """Expands a short colour such as #fff, which reportlab would read as blue."""
    text = INK if text == "currentColor" else text
    return toColor(re.sub(r"^#(.)(.)(.)$", r"#\1\1\2\2\3\3", text))


def _draw_symbol(canvas: Canvas, symbol: Element, repaint: Mapping[str, str]) -> None:
    canvas.setLineCap(_ROUND)
    canvas.setLineJoin(_ROUND)
    _draw(canvas, symbol, _DEFAULT_STYLE, repaint)


def _draw(
    canvas: Canvas, element: Element, inherited: Mapping[str, str], repaint: Mapping[str, str]
) -> None:
    style = {**inherited, **element.attrib}
    canvas.saveState()
    _transform(canvas, element.get("transform", ""))
    if _tag(element) in ("symbol", "g", "title", "desc"):
        for child in element:
            _draw(canvas, child, style, repaint)
    else:
        fill, stroke = repaint.get(style["fill"], style["fill"]), style["stroke"]
        if fill != "none":
            canvas.setFillColor(_colour(fill))
        if stroke != "none":
            canvas.setStrokeColor(_colour(stroke))
        canvas.setLineWidth(float(style["stroke-width"]))
        canvas.drawPath(
            _outline(canvas.beginPath(), element),
            stroke=stroke != "none",
            fill=fill != "none",
            fillMode=_NON_ZERO_WINDING,
        )
    canvas.restoreState()


def _transform(canvas: Canvas, steps: str) -> None:
    for step, arguments in re.findall(r"(\w+)\((.*?)\)", steps):
        match step, _numbers(arguments):
            case "translate", [x, y]:
                canvas.translate(x, y)
            case "scale", [*factors]:
                canvas.scale(factors[0], factors[-1])
            case "rotate", [angle]:
                canvas.rotate(angle)
            case _:
                raise ValueError(f"cannot print the transform {step}({arguments})")


def _outline(path: PDFPathObject, element: Element) -> PDFPathObject:
    def numbers(*names: str) -> list[float]:
        return [float(element.get(name, 0)) for name in names]

    match _tag(element):
        case "circle":
            path.circle(*numbers("cx", "cy", "r"))
        case "ellipse":
            x, y, across, up = numbers("cx", "cy", "rx", "ry")
            path.ellipse(x - across, y - up, 2 * across, 2 * up)
        case "rect":
            path.roundRect(*numbers("x", "y", "width", "height", "rx"))
        case "path":
            parsed = _parsed_path(element.attrib["d"])
            points = iter(parsed.points)
            pens = ((path.moveTo, 2), (path.lineTo, 2), (path.curveTo, 6), (path.close, 0))
            for operator in parsed.operators:
                pen, count = pens[int(operator)]
                pen(*(next(points) for _ in range(count)))
        case tag:
            raise ValueError(f"cannot print a <{tag}>")
    return path
