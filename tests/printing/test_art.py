import re
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from tablehand import printing
from tablehand.games.flip.pictures import ART as FLIP_ART
from tablehand.printing.art import Art
from tablehand_web.board.art import TABLE_ART, Sprite
from tests.rounds import GAMES

STATIC = TABLE_ART.parent
FOLDERS = [game.folder for game in GAMES]
OF_THE_PAGE = [TABLE_ART, FLIP_ART, *(path for one in FOLDERS for path in one.glob("art.svg"))]
OF_THE_PRINT = [
    path
    for folder in (Path(printing.__file__).parent, *FOLDERS)
    for path in folder.glob("print.svg")
]
FILES = {path: ElementTree.parse(path).getroot() for path in (*OF_THE_PAGE, *OF_THE_PRINT)}
SYMBOLS = {symbol.get("id"): symbol for root in FILES.values() for symbol in root}
SHAPES = {"svg", "symbol", "g", "path", "circle", "ellipse", "rect"}
ATTRIBUTES = {
    *("id", "viewBox", "transform", "d", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"),
    *("fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin"),
}


def test_the_art_is_small_and_plain_enough_for_the_page_and_the_pdf():
    assert max(path.stat().st_size for path in OF_THE_PAGE) <= 20_000
    assert len(SYMBOLS) == sum(map(len, FILES.values()))
    assert {symbol.get("viewBox") for symbol in SYMBOLS.values()} == {"0 0 100 100"}
    for element in (element for root in FILES.values() for element in root.iter()):
        assert element.tag.rpartition("}")[2] in SHAPES
        assert set(element.attrib) <= ATTRIBUTES


def test_the_page_does_not_load_what_is_only_printed():
    sprite = Sprite(FOLDERS)
    names = {symbol.get("id") for path in OF_THE_PRINT for symbol in FILES[path]}
    assert "armadillo" in names
    assert set(filter(sprite.has, SYMBOLS)) == set(SYMBOLS) - names


def drawn(art, name):
    """The picture's operations in the PDF."""
    canvas = Canvas(BytesIO())
    art.draw(canvas, name, 100, 100, 100)
    canvas.showPage()
    (form,) = PdfReader(BytesIO(canvas.getpdfdata())).pages[0]["/Resources"]["/XObject"].values()
    return form.get_data().decode()


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_shape_of_every_picture_reaches_the_pdf(path):
    art = Art(path.parent)
    for symbol in FILES[path]:
        shapes = [part for part in symbol.iter() if not part.tag.endswith(("}g", "}symbol"))]
        assert len(re.findall(r"\s[SBf]\s", drawn(art, symbol.get("id")))) == len(shapes)


def test_a_colour_of_three_digits_is_the_one_that_a_browser_shows(tmp_path):
    (tmp_path / "art.svg").write_text(
        '<svg><symbol id="dot" viewBox="0 0 9 9"><circle r="4" fill="#ff0"/></symbol></svg>'
    )
    assert "1 1 0 rg" in drawn(Art(tmp_path), "dot")


def test_the_colours_that_cards_repaint_are_in_their_pictures():
    for face in (face for game in GAMES for face in game.printed().faces):
        assert set(face.repaint or ()) <= {part.get("fill") for part in SYMBOLS[face.art].iter()}


@pytest.mark.parametrize("size", [180, 512])
def test_icons_have_their_size_and_stay_small(size):
    png = (STATIC / f"icon-{size}.png").read_bytes()
    assert Image.open(BytesIO(png)).size == (size, size)
    assert len(png) < 12_000
