"""A figure as an SVG file that needs no font, style sheet, mask or filter, since word processors lack those.

Its letters are outlines. Over them lies the same text, unseen, to be searched, selected and read aloud.
"""

import html
import re

from xorjax.export.figure import SVG_NAMESPACES, Figure, Phrase, Piece, clipped, numbers, opacity, rectangle, transform
from xorjax.export.sink import Sink
from xorjax.system.typst_compiler import compiler
from xorjax.words.direction import is_right_to_left

_BODY = re.compile(r"<svg[^>]*>(.*?)(?:<defs>.*)?</svg>", re.DOTALL)
_GLYPH = re.compile(r'<symbol id="(\w+)"[^>]*>(.*?)</symbol>', re.DOTALL)
_OTHER_DEFINITION = re.compile(r'<(clipPath|linearGradient|radialGradient) id="(\w+)".*?</\1>', re.DOTALL)
_NEEDLESS = re.compile(r'<g transform="[^"]*"/>| fill-rule="nonzero"| [xy]="0"')
_LONG_NUMBER = re.compile(r"-?\d*\.\d{4,}")
_OUTLINE = re.compile(r' d="[^"]*"')
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Svg(Sink):
    """The last frame alone."""

    moving = False
    wants_figures = True

    def finish(self) -> None:
        assert self.figure
        self.path.write_text(to_svg(self.figure, self.metadata), "utf-8")


def to_svg(figure: Figure, metadata: str) -> str:
    """The text of a file that shows `figure` and holds the `metadata`."""
    left, top, width, height = figure.area
    size = f'width="{figure.points_per_pixel * width:.2f}pt" height="{figure.points_per_pixel * height:.2f}pt"'
    definitions: dict[str, str] = {}
    layers = [
        layer if isinstance(layer, str) else clipped(_phrase(layer, definitions), layer.clip, f"text{index}")
        for index, layer in enumerate(figure.layers)
    ]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg {SVG_NAMESPACES} {size} viewBox="0 0 {numbers(width, height)}">',
        f"<metadata>{_escaped(metadata)}</metadata>",
        f"<defs>{''.join(definitions.values())}</defs>",
        f'<g transform="translate({numbers(-left, -top)})">',
        f'<rect {rectangle(figure.area)} fill="{figure.background}"/>' if figure.background else "",
        *layers,
        "</g></svg>",
    ]
    return "".join(f"{line}\n" for line in lines if line)


def _phrase(phrase: Phrase, definitions: dict[str, str]) -> str:
    outlines = "".join(_outlines(piece, phrase.colour, definitions) for piece in phrase.pieces)
    return f"<g{opacity(phrase.alpha)}>{outlines}{_unseen_text(phrase)}</g>"


def _outlines(piece: Piece, colour: str, definitions: dict[str, str]) -> str:
    """The letters of `piece` in `colour`. Their shapes go into `definitions`, where each is kept once."""
    source = f'#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#set text(fill: rgb("{colour}"))\n'
    page = compiler(piece.system_fonts).compile((source + piece.source).encode(), format="svg").decode()
    for name, shape in _GLYPH.findall(page):
        if name not in definitions:  # as a group, since some readers cut a symbol off at its origin
            definitions[name] = f'<g id="{name}">{_OUTLINE.sub(_rounded, shape)}</g>'
    for found in _OTHER_DEFINITION.finditer(_GLYPH.sub("", page)):
        definitions[found[2]] = found[0]
    body = _BODY.search(page)
    assert body
    return f"<g {transform(piece.matrix)}>{_NEEDLESS.sub('', body[1])}</g>"


def _rounded(outline: re.Match[str]) -> str:
    return _LONG_NUMBER.sub(lambda number: f"{float(number[0]):.3f}", outline[0])


def _unseen_text(phrase: Phrase) -> str:
    text = "".join(piece.plain for piece in phrase.pieces)
    leftmost = min(phrase.pieces, key=lambda piece: piece.matrix[4])
    left, top, _, height = leftmost.box
    width = sum(piece.box[2] for piece in phrase.pieces)
    direction = ' direction="rtl" text-anchor="end"' if is_right_to_left((text,)) else ""
    return (
        f'<text {transform(leftmost.matrix)} x="{numbers(left)}" y="{numbers(top + height)}"{direction} '
        f'font-family="sans-serif" font-size="{numbers(leftmost.size)}" textLength="{numbers(width)}" '
        f'lengthAdjust="spacingAndGlyphs" fill-opacity="0">{_escaped(text)}</text>'
    )


def _escaped(text: str) -> str:
    return html.escape(_NOT_XML.sub(" ", text), quote=False)
