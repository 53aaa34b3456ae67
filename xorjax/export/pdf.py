"""Figures as the pages of a PDF. Typst writes it: the shapes as SVG, and the text from its source, in its fonts."""

import math
from collections.abc import Sequence

from xorjax.export.figure import SVG_NAMESPACES, Figure, Phrase, Piece, Rectangle, numbers
from xorjax.system.typst_compiler import compiler, literal

VERSION = "1.5"  # pdflatex warns of any later one
ENDLESS = 100_000  # points: room in which no line has to break


def to_pdf(figures: Sequence[Figure], points_per_pixel: float, title: str, metadata: str) -> bytes:
    """The bytes of a PDF file.

    Args:
        figures: One for each page.
        points_per_pixel: Their scale on paper.
        title: The document's.
        metadata: Text to store as its keywords.
    """
    about = f"#set document(title: {literal(title)}, keywords: {literal(metadata)}, date: none)\n"
    source = about + "".join(_page(figure, points_per_pixel) for figure in figures)
    phrases = [layer for figure in figures for layer in figure.layers if isinstance(layer, Phrase)]
    system_fonts = any(piece.system_fonts for phrase in phrases for piece in phrase.pieces)
    return compiler(system_fonts).compile(source.encode(), format="pdf", pdf_standards=VERSION, pdf_tags=False)


def _page(figure: Figure, points_per_pixel: float) -> str:
    """Within it, a point stands for a pixel."""
    left, top, width, height = figure.area
    layers = [_shapes(each, figure.frame) if isinstance(each, str) else _phrase(each) for each in figure.layers]
    scale = points_per_pixel
    content = _placed("\n".join(layers), (scale, 0, 0, scale, -scale * left, -scale * top))
    fill = f'rgb("{figure.background}")' if figure.background else "none"
    return f"#page(width: {scale * width:f}pt, height: {scale * height:f}pt, margin: 0pt, fill: {fill}, {content})\n"


def _shapes(elements: str, frame: Rectangle) -> str:
    _, _, width, height = frame
    svg = f'<svg {SVG_NAMESPACES} width="{width}" height="{height}" viewBox="{numbers(*frame)}">{elements}</svg>'
    return f'place(image(bytes({literal(svg)}), format: "svg", width: {width}pt, height: {height}pt))'


def _phrase(phrase: Phrase) -> str:
    colour = f"{phrase.colour}{round(255 * min(phrase.alpha, 1)):02x}"
    pieces = "\n".join(_piece(piece, colour) for piece in phrase.pieces)
    if not phrase.clip:
        return pieces
    left, top, width, height = phrase.clip
    inside = _placed(pieces, (1, 0, 0, 1, -left, -top))
    window = f"block(width: {width:f}pt, height: {height:f}pt, clip: true, {inside})"
    return _placed(window, (1, 0, 0, 1, left, top))


def _piece(piece: Piece, colour: str) -> str:
    return _placed(f'[#set text(fill: rgb("{colour}"))\n{piece.source}]', piece.matrix)


def _placed(code: str, matrix: Sequence[float]) -> str:
    """What the Typst `code` makes, under a `matrix`. Typst takes that only as a turn, a skew and a stretch."""
    xx, yx, xy, yy, x, y = matrix
    across = math.hypot(xx, yx)
    area = xx * yy - yx * xy
    turn = math.atan2(yx, xx)
    skew = math.atan((xx * xy + yx * yy) / area)
    content = f"block(width: {ENDLESS}pt, height: {ENDLESS}pt, {{{code}}})"
    content = f"scale(x: {100 * across:f}%, y: {100 * area / across:f}%, origin: top + left, {content})"
    if turn or skew:
        content = f"skew(ax: {skew:f}rad, origin: top + left, {content})"
        content = f"rotate({turn:f}rad, origin: top + left, {content})"
    return f"place(top + left, dx: {x:f}pt, dy: {y:f}pt, {content})"
