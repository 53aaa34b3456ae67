"""Lettering as the phrases of a figure."""

from collections.abc import Sequence
from itertools import pairwise

import cairo

from xorjax.export.figure import Phrase, Piece
from xorjax.geometry.box import Box
from xorjax.paint.strokes import Lettering, affine
from xorjax.paint.typeset import ABOVE, BESIDE, CAP_HEIGHT, PIXELS_PER_POINT, Typeset, as_box
from xorjax.recipe.theme import hex_code
from xorjax.words.text import plain

TOUCHING = 0.4  # em: a gap up to this is a space within a phrase
SLACK = 0.01  # em


def continues(before: Lettering, after: Lettering) -> bool:
    """Whether `after` is written right behind `before` and looks like it, as the digits of a number do."""
    if _look(before) != _look(after):
        return False
    gap, drop = _gap(before, after)
    return -SLACK < gap < TOUCHING and abs(drop) < SLACK


def _look(lettering: Lettering) -> tuple[object, ...]:
    return lettering.colour, lettering.alpha, lettering.clip, lettering.block.size, lettering.page[:4]


def _gap(before: Lettering, after: Lettering) -> tuple[float, float]:
    """From the end of `before` to the start of `after`, along the line and down, in em."""
    to_page = cairo.Matrix(*before.page)
    to_page.invert()
    along, down = to_page.transform_point(*after.page[4:])
    return (along - before.block.width) / before.block.size, down / before.block.size


def phrase_of(letterings: Sequence[Lettering]) -> Phrase:
    """The phrase of some `letterings`, each of which `continues` the one before."""
    pieces = [_piece(letterings[0], "")]
    for before, after in pairwise(letterings):
        gap, _ = _gap(before, after)
        pieces.append(_piece(after, " " if gap > SLACK else ""))  # a space on its own leaves no stroke
    if letterings[-1].block.right_to_left:  # a label, with its number on its left
        label = [piece for piece, each in zip(pieces, letterings) if each.block.right_to_left]
        pieces = label[::-1] + [piece for piece in pieces if piece not in label]
    first = letterings[0]
    return Phrase(pieces, hex_code(first.colour), first.alpha, first.clip)


def _piece(lettering: Lettering, lead: str) -> Piece:
    block = lettering.block
    matrix = cairo.Matrix(PIXELS_PER_POINT, 0, 0, PIXELS_PER_POINT).multiply(cairo.Matrix(*lettering.page))
    box = [length / PIXELS_PER_POINT for length in _on_its_page(block)]
    size = block.size / PIXELS_PER_POINT
    return Piece(as_box(block), lead + plain(block.text), affine(matrix), box, size, block.system_fonts)


def _on_its_page(block: Typeset) -> Box:
    return Box(BESIDE * block.size, (ABOVE - CAP_HEIGHT) * block.size, block.width, block.height)
